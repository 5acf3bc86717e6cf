// How a tuple holds its elements: one base class each, found by deduction.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/sequence.hpp"
#endif

namespace kiln::detail {

/// Element `I`, static: it has no member, and is made afresh when read. Two empty objects of one type may
/// not share an address, so `Owner` sets this leaf apart from those inside the tuple's other elements.
template <index_t I, class T, class Owner>
struct leaf {
    using type = T;

    leaf() = default;
    KILN_FUNCTION leaf(const T&) {} // NOLINT(*-explicit-constructor)

    static KILN_FUNCTION remove_const_t<T> read(const leaf&, index_t) { return {}; }
};

/// Element `I`, stored.
template <index_t I, class T>
struct leaf<I, T, void> {
    using type = T;

    T value;

    static KILN_FUNCTION T& read(leaf& self, index_t) { return self.value; }
    static KILN_FUNCTION const T& read(const leaf& self, index_t) { return self.value; }
    static KILN_FUNCTION T&& read(leaf&& self, index_t) { return static_cast<T&&>(self.value); }
};

struct by_reference;

/// Element `I`, a reference. Assignment writes through it.
template <index_t I, class T>
struct leaf<I, T, by_reference> {
    using type = T;

    T value;

    KILN_FUNCTION leaf(T target) : value(static_cast<T>(target)) {} // NOLINT(*-explicit-constructor)
    leaf(const leaf&) = default;
    leaf(leaf&&) = default;
    ~leaf() = default;

    KILN_CALLS_USER_CODE
    KILN_FUNCTION leaf& operator=(const leaf& other) // NOLINT(*-self-assignment): the target's affair
        requires assignable<T&, T&>
    {
        value = other.value;
        return *this;
    }

    KILN_CALLS_USER_CODE
    KILN_FUNCTION leaf& operator=(leaf&& other) // NOLINT(*-noexcept-move-*): likewise
        requires assignable<T&, T>
    {
        value = static_cast<T>(other.value);
        return *this;
    }

    static KILN_FUNCTION T& read(const leaf& self, index_t) { return self.value; }
    static KILN_FUNCTION T read(leaf&& self, index_t) { return static_cast<T>(self.value); }
};

/// The leaf for a `T`. Where `Owner` is `unowned`, all tuples share it, and it is instantiated once.
template <index_t I, class T, class Owner>
using leaf_for = leaf<
    I, T,
    conditional_t<stateless<T>, Owner, conditional_t<same_as<T, remove_reference_t<T>>, void, by_reference>>>;

struct unowned;

template <index_t I, class T, class Tag>
KILN_HOST_DEVICE leaf<I, T, Tag>* find_leaf(const leaf<I, T, Tag>*);

/// The base of `Storage` that holds element `I`.
template <index_t I, class Storage>
using leaf_at =
    remove_reference_t<decltype(*detail::find_leaf<I>(static_cast<remove_reference_t<Storage>*>(nullptr)))>;

template <class... Leaves>
struct leaves : Leaves... {};

template <class Positions>
struct numbered;
template <index_t... Is>
struct numbered<sequence<Is...>> {
    template <class Owner, class... Ts>
    using storage = leaves<leaf_for<Is, Ts, Owner>...>;
};

template <long_index_t Length>
struct tuple_length_rule : rule {
    static_assert(Length >= 0, "kiln::tuple: the length must not be negative");
    static_assert(Length <= 256, "kiln::tuple: the limit is 256 elements");
    using positions = make_index_sequence<(Length >= 0 && Length <= 256 ? Length : 0)>;
};

/// An aggregate of `Ts` in which static ones take no room. Only a stored class can hide another leaf.
template <class Owner, class... Ts>
using storage_for =
    typename numbered<typename tuple_length_rule<index_t{sizeof...(Ts)}>::positions>::template storage<
        conditional_t<((!__is_empty(Ts) && (__is_class(Ts) || __is_union(Ts))) || ...), Owner, unowned>,
        Ts...>;

} // namespace kiln::detail
