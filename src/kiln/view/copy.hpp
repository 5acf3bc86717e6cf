// One thread's copy between two views, and its fill of one.
#pragma once

#include "kiln/view/access.hpp"
#include "kiln/view/overlap.hpp"

namespace kiln {
namespace detail {

/// A variable, since an error shows it by its name, in fewer lines than a concept.
template <class From, class To>
inline constexpr bool target_is_writable_and_takes_the_elements =
    writes<typename To::pointer> && constructible<typename To::value_type, const typename From::value_type&>;

template <class From, class To>
concept copies_to = target_is_writable_and_takes_the_elements<From, To>;

/// Whether values of this type can wait in a vector.
template <class T>
concept stageable = __is_trivially_copyable(T) && constructible<T>;

template <class View>
inline constexpr index_t widest_store = stageable<typename View::value_type> ? widest_access_bits : 1;

template <class From, class To>
using copy_walker = walker<widest_store<To>, true, To, From>;

/// Along the target's neighbours.
template <class To>
inline constexpr walk_order order_for =
    survey_of<To>.is_first_mode_contiguous ? walk_order::first_fastest : walk_order::last_fastest;

struct no_pad {};

/// A copy of up to this many bytes reads all before it writes any, so overlap does it no harm. That is as
/// much as a thread's registers hold, and a test of addresses would move an array out of them.
inline constexpr long_index_t most_staged_bytes = 1024;

/// The steps of a copy, for the vector at one coordinate.
template <class From, class To, class Pad, class Walker = copy_walker<From, To>,
          class Members = make_index_sequence<Walker::width>>
struct copier;

template <class From, class To, class Pad, class Walker, index_t... Is>
struct copier<From, To, Pad, Walker, sequence<Is...>> {
    using coordinate = typename Walker::coordinate;
    using element = typename To::value_type;
    using vector = typename vector_of<typename To::pointer, Walker::width>::type;
    using source_side = side<Walker, From>;
    using target_side = side<Walker, To>;

    static constexpr bool pads = !same_as<Pad, no_pad>;
    /// An array is read whatever the target has. With a branch for each, the optimiser would merge the reads
    /// into one at a run-time index, and the array would leave the registers.
    static constexpr bool reads_all = KILN_ON_DEVICE && From::alignment_type::is_in_array;

    source_side from;
    target_side to;
    const Pad& pad;

    KILN_CALLS_USER_CODE
    KILN_INLINE element missing() const {
        if constexpr (pads) {
            return pad;
        } else {
            return element();
        }
    }

    KILN_INLINE bool reads(const coordinate& c) const { return from.has(c) && (reads_all || to.has(c)); }
    KILN_INLINE bool writes(const coordinate& c) const { return to.has(c) && (pads || from.has(c)); }

