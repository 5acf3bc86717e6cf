// The sequence type, and the ways to make one.
#pragma once

#include "kiln/sequence/container.hpp"

namespace kiln {
namespace detail {

struct sequence_kind;

inline constexpr index_t max_sequence_length = 4096;

template <long_index_t Length>
struct sequence_length_rule : rule {
    static_assert(Length >= 0, "kiln::sequence: the length must not be negative");
    static_assert(Length <= max_sequence_length, "kiln::sequence: the limit is 4,096 elements");
};

/// What all sequences of one length share.
template <index_t Length>
struct sequence_outline {
    static_assert(sequence_length_rule<Length>{}.holds);
    using type = container_outline<sequence_kind, Length>;
};

template <index_t... Values>
inline constexpr index_t table_of[sizeof...(Values) + 1] = {Values..., 0}; // Clang 16 needs the bound.

} // namespace detail

/// A list of integers as an empty type.
template <index_t... Values>
struct sequence {
    using outline = typename detail::sequence_outline<sizeof...(Values)>::type;

    static KILN_FUNCTION index_t size() { return sizeof...(Values); }

    /// A `number` for a static index, and an `index_t` for any other. (A `requires` clause costs each
    /// sequence less than a constrained parameter.)
    template <class Index>
        requires integer<Index>
    KILN_FUNCTION auto operator[]([[maybe_unused]] Index i) const {
        if constexpr (static_integer<Index>) {
            static_assert(detail::index_rule<Index::value, sizeof...(Values)>{}.holds);
            return number<detail::table_of<Values...>[Index::value]> {};
        } else {
            if (KILN_CHECKS_INDICES && (detail::is_negative(i) || !detail::less_value(i, size()))) {
                detail::fail("kiln::sequence: index {} is out of range for size {}", i, size());
            }
#if KILN_NVCC && KILN_ON_DEVICE // would copy a table to local memory
            index_t position = 0;
            index_t found = 0;
            KILN_IN_ORDER(found = position++ == static_cast<index_t>(i) ? Values : found);
            return found;
#else
            return detail::table_of<Values...>[i];
#endif
        }
    }
};

namespace detail {

template <class T>
inline constexpr bool is_sequence = false;
template <index_t... Values>
inline constexpr bool is_sequence<sequence<Values...>> = true;

// Counting from 0, by whatever each compiler has for it.
#ifdef __CUDACC_RTC__
template <index_t N, class Half>
struct doubled;
template <index_t N, index_t... Is>
struct doubled<N, sequence<Is...>> {
    using type =
        conditional_t<N % 2 == 0, sequence<Is..., N / 2 + Is...>, sequence<Is..., N / 2 + Is..., N - 1>>;
};
template <index_t N>
struct counting : doubled<N, typename counting<N / 2>::type> {};
template <>
struct counting<0> {
    using type = sequence<>;
};
#elif defined(__clang__)
template <class, index_t... Is>
struct counted {
    using type = sequence<Is...>;
};
template <index_t N>
using counting = __make_integer_seq<counted, index_t, N>;
#else
template <index_t N>
struct counting {
    using type = sequence<__integer_pack(N)...>;
};
#endif

template <long_index_t N>
struct index_sequence_of {
    static_assert(sequence_length_rule<N>{}.holds);
    using type = typename counting<static_cast<index_t>(N >= 0 && N <= max_sequence_length ? N : 0)>::type;
};

/// A result in the making: algorithms fill one with plain loops, and `lift` turns it into a type.
template <index_t Capacity>
struct index_list {
    index_t values[size_t{Capacity} + 1];
    index_t size;
    /// The first value pushed that an `index_t` cannot hold, or 0. Past 64 bits, it is the highest.
    long_index_t misfit = 0;

    KILN_FUNCTION void push(wide_t value) {
        values[size] = static_cast<index_t>(value);
        if (values[size++] != value && misfit == 0) {
            misfit =
                detail::fits<long_index_t>(value) ? static_cast<long_index_t>(value) : highest<long_index_t>;
        }
    }

    template <index_t OtherCapacity>
    KILN_FUNCTION void append(const index_list<OtherCapacity>& other) {
        for (index_t i = 0; i < other.size; ++i) {
            values[size++] = other.values[i];
        }
    }
};

template <wide_t Misfit>
struct element_fits_rule : rule {
    static_assert(Misfit == 0, "kiln::sequence: every element must fit index_t");
};

template <class Positions>
struct expansion;
template <index_t... Is>
struct expansion<sequence<Is...>> {
    template <auto List>
    using values = sequence<List.values[Is]...>;
    template <long_index_t Begin, long_index_t Step>
    using range = sequence<static_cast<index_t>(Begin + Is * Step)...>;
};

template <long_index_t N>
using expand = expansion<typename index_sequence_of<N>::type>;

template <index_t Size, long_index_t Misfit>
struct checked_expansion : expand<Size> {
    static_assert(Misfit == 0, "kiln::sequence: every element must fit index_t");
};

/// The sequence of a list's values. A misfit is refused.
template <auto List>
using lift = typename checked_expansion<List.size, List.misfit>::template values<List>;

KILN_FUNCTION long_index_t range_length(long_index_t begin, long_index_t end, long_index_t step) {
    const long_index_t distance = step < 0 ? begin - end : end - begin;
    return distance <= 0 || step == 0 ? 0 : (distance - 1) / (step < 0 ? -step : step) + 1;
}

template <index_t Begin, index_t End, index_t Step>
struct range_of {
    static_assert(Step != 0, "kiln::make_range: the step must not be zero");
    using type = typename expand<range_length(Begin, End, Step)>::template range<Begin, Step>;
};

} // namespace detail

/// A `sequence`. Blind to const and references.
template <class T>
concept index_sequence = detail::is_sequence<detail::remove_cvref_t<T>>;

/// `sequence<0, 1, ..., N - 1>`.
template <long_index_t N>
using make_index_sequence = typename detail::index_sequence_of<N>::type;

/// From `Begin` up or down to `End`, which is left out: `make_range<0, 5, 2>` is `sequence<0, 2, 4>`.
template <index_t Begin, index_t End, index_t Step = 1>
using make_range = typename detail::range_of<Begin, End, Step>::type;

/// `N` times `V`.
template <long_index_t N, index_t V>
using make_uniform_sequence = typename detail::expand<N>::template range<V, 0>;

namespace detail {

template <class C>
using positions_of = typename index_sequence_of<outline_of<C>::length>::type;

template <class C>
using reversed_positions_of = typename range_of<outline_of<C>::length - 1, -1, -1>::type;

} // namespace detail
} // namespace kiln

template <kiln::index_t... Values>
struct std::tuple_size<kiln::sequence<Values...>> {
    static constexpr kiln::detail::size_t value = sizeof...(Values);
};

template <kiln::detail::size_t I, kiln::index_t... Values>
struct std::tuple_element<I, kiln::sequence<Values...>> {
    using type = kiln::number<kiln::detail::table_of<Values...>[I]>;
};
