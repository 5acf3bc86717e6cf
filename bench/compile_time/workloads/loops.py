"""Unrolls loops whose body uses the index as a constant."""

from ..workload import KILN, Call, Side, Workload, driver_of, functions, includes

_LOOPS = (
    (KILN, includes("kiln/loop.hpp"), "kiln::static_for<%d>(step);"),
    (
        "Mp11",
        includes("boost/mp11/algorithm.hpp"),
        "boost::mp11::mp_for_each<boost::mp11::mp_iota_c<%d>>(step);",
    ),
    ("Hana", includes("boost/hana/integral_constant.hpp"), "boost::hana::int_c<%d>.times.with_index(step);"),
    ("CuTe", includes("cute/layout.hpp"), "cute::for_each(cute::make_int_sequence<%d>{}, step);"),
)


def _statements(loop: str, case: int) -> list[str]:
    return [
        f"long long total = {case};",
        "const auto step = [&](auto i) { total += x ^ int{decltype(i)::value}; };",
        loop,
        "return total;",
    ]


def loops(count: int, length: int = 32) -> Workload:
    x = 12345
    calls = [Call(case, (x, 0, 0), case + sum(x ^ i for i in range(length))) for case in range(count)]
    return Workload(
        f"{count} loops of {length}",
        [
            Side(
                library,
                header,
                functions(_statements(loop % length, c.case) for c in calls),
                driver_of(calls),
            )
            for library, header, loop in _LOOPS
        ],
        expected=[call.result for call in calls],
    )
