// Reductions over the elements of a view that exist, last mode fastest.
#pragma once

#include "kiln/view/for_each.hpp"

namespace kiln {
namespace detail {

template <class V>
using value_in = typename view_t<V>::value_type;

/// What a fold that starts as `Init` holds: the first result, as a run-time value.
template <class Init, class F, class T>
using accumulator_t = unwrapped_t<call_result_t<F, unwrapped_t<Init>, const T&>>;

// Variables, since an error shows one by its name, in fewer lines than a concept.

template <class F, class Init, class T>
inline constexpr bool callable_takes_the_total_and_an_element = requires {
    requires callable<F, unwrapped_t<Init>, const T&> && constructible<accumulator_t<Init, F, T>, Init>;
    requires requires(accumulator_t<Init, F, T> total, F& f, const T& x) { total = f(KILN_MOVE(total), x); };
};

template <class Predicate, class T>
inline constexpr bool predicate_gives_a_truth_for_an_element = gives_a_truth<Predicate, const T&>;

/// Whether `T`s can be combined by `Operation`.
template <class T, class Operation>
concept combines = requires(const T& x) { Operation{}(x, x); };

struct own_truth {
    template <class T>
        requires constructible<bool, const T&>
    KILN_INLINE bool operator()(const T& x) const {
        return static_cast<bool>(x);
    }
};

// Classes, since nvcc lets no lambda of a function for both sides call a kernel's own.

template <class T, class Total, class F>
struct accumulating {
    Total& total;
    F& f;

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const T& x) const { total = f(KILN_MOVE(total), x); }
};

template <class A, class B>
struct adding_products {
    using total_type = call_result_t<decltype(multiplies), const A&, const B&>;
    total_type total;

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const A& a, const B& b) { total = plus(total, multiplies(a, b)); }
};

template <class T, class Operation>
struct keeping_best {
    call_result_t<Operation, const T&, const T&> best{};
    bool has_one = false;

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const T& x) {
        best = has_one ? Operation{}(best, x) : Operation{}(x, x);
        has_one = true;
    }
};

/// Counts the elements for which the predicate gives `Sought`, up to `Enough` of them.
template <class T, class Predicate, bool Sought, long_index_t Enough>
struct counting_matches {
    Predicate& predicate;
    long_index_t count = 0;

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const T& x) {
        count += count < Enough && static_cast<bool>(predicate(x)) == Sought ? 1 : 0;
    }
};

template <bool Sought, long_index_t Enough, class View, class Predicate>
KILN_INLINE long_index_t count_matches(const View& v, Predicate& predicate) {
    counting_matches<typename View::value_type, Predicate, Sought, Enough> counter{predicate};
    kiln::for_each(v, counter);
    return counter.count;
}

/// The fold by `combine`, from its identity.
KILN_CALLS_USER_CODE
template <class View, class Operation>
KILN_INLINE auto fold_from(const View& v, index_t identity, Operation combine) {
    using element = typename View::value_type;
    auto total = static_cast<call_result_t<Operation, const element&, const element&>>(identity);
    kiln::for_each(v, accumulating<element, decltype(total), Operation>{total, combine});
    return total;
}

KILN_CALLS_USER_CODE
template <class View, class Operation>
KILN_INLINE auto extreme_of(const View& v, const char* caller, Operation) {
    keeping_best<typename View::value_type, Operation> keeper;
    kiln::for_each(v, keeper);
    if (!keeper.has_one) {
        detail::fail("kiln::{}: the view must have an element, and {} has none", caller, v);
    }
    return keeper.best;
}

} // namespace detail

// The core has functions of these names. A list has no `T`, and Clang then dismisses these in one note.

/// `f(f(f(init, x0), x1), x2)`, in the type of `f(init, x0)`.
KILN_CALLS_USER_CODE
template <viewable V, class Init, class F, class T = detail::value_in<V>>
    requires detail::callable_takes_the_total_and_an_element<F, Init, T>
