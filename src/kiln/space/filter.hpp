// Keeps the points that a predicate accepts. An axis whose choices are values of one type is *plain*, and
// the predicate gets those from a table. The other axes' digits make a point's *signature*, and the
// predicate is instantiated once for each signature that some point has.
#pragma once

#include "kiln/space/space.hpp"

namespace kiln {
namespace detail {

template <class Axis>
inline constexpr bool is_plain_axis = true;
template <class... Ts>
inline constexpr bool is_plain_axis<tuple<Ts...>> =
    all_hold<names_a_value<Ts>...> && all_same<plain_t<Ts>...>;

template <class First, class... Rest>
struct plain_choices {
    static constexpr plain_t<First> values[sizeof...(Rest) + 1] = {plain_choice<First>::get(),
                                                                   plain_choice<Rest>::get()...};
};

/// One argument of the predicate: `Table::values[id / Stride % Size]`.
template <class Table, index_t Stride, index_t Size>
struct table_argument;

/// The argument for a dimension, in the signature that has `Digit` there.
template <class Dimension, index_t Digit>
struct argument_for {
    using type = table_argument<choices_on<typename Dimension::axis>, Dimension::stride, Dimension::size>;
};
template <class... Ts, index_t Stride, index_t Size, index_t Digit>
struct argument_for<grid_dimension<tuple<Ts...>, Stride, Size>, Digit> {
    using one = plain_choices<typename choice_on<tuple<Ts...>, Digit>::type>;
    using type = conditional_t<is_plain_axis<tuple<Ts...>>,
                               table_argument<plain_choices<Ts...>, Stride, Size>, table_argument<one, 1, 1>>;
};

/// The predicate, for the points of one signature.
template <class Keep, class... Arguments>
struct signature_test;
template <class Keep, class... Tables, index_t... Strides, index_t... Sizes>
struct signature_test<Keep, table_argument<Tables, Strides, Sizes>...> {
    static constexpr bool is_valid = requires(Keep& keep) { static_cast<bool>(keep(Tables::values[0]...)); };

    // The one loop that runs for every point: a call or a variable here shows in the compile time.
    KILN_CALLS_USER_CODE
    static KILN_FUNCTION uint64_t sift([[maybe_unused]] index_t first, uint64_t bits) {
        Keep keep{}; // NOLINT(misc-const-correctness)
        uint64_t kept = 0;
        for (; bits != 0; bits &= bits - 1) {
            [[maybe_unused]] const index_t id = first + KILN_LOWEST_BIT(bits);
            if (keep(Tables::values[id / Strides % Sizes]...)) {
                kept |= bits & ~(bits - 1);
            }
        }
        return kept;
    }
};

/// For a signature that no point has. An earlier filter may have removed it because `Keep` cannot take it.
struct unused_signature {
    static constexpr bool is_valid = true;
    static KILN_FUNCTION uint64_t sift(index_t, uint64_t) { return 0; }
};

template <class Dimension>
inline constexpr index_t signature_digits = is_plain_axis<typename Dimension::axis> ? 1 : Dimension::size;

template <class Block>
struct signatures_of;
template <class Mask, class... Dimensions>
struct signatures_of<grid_block<Mask, Dimensions...>> {
    static constexpr index_t count = (1 * ... * signature_digits<Dimensions>);
    using strides = typename strides_for<signature_digits<Dimensions>...>::type;
    using plain_strides = typename strides_for<Dimensions::size / signature_digits<Dimensions>...>::type;
    /// None if there are too many, which `filter` then refuses.
    using numbers = make_index_sequence<(count <= most_instances ? count : 0)>;
};

/// Splits a dimension's digit: it is that of the signature, or that of the point's number within it.
template <class Dimension, index_t SignatureStride, index_t PlainStride>
struct split_dimension : Dimension {
    static constexpr index_t digits = signature_digits<Dimension>;
    static constexpr index_t signature_stride = SignatureStride;
    static constexpr index_t plain_stride = PlainStride;
    static constexpr index_t plain_digits = Dimension::size / digits;