    KILN_CALLS_USER_CODE
    KILN_INLINE vector read(const coordinate& c) const {
        const auto& at = from.locate(c);
        if (from.has_vector(c) && (reads_all || to.has_vector(c))) {
            return detail::load_vector<vector>(from.address(at), sequence<Is...>{});
        }
        if constexpr (source_side::is_all_or_none && (reads_all || target_side::is_all_or_none)) {
            return vector{(static_cast<void>(Is), missing())...};
        } else {
            return vector{(reads(Walker::member(c, Is)) ? detail::load_as<element>(from.address(at, Is))
                                                        : missing())...};
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE void write(const coordinate& c, const vector& values) const {
        if (to.has_vector(c) && (pads || from.has_vector(c))) {
            detail::store_vector<To::alignment_type::is_in_array>(to.address(c), values, sequence<Is...>{});
        } else if constexpr (!target_side::is_all_or_none || !(pads || source_side::is_all_or_none)) {
            KILN_IN_ORDER(writes(Walker::member(c, Is)) && (*to.address(c, Is) = values.data()[Is], true));
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const coordinate& c) const {
        if constexpr (Walker::width > 1) {
            write(c, read(c));
        } else if constexpr (pads) {
            if (to.has(c)) {
                *to.address(c) = from.has(c) ? detail::load_as<element>(from.address(c)) : pad;
            }
        } else if (to.has(c) && from.has(c)) {
            *to.address(c) = detail::load_as<element>(from.address(c));
        }
    }
};

/// One of the two walks of a copy that reads all, and then writes all.
template <class Copier, bool Writes>
struct copy_stage {
    const Copier& steps;
    typename Copier::vector* values;

    KILN_INLINE void operator()(const typename Copier::coordinate& c) const {
        if constexpr (Writes) {
            steps.write(c, values[Copier::target_side::position(c)]);
        } else {
            values[Copier::target_side::position(c)] = steps.read(c);
        }
    }
};

/// In a kernel, a view with run-time values that was not cut from an array seldom lies in one.
template <class Array, class Other>
concept is_beside_array =
    KILN_ON_DEVICE != 0 && Array::alignment_type::is_in_array && !Other::alignment_type::is_in_array &&
    !(__is_empty(typename Other::layout_type) && __is_empty(typename Other::bounds_type));

/// Whether a kernel has one of them in global memory, and the other not. The optimiser mostly knows.
template <class From, class To>
KILN_INLINE bool are_in_different_memories([[maybe_unused]] From from, [[maybe_unused]] To to) {
#if KILN_ON_DEVICE
    if constexpr (pointer_facts<From>::kind != storage_kind::other &&
                  pointer_facts<To>::kind != storage_kind::other) {
        return !__builtin_is_constant_evaluated() &&
               KILN_IS_GLOBAL(detail::address_of(from)) != KILN_IS_GLOBAL(detail::address_of(to));
    }
#endif
    return false;
}

template <class From, class To>
KILN_INLINE void require_apart([[maybe_unused]] const From& from, [[maybe_unused]] const To& to) {
    if constexpr (has_addresses<typename From::pointer> && has_addresses<typename To::pointer>) {
        if (overlap_test<From, To>{from, to}.may_overlap()) {
            detail::fail("kiln::copy: the views {} and {} must not overlap; copy through a third",
                         detail::quote_as<typename From::strided_type>(from.strided()),
                         detail::quote_as<typename To::strided_type>(to.strided()));
        }
    }
}

template <class From, class To, class Pad>
KILN_INLINE void copy_views(const From& from, const To& to, const Pad& pad) {
    using walk = copy_walker<From, To>;
    using work = copier<From, To, Pad>;
    work steps{work::source_side::of(from), work::target_side::of(to), pad};
    steps.from.require_same_sizes("copy", steps.to);
    using source_home = typename From::alignment_type::home;
    using target_home = typename To::alignment_type::home;
    if constexpr (source_home::is_watched || target_home::is_watched) {
        conditional_t<source_home::is_watched, source_home, target_home>::watch_copy(steps);
    }

    constexpr long_index_t vectors = walk::plan.static_count;
    constexpr bool are_different_arrays =
        source_home::is_array && target_home::is_array && !same_as<source_home, target_home>;
    constexpr bool is_apart =
        are_different_arrays || vectors == 0 || (walk::is_unrolled && vectors == 1 && walk::width == 1);
    constexpr bool has_one_array = is_beside_array<From, To> || is_beside_array<To, From>;
    constexpr bool is_short = walk::is_unrolled && stageable<typename To::value_type> &&
                              vectors * long_index_t{sizeof(typename work::vector)} <= most_staged_bytes;
    constexpr bool reads_ahead = KILN_READS_AHEAD && is_short && is_beside_array<To, From>;
    if constexpr (!is_apart && has_one_array && !reads_ahead) {
        if (detail::are_in_different_memories(from.data(), to.data())) {
            steps.to.template drive<order_for<To>>(steps);
            return;
        }
    }
    if constexpr (!is_apart && is_short) {
        typename work::vector values[size_t{vectors}];
        steps.to.template drive<order_for<To>>(copy_stage<work, false>{steps, values});
        steps.to.template drive<order_for<To>>(copy_stage<work, true>{steps, values});
    } else {
        if constexpr (!is_apart) {
            detail::require_apart(from, to);
        }
        steps.to.template drive<order_for<To>>(steps);
    }
}

template <class To, class Walker = walker<widest_store<To>, true, To>,
          class Members = make_index_sequence<Walker::width>>
struct filler;

template <class To, class Walker, index_t... Is>
struct filler<To, Walker, sequence<Is...>> {
    using target_side = side<Walker, To>;

    target_side to;
    const typename To::value_type& value;

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const typename Walker::coordinate& c) const {
        if constexpr (Walker::width > 1) {
            if (to.has_vector(c)) {
                using vector = typename vector_of<typename To::pointer, Walker::width>::type;
                detail::store_vector<To::alignment_type::is_in_array>(
                    to.address(c), vector{(static_cast<void>(Is), value)...}, sequence<Is...>{});
                return;
            }
        }
        if constexpr (Walker::width == 1 || !target_side::is_all_or_none) {
            KILN_IN_ORDER(to.has(Walker::member(c, Is)) && (*to.address(c, Is) = value, true));
        }
    }
};

/// Views of different ranks have no plan to ask.
template <class From, class To, index_t FromRank = view_rank<From>, index_t ToRank = view_rank<To>>
struct copy_rule : rule {
    static_assert(FromRank == ToRank, "kiln::copy: the views must have the same rank");
    static constexpr index_t width = 1;
};

template <class From, class To, index_t Rank>
struct copy_rule<From, To, Rank, Rank> : rule {
    static_assert(copy_walker<From, To>::plan.may_have_equal_sizes,
                  "kiln::copy: the modes of the views must have the same sizes");
    static constexpr index_t width = copy_walker<From, To>::width;
};

} // namespace detail

/// How many elements `copy` moves together between views, or owners, of these types, away from a ragged edge.
template <class From, class To>
    requires viewable<From&> && viewable<To&>
inline constexpr index_t copy_width = detail::copy_rule<detail::view_t<From&>, detail::view_t<To&>>::width;

/// `to(c) = static_cast<To::value_type>(from(c))` for each coordinate that exists in both. The views have the
/// same mode sizes. If they overlap, a short static copy is still right, and any other is refused.
template <viewable From, viewable To>
    requires detail::target_is_writable_and_takes_the_elements<detail::view_t<From>, detail::view_t<To>>
KILN_INLINE void copy(From&& from, To&& to) {
    static_assert(detail::copy_rule<detail::view_t<From>, detail::view_t<To>>{}.holds);
    detail::copy_views(kiln::as_view(from), kiln::as_view(to), detail::no_pad{});
}

/// The same, and writes `pad` where a coordinate exists in `to` alone.
KILN_CALLS_USER_CODE
template <viewable From, viewable To, class Pad>
    requires detail::target_is_writable_and_takes_the_elements<detail::view_t<From>, detail::view_t<To>> &&
             detail::constructible<typename detail::view_t<To>::value_type, const Pad&>
KILN_INLINE void copy(From&& from, To&& to, Pad pad) {
    static_assert(detail::copy_rule<detail::view_t<From>, detail::view_t<To>>{}.holds);
    detail::copy_views(kiln::as_view(from), kiln::as_view(to),
                       detail::element_as<typename detail::view_t<To>::value_type>(pad));
}

/// Writes `x` to each element that exists.
KILN_CALLS_USER_CODE
template <viewable V, class X>
    requires(bool{detail::writes<typename detail::view_t<V>::pointer>} &&
             detail::constructible<typename detail::view_t<V>::value_type, const X&>)
KILN_INLINE void fill(V&& v, X x) {
    using view = detail::view_t<V>;
    const auto value = detail::element_as<typename view::value_type>(x);
    detail::filler<view> steps{detail::filler<view>::target_side::of(kiln::as_view(v)), value};
    if constexpr (view::alignment_type::home::is_watched) {
        view::alignment_type::home::watch_fill(steps.to);
    }
    steps.to.template drive<detail::order_for<view>>(steps);
}

KILN_NAMES_ITS_RULE(copy, target_is_writable_and_takes_the_elements)
KILN_NAMES_ITS_RULE(fill, target_is_writable_and_takes_the_value)

} // namespace kiln