KILN_INLINE auto reduce(V&& v, Init init, F&& f) {
    auto total = static_cast<detail::accumulator_t<Init, F, T>>(KILN_MOVE(init));
    kiln::for_each(v, detail::accumulating<T, decltype(total), F>{total, f});
    return total;
}

/// 0 if no element exists. Like `plus`, it refuses a signed overflow.
template <viewable V, class T = detail::value_in<V>>
    requires detail::combines<T, decltype(plus)>
KILN_INLINE auto sum(V&& v) {
    return detail::fold_from(kiln::as_view(v), 0, plus);
}

/// 1 if no element exists.
template <viewable V, class T = detail::value_in<V>>
    requires detail::combines<T, decltype(multiplies)>
KILN_INLINE auto product(V&& v) {
    return detail::fold_from(kiln::as_view(v), 1, multiplies);
}

/// The sum of `a(c) * b(c)` over the coordinates that exist in both.
KILN_CALLS_USER_CODE
template <viewable A, viewable B>
    requires detail::callable<decltype(multiplies), const detail::value_in<A>&, const detail::value_in<B>&>
KILN_INLINE auto dot(A&& a, B&& b) {
    using adder = detail::adding_products<detail::value_in<A>, detail::value_in<B>>;
    adder products{static_cast<typename adder::total_type>(0)};
    kiln::for_each(a, b, products);
    return products.total;
}

/// The smallest element. A NaN wins. Refused if no element exists.
template <viewable V, class T = detail::value_in<V>>
    requires detail::combines<T, decltype(minimum)>
KILN_INLINE auto min_of(V&& v) {
    return detail::extreme_of(kiln::as_view(v), "min_of", minimum);
}

/// The largest element. A NaN wins. Refused if no element exists.
template <viewable V, class T = detail::value_in<V>>
    requires detail::combines<T, decltype(maximum)>
KILN_INLINE auto max_of(V&& v) {
    return detail::extreme_of(kiln::as_view(v), "max_of", maximum);
}

// The predicate defaults to the element's own truth, and is asked no more once the answer is known.

template <viewable V, class Predicate = detail::own_truth, class T = detail::value_in<V>>
    requires detail::predicate_gives_a_truth_for_an_element<Predicate, T>
KILN_INLINE bool any_of(V&& v, Predicate&& predicate = Predicate{}) {
    return detail::count_matches<true, 1>(kiln::as_view(v), predicate) > 0;
}

template <viewable V, class Predicate = detail::own_truth, class T = detail::value_in<V>>
    requires detail::predicate_gives_a_truth_for_an_element<Predicate, T>
KILN_INLINE bool all_of(V&& v, Predicate&& predicate = Predicate{}) {
    return detail::count_matches<false, 1>(kiln::as_view(v), predicate) == 0;
}

template <viewable V, class Predicate = detail::own_truth, class T = detail::value_in<V>>
    requires detail::predicate_gives_a_truth_for_an_element<Predicate, T>
KILN_INLINE bool none_of(V&& v, Predicate&& predicate = Predicate{}) {
    return !kiln::any_of(v, predicate);
}

template <viewable V, class Predicate = detail::own_truth, class T = detail::value_in<V>>
    requires detail::predicate_gives_a_truth_for_an_element<Predicate, T>
KILN_INLINE long_index_t count_if(V&& v, Predicate&& predicate = Predicate{}) {
    return detail::count_matches<true, detail::highest<long_index_t>>(kiln::as_view(v), predicate);
}

KILN_NAMES_ITS_RULE(reduce, callable_takes_the_total_and_an_element)
KILN_NAMES_ITS_RULE(any_of, predicate_gives_a_truth_for_an_element)
KILN_NAMES_ITS_RULE(all_of, predicate_gives_a_truth_for_an_element)
KILN_NAMES_ITS_RULE(none_of, predicate_gives_a_truth_for_an_element)
KILN_NAMES_ITS_RULE(count_if, predicate_gives_a_truth_for_an_element)

} // namespace kiln
