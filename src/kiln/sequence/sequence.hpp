// The sequence type, and the ways to make one.
#pragma once

#include "kiln/sequence/index_list.hpp"

namespace kiln {
namespace detail {

struct sequence_kind;

inline constexpr index_t max_sequence_length = 4096;

template <long_index_t Length>
struct sequence_length_rule : rule {
    static_assert(Length >= 0, "kiln::sequence: the length must not be negative");
    static_assert(bool{Length <= max_sequence_length}, "kiln::sequence: the limit is 4,096 elements");
};

/// What all sequences of one length share.
template <index_t Length>
struct sequence_outline {
    static_assert(sequence_length_rule<Length>{}.holds);
    using type = container_outline<sequence_kind, Length>;
};

/// A class of its own, so that reading one element does not cost the sequence's length.
template <class Sequence>
struct table_of;
template <index_t... Values>
struct table_of<sequence<Values...>> {
    static constexpr index_list<sizeof...(Values)> list{{Values...}, sizeof...(Values)};
};

template <index_t... Values>
KILN_INLINE index_t value_at(sequence<Values...>, long_index_t i) {
#if KILN_NVCC && KILN_ON_DEVICE // would copy a table to local memory
    index_t position = 0;
    index_t found = 0;
    KILN_IN_ORDER(found = position++ == static_cast<index_t>(i) ? Values : found);
    return found;
#else
    return table_of<sequence<Values...>>::list.values[i];
#endif
}

template <class Index>
KILN_INLINE bool is_outside(Index i, index_t size) {
    return detail::is_negative(i) || !detail::less_value(i, size);
}

/// A constraint on a sequence's own member would cost its length each time that it is checked.
template <integer T>
using must_be_an_integer = void;

namespace exposed {

template <class Sequence>
struct sequence_iterator {
    using value_type = index_t;
    using difference_type = index_t;

    index_t position = 0;

    KILN_FUNCTION index_t operator*() const { return Sequence{}[position]; }
    KILN_FUNCTION sequence_iterator operator++(int) { return {position++}; }
    KILN_FUNCTION sequence_iterator& operator++() {
        ++position;
        return *this;
    }

    friend KILN_FUNCTION bool operator==(sequence_iterator a, sequence_iterator b) {
        return a.position == b.position;
    }
};

} // namespace exposed
} // namespace detail

/// A list of integers as an empty type.
template <index_t... Values>
struct sequence {
    using outline = typename detail::sequence_outline<sizeof...(Values)>::type;

    static KILN_FUNCTION index_t size() { return sizeof...(Values); }
    static KILN_FUNCTION auto begin() { return detail::sequence_iterator<sequence>{0}; }
    static KILN_FUNCTION auto end() { return detail::sequence_iterator<sequence>{size()}; }

    /// A `number` for a static index, and an `index_t` for any other.
    template <class Index, class = detail::must_be_an_integer<Index>>
    KILN_FUNCTION auto operator[]([[maybe_unused]] Index i) const {
        if constexpr (static_integer<Index>) {
            constexpr auto index = detail::integer_t<Index>::value;
            static_assert(detail::index_rule<index, outline::length>{}.holds);
            return number<detail::table_of<sequence>::list.values[index]>{};
        } else {
            const auto index = +detail::value_of(i);
            if (KILN_CHECKS_INDICES && detail::is_outside(index, size())) {
                const char* const index_is_out_of_range =
                    "kiln::sequence: index {} is out of range for size {}";
                detail::fail(index_is_out_of_range, index, size());
            }
            return detail::value_at(*this, static_cast<long_index_t>(index));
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

/// A `sequence` or a `std::integer_sequence`. Blind to const and references.
template <class T>
concept index_sequence = detail::is_sequence<detail::native_t<T>>;

/// `sequence<0, 1, ..., N - 1>`.
template <long_index_t N>
using make_index_sequence = typename detail::index_sequence_of<N>::type;

/// From `Begin` up or down to `End`, which is left out: `make_range<0, 5, 2>` is `sequence<0, 2, 4>`.
template <index_t Begin, index_t End, index_t Step = 1>
using make_range = typename detail::range_of<Begin, End, Step>::type;

/// `N` times `V`.
template <long_index_t N, index_t V>
using make_uniform_sequence =
    typename detail::expansion<typename detail::index_sequence_of<N>::type>::template range<V, 0>;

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

template <kiln::detail::size_t Index, kiln::index_t... Values>
struct std::tuple_element<Index, kiln::sequence<Values...>> {
    using type = kiln::number<kiln::detail::table_of<kiln::sequence<Values...>>::list.values[Index]>;
};
