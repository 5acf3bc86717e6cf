// The step from a run-time value to a static one.
#pragma once

#include "kiln/loop/call_case.hpp"
#include "kiln/loop/position.hpp"
#include "kiln/loop/result.hpp"

namespace kiln {
namespace detail {

template <class Choices, class Key, bool CanBeFound>
struct choice_rule : rule {
    static_assert(CanBeFound, "kiln::dispatch: without otherwise(), the value must be one of the choices");
};

template <class Axis, class Key>
KILN_INLINE label_t<Key> label_on(const Key& key) {
    if constexpr (labels_itself<Key>) {
        return detail::label_of(key);
    } else {
        return detail::position_on<Axis, 1>(key);
    }
}

/// Lists only a few choices: each costs an instantiation.
template <class Axis, class Key>
KILN_INLINE auto refusal_on(const Key& key) {
    constexpr index_t size = choices_on<Axis>::size;
    if constexpr (size <= 16) {
        return refusal<Key, Axis>{"kiln::dispatch: the value {} is not one of the choices {}", key, {}};
    } else {
        return refusal<Key, index_t>{"kiln::dispatch: the value {} is not one of the {} choices", key, size};
    }
}

template <class Key, class Choices>
inline constexpr bool compares_with_a_choice = is_key_for<Key, axis_t<Choices>>;

} // namespace detail

/// `f(choice)` for the first of the static `choices` that equals `key`, else `otherwise()`, or else a
/// refusal. `dispatch(sequence<2, 4>{}, 4, f)` is `f(4_c)`. `f` is compiled for the choices that a `Key` can
/// equal.
KILN_CALLS_USER_CODE
template <class Choices, class Key, class F, detail::takes_no_arguments Otherwise = detail::no_otherwise>
    requires detail::is_list_of_known_values<Choices> && detail::compares_with_a_choice<Key, Choices> &&
             (bool{detail::accepts_every_choice<F, detail::axis_cases<detail::axis_t<Choices>, Key>>})
KILN_FUNCTION decltype(auto) dispatch(Choices, Key key, F&& f, [[maybe_unused]] Otherwise&& otherwise = {}) {
    using axis = detail::axis_t<Choices>;
    using cases = detail::axis_cases<axis, Key>;
    constexpr bool refuses = detail::same_as<Otherwise, detail::no_otherwise>;
    static_assert(detail::choice_rule<Choices, Key, (cases::table.count > 0 || !refuses)>{}.holds);
    using result = detail::dispatch_result_t<cases, F, Otherwise>;
    if constexpr (!detail::dispatch_result_rule<result>{}.holds) {
        return;
    } else if constexpr (refuses) {
        const auto refusal = detail::refusal_on<axis>(key);
        return detail::call_case<result, cases>(detail::label_on<axis>(key), f, refusal);
    } else {
        return detail::call_case<result, cases>(detail::label_on<axis>(key), f, otherwise);
    }
}

KILN_NAMES_ITS_RULE(dispatch, callable_accepts_every_choice)

} // namespace kiln
