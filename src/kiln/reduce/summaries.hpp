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
        if constexpr (any_list<X>) {
            return Operation{}(accumulator, total(x));
        } else {
            return Operation{}(accumulator, x);
        }
    }
};

using leaf_sum = over_leaves<plus_function, 0>;
using leaf_product = over_leaves<multiplies_function, 1>;

/// Takes a leaf on which `Operation` can work, from its identity on. For constraints only.
template <class Operation>
struct leaf_test {
    template <class X>
        requires gives_a_value<const Operation, number<1>, const X&> &&
                 gives_a_value<const Operation, const X&, const X&>
    KILN_HOST_DEVICE bool operator()(const X&) const;
};

template <class C>
concept leaves_can_be_added = maps_leaves<leaf_test<plus_function>, const C&>;

template <class C>
concept leaves_can_be_multiplied = maps_leaves<leaf_test<multiplies_function>, const C&>;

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
                return exact_constant<index_t, detail::dot_lists(detail::list_of(native_t<A>{}),
                                                                 detail::list_of(native_t<B>{}))>{};
            } else {
                return leaf_sum::total(kiln::transform(a, b, *this));
            }
        } else {
            static_assert(!container<A> && !container<B>, "kiln::dot: the operands must be nested alike");
            return multiplies_function{}(a, b);
        }
    }
};

/// An empty container is for a rule to refuse, in words.
template <class C>
concept elements_of_one_order_and_signedness =
    (container<C> && length_of<C> == 0) ||
    callable_accepts_accumulator_and_element<extreme_function<false>, remove_cvref_t<argument_t<0, const C&>>,
                                             const C&>;

namespace exposed {

struct as_is {
    KILN_CALLS_USER_CODE
    template <class X>
    KILN_INLINE const X& operator()(const X& x) const {
        return x; // NOLINT(*-return-const-ref-from-parameter): read at once
    }
};

} // namespace exposed

/// Seeks an element for which the predicate gives `Sought`, and asks no more once it has one.
template <bool Sought, class Predicate>
struct seeking : wrapping<Predicate> {
    KILN_CALLS_USER_CODE
    template <class Found, class X>
    KILN_INLINE auto operator()([[maybe_unused]] Found found, [[maybe_unused]] const X& x) const {
        if constexpr (statically<Found, true>) {
            return found;
        } else {
            using answer = call_result_t<Predicate, const X&>;
            if constexpr (statically<answer, Sought>) {
                return bool_constant<true>{};
            } else if constexpr (any_constant<answer>) {
                return found;
            } else {
                return static_cast<bool>(found) || static_cast<bool>(this->call(x)) == Sought;
            }
        }
    }
};

template <class Predicate>
struct tallying : wrapping<Predicate> {
    KILN_CALLS_USER_CODE
    template <class Count, class X>
    KILN_INLINE auto operator()(Count count, [[maybe_unused]] const X& x) const {
        using answer = call_result_t<Predicate, const X&>;
        if constexpr (any_constant<answer>) {
            return count + number<static_cast<bool>(answer::value)>{};
        } else {
            return count + (static_cast<bool>(this->call(x)) ? 1 : 0);
        }
    }
};

} // namespace detail

/// The sum of all leaves; a static 0 if there are none.
KILN_CALLS_USER_CODE
template <any_list C>
    requires(bool{detail::leaves_can_be_added<C>})
KILN_INLINE auto sum(const C& c) {
    return detail::leaf_sum::total(c);
}

/// The product of all leaves; a static 1 if there are none.
KILN_CALLS_USER_CODE
template <any_list C>
    requires(bool{detail::leaves_can_be_multiplied<C>})
KILN_INLINE auto product(const C& c) {
    return detail::leaf_product::total(c);
}

/// The sum of the products of matching leaves.
KILN_CALLS_USER_CODE
template <container A, container B>
    requires(bool{detail::leaves_can_be_multiplied<A> && detail::leaves_can_be_multiplied<B>})
KILN_INLINE auto dot(const A& a, const B& b) {
    static_assert(detail::same_length_rule<detail::length_of<A>, detail::length_of<B>>{}.holds);
    return detail::dot_function{}(a, b);
}

/// The smallest element of a container that is not empty. A NaN wins.
KILN_CALLS_USER_CODE
template <any_list C>
    requires(bool{detail::elements_of_one_order_and_signedness<C>})
KILN_INLINE auto min_of(const C& c) {
    static_assert(
        detail::conditional_t<container<C>, detail::not_empty_rule<detail::length_of<C>>, detail::rule>{}
            .holds);
    return kiln::reduce(c, kiln::front(c), detail::extreme_function<false>{});
}

/// The largest element of a container that is not empty. A NaN wins.
KILN_CALLS_USER_CODE
template <any_list C>
    requires(bool{detail::elements_of_one_order_and_signedness<C>})
KILN_INLINE auto max_of(const C& c) {
    static_assert(
        detail::conditional_t<container<C>, detail::not_empty_rule<detail::length_of<C>>, detail::rule>{}
            .holds);
    return kiln::reduce(c, kiln::front(c), detail::extreme_function<true>{});
}

// The predicate defaults to the element's own truth. Answers are static wherever static parts decide them.

template <any_list C, class Predicate = detail::as_is, class = detail::must_be_a_list<C>>
    requires detail::callable_gives_a_truth_for_each<Predicate, detail::const_arguments_of<C>>
KILN_INLINE auto any_of(const C& c, Predicate&& predicate = Predicate{}) {
    return kiln::reduce(
        c, bool_constant<false>{},
        detail::wrap<detail::seeking<true, detail::remove_reference_t<Predicate>>>(predicate));
}

template <any_list C, class Predicate = detail::as_is, class = detail::must_be_a_list<C>>
    requires detail::callable_gives_a_truth_for_each<Predicate, detail::const_arguments_of<C>>
KILN_INLINE auto all_of(const C& c, Predicate&& predicate = Predicate{}) {
    return !kiln::reduce(
        c, bool_constant<false>{},
        detail::wrap<detail::seeking<false, detail::remove_reference_t<Predicate>>>(predicate));
}

template <any_list C, class Predicate = detail::as_is, class = detail::must_be_a_list<C>>
    requires detail::callable_gives_a_truth_for_each<Predicate, detail::const_arguments_of<C>>
KILN_INLINE auto none_of(const C& c, Predicate&& predicate = Predicate{}) {
    return !kiln::any_of(c, predicate);
}

template <any_list C, class Predicate = detail::as_is, class = detail::must_be_a_list<C>>
    requires detail::callable_gives_a_truth_for_each<Predicate, detail::const_arguments_of<C>>
KILN_INLINE auto count_if(const C& c, Predicate&& predicate = Predicate{}) {
    return kiln::reduce(c, number<0>{},
                        detail::wrap<detail::tallying<detail::remove_reference_t<Predicate>>>(predicate));
}

KILN_NAMES_ITS_RULE(min_of, elements_of_one_order_and_signedness)
KILN_NAMES_ITS_RULE(max_of, elements_of_one_order_and_signedness)
KILN_NAMES_ITS_RULE(any_of, callable_gives_a_truth_for_each_element)
KILN_NAMES_ITS_RULE(all_of, callable_gives_a_truth_for_each_element)
KILN_NAMES_ITS_RULE(none_of, callable_gives_a_truth_for_each_element)
KILN_NAMES_ITS_RULE(count_if, callable_gives_a_truth_for_each_element)

} // namespace kiln
