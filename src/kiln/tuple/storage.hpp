// How a tuple holds its elements: one base class each. Every leaf has a `value`, so an algorithm that expands
// over the bases reads them with no call, and so with no instantiation.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/sequence.hpp"
#endif

KILN_BEGIN_HOLDS_USER_TYPES

namespace kiln::detail {
namespace exposed {

/// Element `Index`. Its aliases are what reading it gives: `plain` for a constant's value in place of the
/// constant, and the others for each way of passing the tuple.
template <index_t Index, class T, class Owner>
struct leaf { // NOLINT(bugprone-crtp-*): Owner is only a tag
    using type = T;
    using plain = const T&;
    using from_lvalue = T&;
    using from_const = const T&;
    using from_rvalue = T&&;

    T value;

    static KILN_INLINE T& read(leaf& self, index_t) { return self.value; }
    static KILN_INLINE const T& read(const leaf& self, index_t) { return self.value; }
    static KILN_INLINE T&& read(leaf&& self, index_t) { return static_cast<T&&>(self.value); }
};

/// A static element takes no room, and is read by value. Two empty objects of one type may not share an
/// address, so `Owner` sets this leaf apart from those inside the tuple's other elements.
template <index_t Index, class T, class Owner>
    requires is_stateless<T>
struct leaf<Index, T, Owner> {
    using type = T;
    using plain = unwrapped_t<T>;
    using from_lvalue = remove_const_t<T>;
    using from_const = from_lvalue;
    using from_rvalue = from_lvalue;

    static constexpr T value{};

    leaf() = default;
    KILN_NO_CODE leaf(const T&) {} // NOLINT(*-explicit-constructor)

    static KILN_INLINE from_const read(const leaf&, index_t) { return from_const(); }
};

/// Assignment writes through a reference.
template <index_t Index, any_reference T, class Owner>
struct leaf<Index, T, Owner> {
    using type = T;
    using plain = T&;
    using from_lvalue = T&;
    using from_const = T&;
    using from_rvalue = T;

    T value;

    KILN_FUNCTION leaf(T target) : value(static_cast<T>(target)) {} // NOLINT(*-explicit-constructor)
    leaf(const leaf&) = default;
    leaf(leaf&&) = default;
    ~leaf() = default;

    KILN_CALLS_USER_CODE
    KILN_INLINE leaf&
    operator=(const leaf& other) // NOLINT(*-self-assignment,*-equals-default): writes through
        requires assignable<T&, T&>
    {
        value = other.value;
        return *this;
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE leaf& operator=(leaf&& other) // NOLINT(*-noexcept-move-*): likewise
        requires assignable<T&, T>
    {
        value = static_cast<T>(other.value);
        return *this;
    }

    static KILN_INLINE T& read(const leaf& self, index_t) { return self.value; }
    static KILN_INLINE T read(leaf&& self, index_t) { return static_cast<T>(self.value); }
};

/// The base of a tuple. An algorithm that takes one deduces the elements and their places at once.
template <class Owner, class... Leaves>
struct KILN_EMPTY_BASES leaves : Leaves... {}; // NOLINT(bugprone-crtp-*): as for a leaf

/// The base of what is stored as a tuple is, but is none.
template <class Owner, class... Leaves>
struct KILN_EMPTY_BASES fields : Leaves... {};

} // namespace exposed

/// `passed_as<C>::of<Leaf>` is what reading a leaf gives when the tuple is passed as `C&&`.
template <class C>
struct passed_as {
    template <class Leaf>
    using of = typename Leaf::from_rvalue;
};
template <class C>
struct passed_as<C&> {
    template <class Leaf>
    using of = typename Leaf::from_lvalue;
};
template <class C>
struct passed_as<const C&> {
    template <class Leaf>
    using of = typename Leaf::from_const;
};
template <class C>
struct passed_as<const C> : passed_as<const C&> {};

template <index_t Index, class T, class Owner>
KILN_HOST_DEVICE leaf<Index, T, Owner>* find_leaf(const leaf<Index, T, Owner>*);

/// The base of `Storage` that holds element `Index`.
template <index_t Index, class Storage>
using leaf_at = remove_reference_t<decltype(*detail::find_leaf<Index>(
    static_cast<remove_reference_t<Storage>*>(nullptr)))>;

template <class Positions>
struct numbered;
template <index_t... Is>
struct numbered<sequence<Is...>> {
    template <template <class, class...> class Base, class Owner, class... Ts>
    using storage = Base<Owner, leaf<Is, Ts, Owner>...>;
};

inline constexpr index_t max_tuple_length = 256;

template <long_index_t Length>
struct tuple_length_rule : rule {
    static_assert(Length >= 0, "kiln::tuple: the length must not be negative");
    static_assert(bool{Length <= max_tuple_length}, "kiln::tuple: the limit is 256 elements");
    using positions = make_index_sequence<(Length >= 0 && Length <= max_tuple_length ? Length : 0)>;
};

template <class T>
inline constexpr bool is_stored_class = (__is_class(T) || __is_union(T)) && !is_stateless<T>;

/// An aggregate of `Ts`. Only a stored class can hide another leaf. Without one the leaves need no owner, and
/// tuples share them.
template <template <class, class...> class Base, class Owner, class... Ts>
using storage_for =
    typename numbered<typename tuple_length_rule<index_t{sizeof...(Ts)}>::positions>::template storage<
        Base, conditional_t<(is_stored_class<Ts> || ...), Owner, void>, Ts...>;

} // namespace kiln::detail

KILN_END_HOLDS_USER_TYPES