    template <index_t Signature>
    using argument_in = typename argument_for<Dimension, Signature / SignatureStride % digits>::type;
};

template <class Keep, class Mask, class Signatures, class... Ds>
struct predicate_sieve;
template <class Keep, class Mask, index_t... Signatures, class... Ds>
struct predicate_sieve<Keep, Mask, sequence<Signatures...>, Ds...> {
    static KILN_FUNCTION bool is_used([[maybe_unused]] index_t signature) {
        const index_t base = (0 + ... + (signature / Ds::signature_stride % Ds::digits * Ds::stride));
        for (index_t n = 0; n < (1 * ... * Ds::plain_digits); ++n) {
            if (table_for<Mask>.has((base + ... + (n / Ds::plain_stride % Ds::plain_digits * Ds::stride)))) {
                return true;
            }
        }
        return false;
    }

    template <index_t Signature>
    struct test {
        using type = conditional_t<is_used(Signature),
                                   signature_test<Keep, typename Ds::template argument_in<Signature>...>,
                                   unused_signature>;
    };

    static KILN_FUNCTION bool is_valid() { return all_hold<test<Signatures>::type::is_valid...>; }

    template <class = void>
    struct tests {
        using function = uint64_t (*)(index_t, uint64_t);
        static constexpr function by_signature[sizeof...(Signatures) + 1] = {
            &test<Signatures>::type::sift...};
    };

    /// Takes the word's points a signature at a time.
    static KILN_FUNCTION uint64_t sift(index_t first, uint64_t bits) {
        uint64_t kept = 0;
        while (bits != 0) {
            [[maybe_unused]] const index_t id = first + KILN_LOWEST_BIT(bits);
            const uint64_t alike = (bits & ... & (Ds::digits == 1 ? bits : Ds::same_digit(first, id)));
            const index_t signature =
                (0 + ... + (Ds::digits == 1 ? 0 : id / Ds::stride % Ds::digits * Ds::signature_stride));
            kept |= tests<>::by_signature[signature](first, alike);
            bits &= ~alike;
        }
        return kept;
    }
};

template <class Keep, class Block, class Strides = typename signatures_of<Block>::strides,
          class PlainStrides = typename signatures_of<Block>::plain_strides>
struct sieve_for;
template <class Keep, class Mask, class... Dimensions, index_t... Strides, index_t... PlainStrides>
struct sieve_for<Keep, grid_block<Mask, Dimensions...>, sequence<Strides...>, sequence<PlainStrides...>> {
    using signatures = typename signatures_of<grid_block<Mask, Dimensions...>>::numbers;
    using type =
        predicate_sieve<Keep, Mask, signatures, split_dimension<Dimensions, Strides, PlainStrides>...>;
};

template <class Keep>
inline constexpr bool captures_nothing = __is_empty(Keep) && __is_constructible(Keep);

template <class Keep, class... Blocks>
concept tests_every_point = all_hold<sieve_for<Keep, Blocks>::type::is_valid()...>;

template <index_t... Signatures>
struct signature_count_rule {
    static constexpr bool holds = all_hold<(Signatures <= most_instances)...>;
    static_assert(holds,
                  "kiln::filter: the limit is 4,096 combinations of types and other arguments that are not "
                  "plain values");
};

} // namespace detail

/// The points for which `keep` holds, in order. It gets a plain value in place of each constant, and so a
/// point that it rejects instantiates nothing.
template <class... Blocks, class Keep>
    requires detail::captures_nothing<Keep> && (bool{detail::tests_every_point<Keep, Blocks...>})
KILN_INLINE auto filter(space<Blocks...>, Keep) {
    if constexpr (detail::signature_count_rule<detail::signatures_of<Blocks>::count...>{}.holds) {
        return space<detail::sifted_block<Blocks, typename detail::sieve_for<Keep, Blocks>::type>...>{};
    }
}

KILN_NAMES_ITS_RULE(filter, callable_captures_nothing_and_tests_every_point)

} // namespace kiln
