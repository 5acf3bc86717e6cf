// Types as values. A shape, coordinate or layout type is described once, as a tree that plain constexpr
// functions can walk, so that no algorithm has to recurse over templates.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#include "kiln/known.hpp"
#include "kiln/reduce.hpp"
#endif

namespace kiln {

template <class Shape, class Stride>
struct layout;

namespace detail {

enum class form_kind : unsigned char { other, known, run_time, tuple, layout };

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
    bool has_layout = false;
    bool has_other = false;
};

KILN_FUNCTION form compound_form(form_kind kind, const form* parts, index_t count) {
    form result{kind, count, parts};
    result.has_layout = kind == form_kind::layout;
    for (const form* part = parts; part != parts + count; ++part) {
        result.integers += part->integers;
        result.run_time_integers += part->run_time_integers;
        result.has_64_bit_run_time |= part->has_64_bit_run_time;
        result.has_layout |= part->has_layout;
        result.has_other |= part->has_other;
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

KILN_FUNCTION form integer_form(bool is_integer, form_kind kind, long_index_t value, bool is_64_bit) {
    const bool is_run_time = kind == form_kind::run_time;
    return is_integer ? form{kind, value, nullptr, 1, is_run_time ? 1 : 0, is_64_bit}
                      : form{.has_other = true};
}

template <class T>
inline constexpr form form_of =
    detail::integer_form(is_builtin_integer<T>, form_kind::run_time, 0,
                         sizeof(conditional_t<is_builtin_integer<T>, T, char>) == 8);

template <class... Ts>
inline constexpr form forms_of[] = {form_of<Ts>..., form{}};

template <auto V>
inline constexpr form form_of<constant<V>> =
    detail::integer_form(is_builtin_integer<decltype(V)>, form_kind::known, detail::to_long_index(V), false);

template <class... Ts>
inline constexpr form form_of<tuple<Ts...>> =
    detail::compound_form(form_kind::tuple, forms_of<remove_cvref_t<Ts>...>, index_t{sizeof...(Ts)});

template <index_t... Values>
inline constexpr form form_of<sequence<Values...>> = form_of<tuple<number<Values>...>>;

template <class Shape, class Stride>
inline constexpr form form_of<layout<Shape, Stride>> =
    detail::compound_form(form_kind::layout, forms_of<Shape, Stride>, 2);

/// The nested tuple that a shape is: sequences and arrays become tuples, and references values.
template <class T>
struct canonical {
    using type = T;
};
template <class T>
using canonical_t = typename canonical<T>::type;

template <class... Ts>
struct canonical<tuple<Ts...>> {
    using type = tuple<canonical_t<remove_cvref_t<Ts>>...>;
};
template <index_t... Values>
struct canonical<sequence<Values...>> {
    using type = tuple<number<Values>...>;
};

template <class T, class Positions>
struct repeated;
template <class T, index_t... Is>
struct repeated<T, sequence<Is...>> {
    using type = tuple<conditional_t<Is >= 0, T, void>...>;
};
template <class T, index_t N>
struct canonical<array<T, N>> : repeated<canonical_t<remove_const_t<T>>, make_index_sequence<N>> {};

template <class T, index_t N>
inline constexpr form form_of<array<T, N>> = form_of<canonical_t<array<T, N>>>;

/// An integer counts as a tuple of one.
KILN_FUNCTION index_t rank_of(const form& f) {
    return f.kind == form_kind::tuple ? static_cast<index_t>(f.value) : 1;
}
KILN_FUNCTION const form& part_of(const form& f, index_t i) {
    return f.kind == form_kind::tuple ? f.parts[i]
                                      : f; // NOLINT(*-const-ref-from-parameter): forms are static
}

KILN_FUNCTION bool congruent(const form& a, const form& b) {
    if (a.kind != form_kind::tuple || b.kind != form_kind::tuple) {
        return a.kind != form_kind::tuple && b.kind != form_kind::tuple;
    }
    bool all = a.value == b.value;
    for (index_t i = 0; all && i < a.value; ++i) {
        all = detail::congruent(a.parts[i], b.parts[i]);
    }
    return all;
}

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

/// An integer, or a sequence, tuple or array of integer tuples: a shape, a stride or a coordinate.
template <class T>
concept integer_tuple = !detail::form_of<detail::remove_cvref_t<T>>.has_other &&
                        !detail::form_of<detail::remove_cvref_t<T>>.has_layout;

} // namespace kiln
