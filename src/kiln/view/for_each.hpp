// Loops over the elements of views, and over their vectors.
#pragma once

#include "kiln/view/walk.hpp"

namespace kiln {

/// `N` aligned neighbours in a view, of which the first `count()` exist.
template <element_pointer Pointer, index_t N>
class neighbours {
public:
    KILN_INLINE neighbours(Pointer data, long_index_t offset, index_t count)
        : data_(data), offset_(offset), count_(count) {}

    static KILN_INLINE index_t size() { return N; }
    KILN_INLINE index_t count() const { return count_; }

    /// From the view's `data()`; 0 if no element exists.
    KILN_INLINE long_index_t offset() const { return offset_; }

    /// Of the first element. If there is none, it is not for use.
    KILN_CALLS_USER_CODE
    KILN_INLINE Pointer address() const { return Pointer(data_ + offset_); }

private:
    Pointer data_;
    long_index_t offset_;
    index_t count_;
};

namespace detail {

/// What `for_each` does with its views.
struct each_element {
    /// A reference stays one. A proxy is const, as one that stores must be.
    template <class View, class Reference = decltype(*detail::declval<typename View::pointer&>())>
    using argument =
        conditional_t<lvalue_reference<Reference>, Reference, const remove_reference_t<Reference>&>;

    template <class... Views>
    using walker_for = walker<1, false, Views...>;

    template <class Walker, class... Views>
    using requirements = rule;

    KILN_CALLS_USER_CODE
    template <class Coordinate, class F, class... Sides>
    KILN_INLINE void operator()(const Coordinate& c, F& f, const Sides&... sides) const {
        if ((sides.has(c) && ...)) {
            if constexpr ((Sides::home::is_watched || ...)) {
                (watch(sides, c), ...);
            }
            static_cast<void>(f(static_cast<argument<typename Sides::view_type>>(*sides.address(c))...));
        }
    }

    template <class Side>
    static KILN_INLINE void watch([[maybe_unused]] const Side& elements,
                                  [[maybe_unused]] const typename Side::coordinate& c) {
        if constexpr (Side::home::is_watched) {
            Side::home::watch_reference(elements.address(c));
        }
    }

    template <class F, class First, class... Others>
    static KILN_INLINE void run(F& f, const First& first, const Others&... others) {
        (first.require_same_sizes("for_each", others), ...);
        first.drive(each_element{}, f, first, others...);
    }
};

template <index_t N, index_t Proved, bool HasPrefixes>
struct vector_rule : rule {
    static_assert(N == Proved, "kiln::for_each_vector: static strides and the promised alignment must prove "
                               "that so many elements are aligned neighbours in every view");
    static_assert(N != Proved || HasPrefixes,
                  "kiln::for_each_vector: the elements of a vector that exist must be its first; promise "
                  "whole vectors by assume_multiple");
};

/// What `for_each_vector<N>` does with its views.
template <index_t N>
struct each_vector {
    template <class View>
    using argument = neighbours<typename View::pointer, N>;

    template <class... Views>
    using walker_for = walker<N, false, Views...>;

    template <class Walker, class... Views>
    using requirements = vector_rule<N, Walker::width,
                                     ((N == 1 || (N <= steady_width<Views> &&
                                                  Walker::plan.leaves_prefixes(survey_of<Views>.modes))) &&
                                      ...)>;

    /// Far outside its view, a tile's offsets may not fit their type.
    template <class Side>
    static KILN_INLINE argument<typename Side::view_type> vector_at(const Side& elements,
                                                                    const typename Side::coordinate& c) {
        const index_t count = elements.count(c);
        return {elements.view.data(), count > 0 ? elements.offset(c) : 0, count};
    }

    KILN_CALLS_USER_CODE
    template <class Coordinate, class F, class... Sides>
    KILN_INLINE void operator()(const Coordinate& c, F& f, const Sides&... sides) const {
        static_cast<void>(f(vector_at(sides, c)...));
    }

