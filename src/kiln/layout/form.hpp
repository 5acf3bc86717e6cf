// Types as values. A shape, coordinate or layout type is described once, as a tree that plain constexpr
// functions can walk, so that no algorithm has to recurse over templates.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#include "kiln/known.hpp"
#include "kiln/reduce.hpp"
#endif

namespace kiln {
namespace detail {

inline constexpr index_t max_leaves = 32;

enum class form_kind : unsigned char { known, run_time, tuple, layout, other };

struct form {
    form_kind kind = form_kind::other;
    /// A known integer's value, or the number of parts.
    long_index_t value = 0;
    /// A tuple's elements, or a layout's shape and stride.
    const form* parts = nullptr;

    // Totals over the whole tree.
    index_t integers = 0;
    index_t run_time_integers = 0;
    bool has_64_bit_run_time = false;
    bool has_only_integers = true;
    /// Something that is no integer, tuple or strided layout: a swizzle, for one.
    bool has_other = false;
    /// Whether it is spelt with `kiln::tuple`s, constants and built-in integers alone, as a layout keeps it.
    bool is_canonical = true;
    /// Whether an integer needs 64 bits, or a layout has them for its offsets.
    bool needs_64_bits = false;

    /// For templates. At each instantiation Clang would weigh hundreds of built-in candidates for an `==` of
    /// enumerators, which takes ten times as long as a call.
    KILN_FUNCTION bool is(form_kind other) const { return kind == other; }
    KILN_FUNCTION bool is_integer() const { return kind <= form_kind::run_time; }
};

KILN_FUNCTION form compound_form(form_kind kind, const form* parts, index_t count) {
    form result{kind, count, parts, 0, 0, false, kind == form_kind::tuple};
    for (index_t i = 0; i < count; ++i) {
        const form& part = parts[i];
        result.integers += part.integers;
        result.needs_64_bits |= part.needs_64_bits;
        result.is_canonical &= part.is_canonical;
        if (part.kind != form_kind::known) {
            result.run_time_integers += part.run_time_integers;
            result.has_64_bit_run_time |= part.has_64_bit_run_time;
            result.has_only_integers &= part.has_only_integers;
            result.has_other |= part.has_other;
        }
    }
    return result;
}

/// An unsigned value beyond `long_index_t` becomes the highest, which no layout has room for.
template <class T>
KILN_INLINE long_index_t to_long_index(T x) {
    if constexpr (sizeof(T) == 8 && !is_signed<T>) {
        return x > T{highest<long_index_t>} ? highest<long_index_t> : static_cast<long_index_t>(x);
    } else {
        return static_cast<long_index_t>(x);
    }
}

template <class T>
KILN_FUNCTION form form_of_other_spelling();

template <class T>
inline constexpr form form_of = detail::form_of_other_spelling<T>();

KILN_FUNCTION form known_form(long_index_t value) {
    return {.kind = form_kind::known,
            .value = value,
            .integers = 1,
            .needs_64_bits = value != static_cast<index_t>(value)};
}

template <auto V>
    requires is_builtin_integer<remove_const_t<decltype(V)>>
inline constexpr form form_of<constant<V>> = detail::known_form(detail::to_long_index(V));

template <class... Ts>
inline constexpr form forms_of[] = {form_of<Ts>..., form{}}; // NOLINT(*-slicing): a layout's has more

template <class... Ts>
inline constexpr form form_of<tuple<Ts...>> =
    detail::compound_form(form_kind::tuple, forms_of<Ts...>, sizeof...(Ts));

// NOLINTBEGIN(modernize-type-traits): run-time compilers have only the classes
template <class T, size_t Position>
using tuple_element_t = remove_cvref_t<typename std::tuple_element<Position, T>::type>;

/// A sequence, an array, or whatever else has structured bindings by `get`, such as `std::pair`.
template <class T>
concept tuple_like = requires { std::tuple_size<native_t<T>>::value; };

template <class T>
struct respelling;

template <bool IsCanonical>
struct respelling_unless {
    template <class T>
    using type = T;
};
template <>
struct respelling_unless<false> {
    template <class T>
    using type = typename respelling<remove_cvref_t<T>>::type;
};

/// The same integers, nested alike, in the canonical spelling.
template <class T>
using canonical_t = typename respelling_unless<form_of<T>.is_canonical>::template type<T>;

template <class T, class Positions = make_index_sequence<std::tuple_size<T>::value>>
struct respelt_elements;
template <class T, index_t... Is>
struct respelt_elements<T, sequence<Is...>> {
    using type = tuple<canonical_t<tuple_element_t<T, size_t{Is}>>...>;
};

// NOLINTEND(modernize-type-traits)

template <integer T>
struct respelling<T> {
    using type = integer_t<T>;
};
template <class T>
    requires(!integer<T> && tuple_like<T>)
struct respelling<T> : respelt_elements<native_t<T>> {};

KILN_FUNCTION form respelt(const form& canonical) {
    form result = canonical;
    result.is_canonical = false;
    return result;
}

template <class T>
KILN_FUNCTION form form_of_other_spelling() {
    if constexpr (is_builtin_integer<T>) {
        constexpr bool is_wide = sizeof(T) == 8;
        return {.kind = form_kind::run_time,
                .integers = 1,
                .run_time_integers = 1,
                .has_64_bit_run_time = is_wide,
                .needs_64_bits = is_wide};
    } else if constexpr (!same_as<T, remove_cvref_t<T>>) {
        return detail::respelt(form_of<remove_cvref_t<T>>);
    } else if constexpr (integer<T> || tuple_like<T>) {
        return detail::respelt(form_of<typename respelling<T>::type>);
    } else {
        return {.has_only_integers = false, .has_other = true};
    }
}

/// An integer counts as a tuple of one.
KILN_FUNCTION index_t rank_of(const form& f) {
    return f.kind == form_kind::tuple ? static_cast<index_t>(f.value) : 1;
}
KILN_FUNCTION const form& part_of(const form& f, index_t i) {
    return f.kind == form_kind::tuple ? f.parts[i]
                                      : f; // NOLINT(*-const-ref-from-parameter): forms are static
}

/// An integer, or a flat tuple of them.
KILN_FUNCTION bool is_flat(const form& f) {
    bool all = true;
    for (index_t i = 0; i < detail::rank_of(f); ++i) {
        all = all && detail::part_of(f, i).kind != form_kind::tuple;
    }
    return all;
}

/// How many integers a flat `T` has; -1 if it is nested.
template <class T>
inline constexpr index_t flat_length = detail::is_flat(form_of<T>) ? detail::rank_of(form_of<T>) : -1;

/// Whether each tuple of `guide` meets as many modes of `shape` or, if `may_be_shorter`, no fewer.
KILN_FUNCTION bool guides(const form& guide, const form& shape, bool may_be_shorter) {
    if (guide.kind != form_kind::tuple) {
        return true;
    }
    bool all = may_be_shorter ? guide.value <= detail::rank_of(shape) : guide.value == detail::rank_of(shape);
    for (index_t i = 0; all && i < guide.value; ++i) {
        all = detail::guides(guide.parts[i], detail::part_of(shape, i), may_be_shorter);
    }
    return all;
}

} // namespace detail

/// An integer, or a tuple of integer tuples: a shape, a stride or a coordinate. A sequence, an array and any
/// other type with the tuple protocol count as tuples. Blind to const and references, as the next two are.
template <class T>
concept integer_tuple = detail::form_of<detail::remove_cvref_t<T>>.has_only_integers;

/// A layout, swizzled or not.
template <class T>
concept any_layout = detail::form_of<detail::remove_cvref_t<T>>.is(detail::form_kind::layout);

/// A `layout`, not swizzled.
template <class T>
concept strided_layout = any_layout<T> && !detail::form_of<detail::remove_cvref_t<T>>.has_other;

template <integer_tuple Shape, integer_tuple Stride>
struct layout;

template <index_t Bits, index_t Base, index_t Shift>
struct swizzle;

namespace detail {

template <class T>
inline constexpr bool is_swizzle = false;
template <index_t Bits, index_t Base, index_t Shift>
inline constexpr bool is_swizzle<swizzle<Bits, Base, Shift>> = true;

} // namespace detail

/// A `swizzle`.
template <class T>
concept any_swizzle = detail::is_swizzle<detail::remove_cvref_t<T>>;

template <any_swizzle Swizzle, strided_layout Layout, integer Origin = number<0>>
struct swizzled_layout;

namespace detail {

template <class T>
concept swizzled = any_layout<T> && !strided_layout<T>;

} // namespace detail

} // namespace kiln
