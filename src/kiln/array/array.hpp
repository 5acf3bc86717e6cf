// The array type.
#pragma once

#include "kiln/array/reverse_iterator.hpp"

namespace kiln {
namespace detail {

struct array_kind;

/// `index`, which must be in range: a static one always, and any other if `checked`.
template <index_t Size, class Index>
KILN_INLINE long_index_t array_index(bool checked, Index index) {
    if constexpr (static_integer<Index>) {
        static_assert(index_rule<integer_t<Index>::value, Size>{}.holds);
    }
    const auto i = +detail::value_of(index);
    if (checked && detail::is_outside(i, Size)) {
        const char* const index_is_out_of_range = "kiln::array: index {} is out of range for size {}";
        detail::fail(index_is_out_of_range, i, Size);
    }
    return static_cast<long_index_t>(i);
}

} // namespace detail

/// `N` values of one type: an aggregate with the interface of `std::array`, whose sizes are `index_t`.
template <class T, index_t N>
struct array {
    static_assert(N > 0, "kiln::array: the length must not be negative");
    using outline = detail::container_outline<detail::array_kind, N>;
    using value_type = T;
    using size_type = index_t;
    using difference_type = detail::ptrdiff_t;
    using reference = T&;
    using const_reference = const T&;
    using pointer = T*;
    using const_pointer = const T*;
    using iterator = T*;
    using const_iterator = const T*;
    using reverse_iterator = detail::reverse_iterator<T*, detail::remove_const_t<T>>;
    using const_reverse_iterator = detail::reverse_iterator<const T*, detail::remove_const_t<T>>;

    T elements[static_cast<detail::size_t>(N > 0 ? N : 1)];

    static KILN_FUNCTION index_t size() { return N; }
    static KILN_FUNCTION index_t max_size() { return N; }
    static KILN_FUNCTION bool empty() { return false; }

    template <detail::integer_or_bool Index>
    KILN_INLINE T& operator[](Index i) {
        return elements[detail::array_index<N>(KILN_CHECKS_INDICES, i)];
    }
    template <detail::integer_or_bool Index>
    KILN_INLINE const T& operator[](Index i) const {
        return elements[detail::array_index<N>(KILN_CHECKS_INDICES, i)];
    }

    /// Always checked.
    template <detail::integer_or_bool Index>
    KILN_FUNCTION T& at(Index i) {
        return elements[detail::array_index<N>(true, detail::value_of(i))];
    }
    template <detail::integer_or_bool Index>
    KILN_FUNCTION const T& at(Index i) const {
        return elements[detail::array_index<N>(true, detail::value_of(i))];
    }

    KILN_FUNCTION T& front() { return elements[0]; }
    KILN_FUNCTION const T& front() const { return elements[0]; }
    KILN_FUNCTION T& back() { return elements[N - 1]; }
    KILN_FUNCTION const T& back() const { return elements[N - 1]; }
    KILN_FUNCTION T* data() { return elements; }
    KILN_FUNCTION const T* data() const { return elements; }

    KILN_FUNCTION T* begin() { return elements; }
    KILN_FUNCTION const T* begin() const { return elements; }
    KILN_FUNCTION const T* cbegin() const { return elements; }
    KILN_FUNCTION T* end() { return elements + N; }
    KILN_FUNCTION const T* end() const { return elements + N; }
    KILN_FUNCTION const T* cend() const { return elements + N; }
    KILN_FUNCTION reverse_iterator rbegin() { return {end()}; }
    KILN_FUNCTION const_reverse_iterator rbegin() const { return {end()}; }
    KILN_FUNCTION const_reverse_iterator crbegin() const { return {end()}; }
    KILN_FUNCTION reverse_iterator rend() { return {begin()}; }
    KILN_FUNCTION const_reverse_iterator rend() const { return {begin()}; }
    KILN_FUNCTION const_reverse_iterator crend() const { return {begin()}; }

    KILN_CALLS_USER_CODE
    KILN_FUNCTION void fill(const T& value) {
        for (T& element : elements) {
            element = value;
        }
    }

    KILN_FUNCTION void swap(array& other) { // NOLINT(*-noexcept-swap): as T's moves are
        for (index_t i = 0; i < N; ++i) {
            detail::swap_values(elements[i], other.elements[i]);
        }
    }
};

/// An empty class. Every index is refused.
template <class T>
struct array<T, 0> {
    using outline = detail::container_outline<detail::array_kind, 0>;
    using value_type = T;
    using size_type = index_t;
    using difference_type = detail::ptrdiff_t;
    using reference = T&;
    using const_reference = const T&;
    using pointer = T*;
    using const_pointer = const T*;
    using iterator = T*;
    using const_iterator = const T*;
    using reverse_iterator = detail::reverse_iterator<T*, detail::remove_const_t<T>>;
    using const_reverse_iterator = detail::reverse_iterator<const T*, detail::remove_const_t<T>>;

    static KILN_FUNCTION index_t size() { return 0; }
    static KILN_FUNCTION index_t max_size() { return 0; }
    static KILN_FUNCTION bool empty() { return true; }

    template <detail::integer_or_bool Index>
    KILN_INLINE T& operator[](Index i) const {
        return data()[detail::array_index<0>(true, i)];
    }
    template <detail::integer_or_bool Index>
    KILN_FUNCTION T& at(Index i) const {
        return (*this)[detail::value_of(i)];
    }
    KILN_FUNCTION T& front() const { return at(0); }
    KILN_FUNCTION T& back() const { return at(0); }
    KILN_FUNCTION T* data() const { return nullptr; }

    KILN_FUNCTION T* begin() const { return nullptr; }
    KILN_FUNCTION const T* cbegin() const { return nullptr; }
    KILN_FUNCTION T* end() const { return nullptr; }
    KILN_FUNCTION const T* cend() const { return nullptr; }
    KILN_FUNCTION reverse_iterator rbegin() const { return {}; }
    KILN_FUNCTION const_reverse_iterator crbegin() const { return {}; }
    KILN_FUNCTION reverse_iterator rend() const { return {}; }
    KILN_FUNCTION const_reverse_iterator crend() const { return {}; }

    KILN_FUNCTION void fill(const T&) {}
    KILN_FUNCTION void swap(array&) noexcept {}
};

template <class T, detail::same_as<T>... Ts>
KILN_GUIDE array(T, Ts...) -> array<T, 1 + sizeof...(Ts)>;

/// A coordinate.
template <index_t N>
using multi_index = array<index_t, N>;

} // namespace kiln

template <class T, kiln::index_t N>
struct std::tuple_size<kiln::array<T, N>> {
    static constexpr kiln::detail::size_t value = N;
};

template <kiln::detail::size_t Index, class T, kiln::index_t N>
struct std::tuple_element<Index, kiln::array<T, N>> {
    using type = T;
};