    template <class F, class First, class... Others>
    static KILN_INLINE void run(F& f, const First& first, const Others&... others) {
        (first.require_same_sizes("for_each_vector", others), ...);
        first.drive_over_shape(each_vector{}, f, first, others...);
    }
};

/// Parts a list of arguments into its views and the callable at its end.
template <class Loop, class Arguments, class Positions>
struct loop_call;

template <class Loop, class... Arguments, index_t... Is>
struct loop_call<Loop, tuple<Arguments...>, sequence<Is...>> {
    template <index_t Position>
    using at = typename leaf_at<Position, tuple<Arguments...>>::type;

    static constexpr bool is_well_formed = requires {
        requires(viewable<conditional_t<lvalue_reference<at<Is>>, at<Is>, remove_reference_t<at<Is>>>> &&
                 ...);
        requires callable<at<sizeof...(Is)>, typename Loop::template argument<view_t<at<Is>>>...>;
    };

    static KILN_INLINE void run(const tuple<Arguments...>& arguments) {
        static_assert(same_rank_rule<view_rank<at<Is>>...>{}.holds);
        using walk = typename Loop::template walker_for<view_t<at<Is>>...>;
        static_assert(same_sizes_rule<walk>{}.holds);
        static_assert(typename Loop::template requirements<walk, view_t<at<Is>>...>{}.holds);
        Loop::run(arguments[number<sizeof...(Is)>{}],
                  side<walk, view_t<at<Is>>>::of(kiln::as_view(arguments[number<Is>{}]))...);
    }
};

template <class Loop, class... Arguments>
using loop_call_for =
    loop_call<Loop, tuple<Arguments&&...>, make_index_sequence<index_t{sizeof...(Arguments)} - 1>>;

/// One view or more, and then a callable that takes what `Loop` gives for each. A variable, since an error
/// shows it by its name, in fewer lines than a concept.
template <class Loop, class... Arguments>
inline constexpr bool callable_comes_last_and_takes_one_argument_for_each_view = requires {
    requires sizeof...(Arguments) > 1;
    requires loop_call_for<Loop, Arguments...>::is_well_formed;
};

template <class Loop, class... Arguments>
concept views_and_callable = callable_comes_last_and_takes_one_argument_for_each_view<Loop, Arguments...>;

} // namespace detail

/// `for_each(views..., f)` calls `f(v0(c), v1(c), ...)` at each coordinate that exists in all, last mode
/// fastest. The views have the same mode sizes.
template <viewable First, class... Rest, class = detail::must_be_a_view<First>>
    requires detail::callable_comes_last_and_takes_one_argument_for_each_view<detail::each_element, First,
                                                                              Rest...>
KILN_INLINE void for_each(First&& first, Rest&&... rest) {
    detail::loop_call_for<detail::each_element, First, Rest...>::run(
        kiln::forward_as_tuple(KILN_FORWARD(first), KILN_FORWARD(rest)...));
}

/// `for_each_vector<N>(views..., f)` walks as `copy` does, for an instruction that kiln lacks. It calls `f`
/// with the `neighbours` of each view, for every vector of the shape, whether its elements exist or not.
template <index_t N, viewable First, class... Rest>
    requires detail::callable_comes_last_and_takes_one_argument_for_each_view<detail::each_vector<N>, First,
                                                                              Rest...>
KILN_INLINE void for_each_vector(First&& first, Rest&&... rest) {
    detail::loop_call_for<detail::each_vector<N>, First, Rest...>::run(
        kiln::forward_as_tuple(KILN_FORWARD(first), KILN_FORWARD(rest)...));
}

KILN_NAMES_ITS_RULE(for_each, callable_comes_last_and_takes_one_argument_for_each_view)
KILN_NAMES_ITS_RULE(for_each_vector, callable_comes_last_and_takes_one_argument_for_each_view)

} // namespace kiln
