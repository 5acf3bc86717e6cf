"""Chooses a matrix product's configurations from all combinations of six axes, and instantiates each."""

from itertools import product

from ..workload import KILN, Call, Goal, Side, Workload, commas, driver_of, includes, signature

_DEPTHS = (8, 16, 32, 64, 128)
_VECTORS = (1, 2, 4, 8, 16)
_ELEMENT_BYTES = {"signed char": 1, "short": 2, "float": 4, "double": 8}
_STAGES = {"two": 2, "three": 3}
_PIPELINES = commas(f"pipeline::{name}" for name in _STAGES)
# By the number of points.
_ROWS_AND_COLUMNS = {1000: (5, 1), 5000: (5, 5), 20000: (10, 10), 50000: (25, 10), 100000: (25, 20)}
SIZES = tuple(_ROWS_AND_COLUMNS)

_SHARED = f"""
enum class pipeline {{ {commas(f"{name} = {count}" for name, count in _STAGES.items())} }};

template <int M, int N, int K, int Vector, class T, pipeline P>
unsigned instance(unsigned x) {{
    return 31 * x + M + 3 * N + 5 * K + 7 * Vector + 11 * unsigned(sizeof(T)) + 13 * unsigned(P);
}}
"""

# A vector is 16 bytes, 256 threads copy whole vectors of both tiles, and the stages fit in 56 KiB.
_RULE = (
    "{vector} * {bytes} == 16 && {m} * {k} % (256 * {vector}) == 0 && {n} * {k} % (256 * {vector}) == 0"
    " && ({m} + {n}) * {k} * {bytes} * {stages} <= 57344"
)


def _is_kept(m: int, n: int, k: int, vector: int, size: int, stages: int) -> bool:
    whole = m * k % (256 * vector) == 0 and n * k % (256 * vector) == 0
    return vector * size == 16 and whole and (m + n) * k * size * stages <= 57344


def _kiln(integer_axes: list[tuple[int, ...]]) -> str:
    rule = _RULE.format(m="m", n="n", k="k", vector="vector", bytes="int(sizeof(T))", stages="int(p)")
    axes = commas(f"kiln::sequence<{commas(axis)}>{{}}" for axis in integer_axes)
    return f"""{_SHARED}
constexpr auto every = kiln::cartesian({axes},
    kiln::types<{commas(_ELEMENT_BYTES)}>, kiln::constants<{_PIPELINES}>);
constexpr auto valid = kiln::filter(every,
    []<class T>(int m, int n, int k, int vector, kiln::type_constant<T>, pipeline p) {{ return {rule}; }});

{signature(0)} {{
    unsigned result = x;
    kiln::for_each(valid, [&]<class M, class N, class K, class V, class T, class P>(M, N, K, V, T, P) {{
        result = instance<M::value, N::value, K::value, V::value, typename T::type, P::value>(result);
    }});
    return result;
}}
"""


def _mp11(integer_axes: list[tuple[int, ...]]) -> str:
    """Mp11 gets its faster form: the rule is a member of each point, and the visit is one pack expansion."""
    rule = _RULE.format(
        m="M::value",
        n="N::value",
        k="K::value",
        vector="V::value",
        bytes="int(sizeof(T))",
        stages="int(P::value)",
    )
    return f"""{_SHARED}
using namespace boost::mp11;

template <class M, class N, class K, class V, class T, class P>
struct point {{
    static constexpr bool value = {rule};
    static unsigned run(unsigned x) {{
        return instance<M::value, N::value, K::value, V::value, T, P::value>(x);
    }}
}};

using every = mp_product<point, {commas(f"mp_list_c<int, {commas(axis)}>" for axis in integer_axes)},
    mp_list<{commas(_ELEMENT_BYTES)}>, mp_list_c<pipeline, {_PIPELINES}>>;
using valid = mp_filter<mp_identity_t, every>;

template <class... Points>
unsigned run_all(unsigned result, mp_list<Points...>) {{
    const unsigned steps[] = {{result = Points::run(result)...}};
    return result;
}}

{signature(0)} {{
    return run_all(x, valid{{}});
}}
"""


def spaces(points: int = 5000) -> Workload:
    rows, columns = (tuple(range(32, 32 * count + 1, 32)) for count in _ROWS_AND_COLUMNS[points])
    integer_axes = [rows, columns, _DEPTHS, _VECTORS]
    kept = [p for p in product(*integer_axes, _ELEMENT_BYTES.values(), _STAGES.values()) if _is_kept(*p)]

    # It depends on every instance, and on their order.
    x = result = 12345
    for point in kept:
        result = (31 * result + sum(a * b for a, b in zip((1, 3, 5, 7, 11, 13), point, strict=True))) % 2**32
    driver = driver_of([Call(0, (x, 0, 0), result)])
    return Workload(
        f"{len(kept)} of a space's {points:,} points",
        [
            Side(KILN, includes("kiln/space.hpp"), _kiln(integer_axes), driver),
            Side("Mp11", includes("boost/mp11/algorithm.hpp"), _mp11(integer_axes), driver),
        ],
        expected=[result],
        goal=Goal(20),
    )
