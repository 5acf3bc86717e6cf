// One thread's share of a tile, in registers, which remembers its distribution.
#pragma once

#include "kiln/fragment/share.hpp"

namespace kiln {
namespace detail::exposed {

template <class Array, class T = typename Array::value_type,
          bool SharesRegisters = sizeof(T) < 4 && __is_trivially_constructible(T)>
struct held_in_registers {
    Array registers;
};

/// nvcc copies a class member by member. Without the words it would split each register at every copy.
template <class Array, class T>
struct held_in_registers<Array, T, true> {
    union {
        Array registers;
        uint32_t words[sizeof(Array) / 4];
    };
};

} // namespace detail::exposed

/// Like a built-in array it is uninitialised; `make_fragment` gives zeros.
template <class T, any_distribution D>
struct fragment : detail::held_in_registers<
                      tensor_array<T, decltype(kiln::row_major(detail::remove_cvref_t<D>::share_shape()))>> {
    using value_type = T;
    using distribution_type = detail::remove_cvref_t<D>;

    static KILN_INLINE distribution_type distribution() { return {}; }

    /// The share as a plain view, which lines up with `partition(v, distribution(), id)`.
    KILN_INLINE auto local() & { return this->registers.view(); }
    KILN_INLINE auto local() const& { return this->registers.view(); }
    void local() const&& = delete; // A view must not outlive its fragment.

    /// `decltype` of a distribution is often const.
    template <class Same>
        requires detail::same_as<detail::remove_cvref_t<Same>, distribution_type>
    KILN_INLINE operator fragment<T, Same>() const { // NOLINT(*-explicit-constructor)
        return {{.registers = this->registers}};
    }
};

namespace detail {

template <class T>
inline constexpr bool is_fragment = false;
template <class T, class D>
inline constexpr bool is_fragment<fragment<T, D>> = true;

/// `fragment(distribution(_32:_1, _32 threads))`.
template <class T, class D>
struct text<fragment<T, D>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const fragment<T, D>& f) {
        sink.put("fragment(");
        detail::write_text(sink, f.distribution());
        sink.put(")");
    }
};

} // namespace detail

/// A `fragment`. Blind to const and references.
template <class T>
concept any_fragment = detail::is_fragment<detail::remove_cvref_t<T>>;

template <class T, any_distribution D>
KILN_INLINE fragment<T, D> make_fragment(D) {
    return {{.registers = kiln::make_tensor_array<T>(kiln::row_major(D::share_shape()))}};
}

/// Each element is `x`.
template <class T, any_distribution D, class X>
    requires detail::constructible<T, const X&>
KILN_INLINE fragment<T, D> make_fragment(D d, X x) {
    auto result = kiln::make_fragment<T>(d);
    kiln::fill(result.local(), x);
    return result;
}

namespace detail {

template <class F>
using distribution_t = typename remove_cvref_t<F>::distribution_type;

template <class First, class Second>
struct same_distribution_rule : rule {
    static_assert(bool{same_as<First, Second>},
                  "kiln: the fragments must have the same distribution; store one, and "
                  "load it by the other's");
};

/// The first of the arguments' distributions that is not `D`, or else `D`.
template <class D, class... Arguments>
struct odd_distribution {
    using type = D;
};
template <class D, any_fragment F, class... Others>
struct odd_distribution<D, F, Others...> {
    using type = conditional_t<same_as<D, distribution_t<F>>, typename odd_distribution<D, Others...>::type,
                               distribution_t<F>>;
};

/// A fragment's view, or any other argument as it is. A temporary fragment can only be read.
template <class Argument>
KILN_INLINE decltype(auto) as_local(Argument&& argument) {
    if constexpr (!any_fragment<Argument>) {
        return KILN_FORWARD(argument);
    } else if constexpr (lvalue_reference<Argument>) {
        return argument.local();
    } else {
        return static_cast<const Argument&>(argument).local();
    }
}

template <class Argument>
using local_t = decltype(detail::as_local(detail::declval<Argument>()));

template <class... Arguments>
concept fragments_and_callable = (index_t{any_fragment<Arguments>} + ...) + 1 == sizeof...(Arguments) &&
                                 views_and_callable<each_element, local_t<Arguments>...>;

} // namespace detail

/// `for_each(fragments..., f)` calls `f` with their elements at each coordinate that this thread holds.
template <any_fragment First, class... Rest>
    requires detail::fragments_and_callable<First, Rest...>
KILN_INLINE void for_each(First&& first, Rest&&... rest) {
    using own = detail::distribution_t<First>;
    static_assert(
        detail::same_distribution_rule<own, typename detail::odd_distribution<own, Rest...>::type>{}.holds);
    kiln::for_each(detail::as_local(KILN_FORWARD(first)), detail::as_local(KILN_FORWARD(rest))...);
}

/// Converts as the `copy` of views does.
template <class From, class D, class To, class E>
    requires detail::constructible<To, const From&>
KILN_INLINE void copy(const fragment<From, D>& from, fragment<To, E>& to) {
    static_assert(
        detail::same_distribution_rule<detail::remove_cvref_t<D>, detail::remove_cvref_t<E>>{}.holds);
    kiln::copy(from.local(), to.local());
}

template <class T, class D, class X>
    requires detail::constructible<T, const X&>
KILN_INLINE void fill(fragment<T, D>& f, X x) {
    kiln::fill(f.local(), x);
}

KILN_NAMES_ITS_RULE(make_fragment, takes_any_distribution)
KILN_NAMES_ITS_RULE(copy, both_are_viewable_or_both_are_fragments)

} // namespace kiln
