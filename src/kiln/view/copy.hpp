// One thread's copy between two views, and its fill of one.
#pragma once

#include "kiln/view/copier.hpp"

namespace kiln {
namespace detail {

/// A variable, since an error shows it by its name, in fewer lines than a concept.
template <class From, class To>
inline constexpr bool target_is_writable_and_takes_the_elements =
    writes<typename To::pointer> && constructible<typename To::value_type, const typename From::value_type&>;

template <class To, class Pad>
inline constexpr bool target_takes_the_pad =
    same_as<Pad, no_pad> || constructible<typename To::value_type, const Pad&>;

template <class From, class To>
concept copies_to = target_is_writable_and_takes_the_elements<From, To>;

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
/// A `pad` is written where a coordinate exists in `to` alone.
KILN_CALLS_USER_CODE
template <viewable From, viewable To, class Pad = detail::no_pad>
    requires detail::target_is_writable_and_takes_the_elements<detail::view_t<From>, detail::view_t<To>> &&
             detail::target_takes_the_pad<detail::view_t<To>, Pad>
KILN_INLINE void copy(From&& from, To&& to, Pad pad = Pad{}) {
    static_assert(detail::copy_rule<detail::view_t<From>, detail::view_t<To>>{}.holds);
    if constexpr (detail::same_as<Pad, detail::no_pad>) {
        detail::copy_views(kiln::as_view(from), kiln::as_view(to), pad);
    } else {
        detail::copy_views(kiln::as_view(from), kiln::as_view(to),
                           detail::element_as<typename detail::view_t<To>::value_type>(pad));
    }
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
KILN_NAMES_ITS_RULE(copy, target_takes_the_pad)
KILN_NAMES_ITS_RULE(fill, target_is_writable_and_takes_the_value)

} // namespace kiln
