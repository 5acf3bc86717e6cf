// A fixed number of packed elements.
#pragma once

#include "kiln/packed/range.hpp"

namespace kiln {
namespace detail {
namespace exposed {

/// Aligned to the largest power of two, up to 16, that divides its size, so that it moves in few accesses.
template <long_index_t Bytes>
struct packed_storage {
    static constexpr size_t alignment = Bytes % 16 == 0 ? 16 : Bytes & -Bytes;

    alignas(alignment) unsigned char storage[static_cast<size_t>(Bytes)] = {};

    KILN_FUNCTION unsigned char* bytes() { return storage; }
    KILN_FUNCTION const unsigned char* bytes() const { return storage; }
};

template <>
struct packed_storage<0> {
    // With a trivial constructor, nvcc's constant evaluation takes the array to be uninitialised.
    KILN_FUNCTION packed_storage() {} // NOLINT(modernize-use-equals-default)

    static KILN_FUNCTION unsigned char* bytes() { return nullptr; }
};

} // namespace exposed

/// The first entry of a brace list. Being a conversion itself, it keeps a lone number from becoming an array.
template <class T>
struct first_entry {
    T value;

    template <numeric Number>
    KILN_FUNCTION first_entry(const Number& x) // NOLINT(*-explicit-constructor)
        : value(detail::to_element<T>(x)) {}
};

} // namespace detail

/// `N` elements in exactly `packed_bytes<T>(N)` bytes, each `T{}` at first. Bits past the last element stay
/// 0.
template <packable T, index_t N>
struct KILN_EMPTY_BASES packed_array : detail::packed_interface<packed_array<T, N>, T, const T>,
                                       detail::packed_storage<packed_bytes<T>(N > 0 ? N : 0)> {
    static_assert(N >= 0, "kiln::packed_array: the length must not be negative");
    static_assert(detail::writable<T>, "kiln::packed_array: make the array const, not its element type");
    using size_type = index_t;

    KILN_FUNCTION packed_array() {
        if constexpr (detail::code_of(T{}) != 0) {
            fill(T{});
        }
    }

    /// The first elements, each as `static_cast<T>` gives it. The rest are `T{}`.
    template <detail::numeric... Numbers>
    KILN_FUNCTION packed_array(detail::first_entry<T> first, // NOLINT(*-explicit-constructor)
                               const Numbers&... rest)
        : packed_array() {
        static_assert(detail::is_at_most<1 + index_t{sizeof...(Numbers)}, N>,
                      "kiln::packed_array: the list must not be longer than the array");
        packed_pointer<T> next = data(); // NOLINT(misc-const-correctness): it moves if the list goes on
        detail::store_at<detail::private_byte>(next, first.value);
        KILN_IN_ORDER(detail::store_at<detail::private_byte>(++next, detail::to_element<T>(rest)));
    }

    static KILN_FUNCTION index_t size() { return N; }
    static KILN_FUNCTION index_t max_size() { return N; }
    static KILN_FUNCTION bool empty() { return N == 0; }
    static KILN_FUNCTION index_t size_bytes() { return static_cast<index_t>(kiln::packed_bytes<T>(N)); }

    KILN_FUNCTION packed_pointer<T> data() { return packed_pointer<T>(this->bytes()); }
    KILN_FUNCTION packed_pointer<const T> data() const { return packed_pointer<const T>(this->bytes()); }

    using detail::packed_interface<packed_array, T, const T>::operator[];

    template <static_integer Index>
    KILN_FUNCTION packed_reference<T> operator[](Index) & {
        static_assert(detail::index_rule<detail::integer_t<Index>::value, N>{}.holds);
        return data()[long_index_t{detail::integer_t<Index>::value}];
    }
    template <static_integer Index>
    KILN_FUNCTION T operator[](Index) const& {
        static_assert(detail::index_rule<detail::integer_t<Index>::value, N>{}.holds);
        return data()[long_index_t{detail::integer_t<Index>::value}];
    }

    template <detail::numeric Number>
    KILN_FUNCTION void fill(const Number& value) {
        detail::fill_packed<detail::private_byte>(data(), N, value);
    }

    KILN_FUNCTION void swap(packed_array& other) noexcept { detail::swap_values(*this, other); }
    friend KILN_FUNCTION void swap(packed_array& a, packed_array& b) noexcept { a.swap(b); }

    // Comparisons go by value, element by element, and the first that differs decides the order.
    friend KILN_FUNCTION bool operator==(const packed_array& a, const packed_array& b) {
        return a.mismatch(b) == N;
    }
    friend KILN_FUNCTION bool operator<(const packed_array& a, const packed_array& b) {
        const index_t i = a.mismatch(b);
        return i != N && a.data()[i] < b.data()[i];
    }
    friend KILN_FUNCTION bool operator>(const packed_array& a, const packed_array& b) { return b < a; }
    friend KILN_FUNCTION bool operator<=(const packed_array& a, const packed_array& b) {
        return a < b || a == b;
    }
    friend KILN_FUNCTION bool operator>=(const packed_array& a, const packed_array& b) { return b <= a; }

private:
    /// The position of the first unequal pair, or `N`. It has no early exit, so a kernel can unroll it.
    KILN_FUNCTION index_t mismatch(const packed_array& other) const {
        index_t position = N;
        for (index_t i = N - 1; i >= 0; --i) {
            position = data()[i] == other.data()[i] ? position : i;
        }
        return position;
    }
};

template <class T, index_t N>
struct detail::invariant<packed_array<T, N>> {
    template <class Check>
    static KILN_FUNCTION bool holds(const packed_array<T, N>& a, Check) {
        return a.end().bit_offset() == 0 || *a.end().bytes() >> a.end().bit_offset() == 0;
    }
};

template <packable T, detail::same_as<T>... Ts>
KILN_GUIDE packed_array(T, Ts...) -> packed_array<T, 1 + sizeof...(Ts)>;

} // namespace kiln
