// The common reductions, by name.
#pragma once

#include "kiln/reduce/fold.hpp"

namespace kiln {
namespace detail {

/// Reduces over all leaves with `Operation`, whose identity is `Identity`.
template <class Operation, index_t Identity>
struct over_leaves {
    KILN_CALLS_USER_CODE
    template <class X>
    static KILN_INLINE auto total(const X& x) {
        if constexpr (index_sequence<X>) {
            return kiln::reduce(x, number<Identity>{}, Operation{});
        } else {
            return kiln::reduce(x, number<Identity>{}, over_leaves{});
        }
    }

    KILN_CALLS_USER_CODE
    template <class Accumulator, class X>
    KILN_INLINE auto operator()(const Accumulator& accumulator, const X& x) const {
        if constexpr (container<X>) {
            return Operation{}(accumulator, total(x));
        } else {
            return Operation{}(accumulator, x);
        }
    }
};

template <index_t N>
KILN_FUNCTION wide_t dot_lists(const index_list<N>& a, const index_list<N>& b) {
    wide_t result = 0;
    for (index_t i = 0; i < N; ++i) {
        result += wide_t{a.values[i]} * b.values[i];
    }
    return result;
}

struct dot_function {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE auto operator()([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) const {
        if constexpr (container<A> && container<B>) {
            static_assert(same_length_rule<length_of<A>, length_of<B>>{}.holds);
            if constexpr (index_sequence<A> && index_sequence<B>) {
                return exact_constant<index_t,
                                      detail::dot_lists(detail::list_of(A{}), detail::list_of(B{}))>{};
            } else {
                return leaf_sum::total(kiln::transform(a, b, *this));
            }
        } else {
            static_assert(!container<A> && !container<B>, "kiln::dot: the operands must be nested alike");
            return multiplies_function{}(a, b);
        }
    }
};

template <class C>
struct signedness_rule : rule {};
template <class First, class... Rest>
struct signedness_rule<tuple<First, Rest...>> : rule {
    static_assert(bool{(same_signedness<remove_cvref_t<First>, remove_cvref_t<Rest>> && ...)},
                  "kiln: the integers must be all signed or all unsigned");
};

/// A sequence gives its predicate plain integers.
template <class C, class Predicate>
using predicate_rule = if_called<
    length_of<C>,
    result_rule<Predicate, const conditional_t<is_sequence<C>, index_t, first_argument_t<const C&>>&>>;

struct as_is {
    KILN_CALLS_USER_CODE
    template <class X>
    KILN_INLINE const X& operator()(const X& x) const {
        return x; // NOLINT(*-return-const-ref-from-parameter): read at once
    }
};

/// Seeks an element for which the predicate gives `Sought`, and asks no more once it has one.
template <bool Sought, class Predicate>
struct seeking : wrapping<Predicate> {
    KILN_CALLS_USER_CODE
    template <class Found, class X>
    KILN_INLINE auto operator()([[maybe_unused]] Found found, [[maybe_unused]] const X& x) const {
        if constexpr (statically<Found, true>) {
            return found;
        } else {
            using answer = remove_cvref_t<decltype(seeking::read(*this, 0)(x))>;
            if constexpr (statically<answer, Sought>) {
                return bool_constant<true>{};
            } else if constexpr (any_constant<answer>) {
                return found;
            } else {
                return static_cast<bool>(found) || static_cast<bool>(seeking::read(*this, 0)(x)) == Sought;
            }
        }
    }
};

template <class Predicate>
struct tallying : wrapping<Predicate> {
    KILN_CALLS_USER_CODE
    template <class Count, class X>
    KILN_INLINE auto operator()(Count count, [[maybe_unused]] const X& x) const {
        using answer = remove_cvref_t<decltype(tallying::read(*this, 0)(x))>;
        if constexpr (any_constant<answer>) {
            return count + number<static_cast<bool>(answer::value)>{};
        } else {
            return count + (tallying::read(*this, 0)(x) ? 1 : 0);
        }
    }
};

} // namespace detail

/// The sum of all leaves; a static 0 if there are none.
KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto sum(const C& c) {
    return detail::leaf_sum::total(c);
}

/// The product of all leaves; a static 1 if there are none.
KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto product(const C& c) {
    return detail::leaf_product::total(c);
}

/// The sum of the products of matching leaves.
KILN_CALLS_USER_CODE
template <container A, container B>
KILN_INLINE auto dot(const A& a, const B& b) {
    static_assert(detail::same_length_rule<detail::length_of<A>, detail::length_of<B>>{}.holds);
    return detail::dot_function{}(a, b);
}

/// The smallest element of a container that is not empty. A NaN wins.
KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto min_of(const C& c) {
    static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
    static_assert(detail::signedness_rule<C>{}.holds);
    return kiln::reduce(c, KILN_ELEMENT(0, c), detail::extreme_function<false>{});
}

/// The largest element of a container that is not empty. A NaN wins.
KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto max_of(const C& c) {
    static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
    static_assert(detail::signedness_rule<C>{}.holds);
    return kiln::reduce(c, KILN_ELEMENT(0, c), detail::extreme_function<true>{});
}

// The predicate defaults to the element's own truth. Answers are static wherever static parts decide them.

template <container C, class Predicate = detail::as_is>
KILN_INLINE auto any_of(const C& c, Predicate&& predicate = Predicate{}) {
    static_assert(detail::predicate_rule<C, Predicate>{}.holds);
    return kiln::reduce(c, bool_constant<false>{}, detail::wrap<detail::seeking<true, Predicate>>(predicate));
}

template <container C, class Predicate = detail::as_is>
KILN_INLINE auto all_of(const C& c, Predicate&& predicate = Predicate{}) {
    static_assert(detail::predicate_rule<C, Predicate>{}.holds);
    return !kiln::reduce(c, bool_constant<false>{},
                         detail::wrap<detail::seeking<false, Predicate>>(predicate));
}

template <container C, class Predicate = detail::as_is>
KILN_INLINE auto none_of(const C& c, Predicate&& predicate = Predicate{}) {
    return !kiln::any_of(c, predicate);
}

template <container C, class Predicate = detail::as_is>
KILN_INLINE auto count_if(const C& c, Predicate&& predicate = Predicate{}) {
    static_assert(detail::predicate_rule<C, Predicate>{}.holds);
    return kiln::reduce(c, number<0>{}, detail::wrap<detail::tallying<Predicate>>(predicate));
}

} // namespace kiln
