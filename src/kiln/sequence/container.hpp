// What sequence, tuple and array have in common, so that each algorithm is written once for all three.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/constant.hpp"
#endif

namespace kiln {

template <index_t... Values>
struct sequence;

namespace detail {

/// A container declares `using outline = container_outline<its kind, its length>`. The kind is a class with
///  - `reader<Index, C>`, whose `read(c, Index)` gives that element and whose `type` is its declared type;
///  - `parts<C>`, an empty argument from which a pack that spans the elements can be deduced;
///  - `elements<C>`, a `type_list` of what reading each element gives, and `arguments<C>`, of what a callable
///    is given where its results make a container. One type may stand for all;
///  - `select`, `splice`, `concat` and `transform`, which build containers of the kind.
/// Searching, sorting and the like each have a class template, which each kind specialises.
template <class Kind, index_t Length>
struct container_outline {
    using kind = Kind;
    static constexpr index_t length = Length;
};

struct binding_names;

/// The base of each kind. An `inplace_vector`'s has no other, and its outline's length is its capacity.
struct list_kind {};

/// The base of each kind whose length is static.
struct container_kind : list_kind {
    using bindings = binding_names;
};

/// The type of kiln's that a `C` passes as.
template <class C>
struct native {
    using type = C;
};

// Every call asks for these, and pays for each alias that it goes through. So they are spelled out.

template <class C>
using native_t = typename native<remove_cvref_t<C>>::type;

template <class C>
using outline_of = typename native<remove_cvref_t<C>>::type::outline;

template <class C>
using kind_of = typename native<remove_cvref_t<C>>::type::outline::kind;

template <class C>
inline constexpr index_t length_of = outline_of<C>::length;

template <index_t Index, class C>
using reader = typename kind_of<C>::template reader<Index, C>;

template <class C>
using parts_of = typename kind_of<C>::template parts<C>;

template <class C>
using elements_of = typename kind_of<C>::template elements<C>;

template <class C>
using arguments_of = typename kind_of<C>::template arguments<C>;

template <class C>
using const_arguments_of = typename kind_of<C>::template arguments<const remove_cvref_t<C>&>;

template <index_t Index, class C>
using element_t = typename reader<Index, C>::type;

/// What reading an element gives.
template <index_t Index, class C>
using argument_t = decltype(reader<Index, C>::read(detail::declval<C>(), Index));

/// The kind of a result made from several containers. Kinds declare `operator|`: like with like stays, and
/// any mix is a tuple.
template <class... Cs>
using common_kind = decltype((... | kind_of<Cs>{}));

/// The arguments that `C` gives when it is read side by side with `Other`.
template <class C, class Other>
using arguments_beside = typename common_kind<C, Other>::template arguments<C>;

/// Whether `F` gives a value for each pair of elements. Unequal lengths are for a rule to refuse, in words.
template <class F, class A, class B>
concept callable_gives_a_value_for_each_pair =
    requires { typename common_kind<A, B>; } &&
    (length_of<A> != length_of<B> ||
     callable_gives_a_value_for_each<F, arguments_beside<A, B>, arguments_beside<B, A>>);

template <class Elements>
inline constexpr bool are_integers = false;
template <class... Ts>
inline constexpr bool are_integers<type_list<Ts...>> = (integer<Ts> && ...);

template <class C>
concept of_integers = are_integers<arguments_of<C>>;

template <index_t... Lengths>
struct same_length_rule;
template <index_t First, index_t... Rest>
struct same_length_rule<First, Rest...> : rule {
    static_assert(((First == Rest) && ...), "kiln: the containers must have the same length");
};

template <index_t Length>
struct not_empty_rule : rule {
    static_assert(Length > 0, "kiln: the container must not be empty");
};

template <long_index_t Index, index_t Size>
struct index_rule : rule {
    static_assert(0 <= Index && Index < Size, "kiln: the index must be at least 0 and less than the size");
};

template <class T>
struct static_value_rule : rule {
    static_assert(bool{static_integer<T>},
                  "kiln: a static integer is needed here, such as 2_c or number<2>{}");
};

} // namespace detail

/// A sequence, tuple or array. Blind to const and references.
template <class C>
concept container = __is_base_of(detail::container_kind, detail::kind_of<C>);

/// A container or an `inplace_vector`. Blind to const and references.
template <class C>
concept any_list = __is_base_of(detail::list_kind, detail::kind_of<C>);

namespace detail {

/// A last template parameter for a name that spaces or views share. When a call on one of those fails, Clang
/// then dismisses this overload in one note instead of three.
template <any_list C>
using must_be_a_list = void;

} // namespace detail

} // namespace kiln
