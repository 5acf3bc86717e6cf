"""Makes, transforms, concatenates and reduces distinct tuples of static and run-time integers."""

from dataclasses import dataclass
from random import Random

from ..workload import KILN, Call, Goal, Side, Workload, commas, distinct, driver_of, functions, includes

Elements = tuple[int | str, ...]  # A static value, or the name of a run-time argument.

_ARGUMENTS = (3, 50, 700)
_RUN_TIME = dict(zip("xyz", _ARGUMENTS, strict=True))


@dataclass(frozen=True)
class _Dialect:
    library: str
    header: str
    constant: str
    make: str
    transform: str
    concat: str
    reduce: str

    def statements(self, elements: Elements, qualifier: str) -> list[str]:
        written = commas(self.constant % e if isinstance(e, int) else e for e in elements)
        return [
            f"{qualifier}auto made = {self.make}({written});",
            f"const auto twice = [](auto e) {{ return e * {self.constant % 2}; }};",
            f"{qualifier}auto doubled = {self.transform};",
            f"{qualifier}auto both = {self.concat}(made, doubled);",
            f"return {self.reduce};",
        ]


# std::integral_constant has no arithmetic, and the job keeps static values static.
_STD_CONSTANT = """
template <int V> struct number : std::integral_constant<int, V> {};
template <int A, int B> constexpr number<A + B> operator+(number<A>, number<B>) { return {}; }
template <int A, int B> constexpr number<A * B> operator*(number<A>, number<B>) { return {}; }
"""
_HANA_PARTS = ("basic_tuple", "concat", "fold_left", "integral_constant", "mult", "plus", "transform")

_DIALECTS = (
    _Dialect(
        KILN,
        includes("kiln/reduce.hpp", "kiln/tuple.hpp"),
        constant="kiln::number<%d>{}",
        make="kiln::make_tuple",
        transform="kiln::transform(made, twice)",
        concat="kiln::concat",
        reduce="kiln::reduce(both, kiln::number<0>{}, kiln::plus)",
    ),
    # basic_tuple compiles faster than hana::tuple.
    _Dialect(
        "Hana",
        includes(*(f"boost/hana/{part}.hpp" for part in _HANA_PARTS)) + "namespace hana = boost::hana;\n",
        constant="hana::int_c<%d>",
        make="hana::make_basic_tuple",
        transform="hana::transform(made, twice)",
        concat="hana::concat",
        reduce="hana::fold_left(both, hana::int_c<0>, hana::plus)",
    ),
    _Dialect(
        "CuTe",
        includes("cute/layout.hpp"),
        constant="cute::Int<%d>{}",
        make="cute::make_tuple",
        transform="cute::transform(made, twice)",
        concat="cute::tuple_cat",
        reduce="cute::fold(both, cute::Int<0>{}, cute::plus{})",
    ),
    _Dialect(
        "std::tuple",
        includes("tuple") + _STD_CONSTANT,
        constant="number<%d>{}",
        make="std::make_tuple",
        transform="std::apply([&](auto... e) { return std::make_tuple(twice(e)...); }, made)",
        concat="std::tuple_cat",
        reduce="std::apply([](auto... e) { return (number<0>{} + ... + e); }, both)",
    ),
)


def tuples(count: int, length: int = 6, *, const: bool = True) -> Workload:
    random = Random(2)
    qualifier = "const " if const else ""

    def draw_type() -> tuple[int | None, ...]:
        """Static values, and None for a run-time one: at least one of each, and on average half."""
        size = length + random.randint(-1, 1)
        run_time = random.sample(range(size), random.randint(1, size - 1))
        return tuple(None if i in run_time else random.randint(1, 32) for i in range(size))

    inputs: list[Elements] = [
        tuple(random.choice("xyz") if value is None else value for value in values)
        for values in distinct(count, draw_type)
    ]
    values = [[e if isinstance(e, int) else _RUN_TIME[e] for e in elements] for elements in inputs]
    calls = [Call(case, _ARGUMENTS, sum(made + [2 * e for e in made])) for case, made in enumerate(values)]
    return Workload(
        f"{count} {qualifier}tuples of {length}",
        [
            Side(d.library, d.header, functions(d.statements(e, qualifier) for e in inputs), driver_of(calls))
            for d in _DIALECTS
        ],
        expected=[call.result for call in calls],
        goal=Goal(1.5, 3),
    )
