"""Sorts, scans and reverses distinct sequences of static integers."""

from itertools import accumulate
from random import Random

from ..workload import KILN, Goal, Side, Workload, commas, distinct, includes

_KILN_PRINTER = """
template <kiln::index_t... Values>
void show(kiln::sequence<Values...>) { (std::printf("%d\\n", Values), ...); }
"""
_MP11_PRINTER = """
template <class... Values>
void show(mp_list<Values...>) { (std::printf("%d\\n", Values::value), ...); }
"""

# Mp11 gets its faster form: plain aliases beat mp_less and mp_plus on Clang, and lose to them on nvcc.
_MP11_HEADER = f"""{includes("boost/mp11/algorithm.hpp")}
using namespace boost::mp11;
#ifdef __NVCC__
template <class A, class B> using less = mp_less<A, B>;
template <class A, class B> using plus = mp_plus<A, B>;
#else
template <class A, class B> using less = mp_bool<(A::value < B::value)>;
template <class A, class B> using plus = mp_int<A::value + B::value>;
#endif
"""


def _driver(printer: str, results: list[str]) -> str:
    """The results are types, which leave nothing in an object file, so the driver includes their source."""
    shows = "".join(f"    show({result});\n" for result in results)
    return f'#include "work.cpp"\n{includes("cstdio")}{printer}int main() {{\n{shows}}}\n'


def sequences(count: int, length: int = 8) -> Workload:
    random = Random(1)
    inputs = distinct(count, lambda: tuple(random.choices(range(100), k=length + random.randint(-2, 2))))
    kiln = "".join(
        f"[[maybe_unused]] constexpr auto result_{case} = kiln::reverse(kiln::inclusive_scan("
        f"kiln::sort(kiln::sequence<{commas(values)}>{{}}), kiln::number<0>{{}}, kiln::plus));\n"
        for case, values in enumerate(inputs)
    )
    mp11 = "".join(
        f"using result_{case} = mp_reverse<mp_partial_sum<"
        f"mp_sort<mp_list_c<int, {commas(values)}>, less>, mp_int<0>, plus>>;\n"
        for case, values in enumerate(inputs)
    )
    names = [f"result_{case}" for case in range(count)]
    return Workload(
        f"{count} sequences of {length}",
        [
            Side(KILN, includes("kiln/reduce.hpp", "kiln/sequence.hpp"), kiln, _driver(_KILN_PRINTER, names)),
            Side("Mp11", _MP11_HEADER, mp11, _driver(_MP11_PRINTER, [f"{name}{{}}" for name in names])),
        ],
        expected=[total for values in inputs for total in reversed(list(accumulate(sorted(values))))],
        goal=Goal(10, 20),
    )
