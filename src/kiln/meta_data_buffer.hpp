// Values of any types as one string of bytes, for a template argument, a kernel's argument or a file.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/constant.hpp"
#include "kiln/sequence.hpp"
#include "kiln/tuple.hpp"
#include "kiln/array.hpp"
#endif

namespace kiln {
namespace detail {

template <class T>
concept trivially_copyable = same_as<T, remove_reference_t<T>> && __is_trivially_copyable(T);

/// A function cannot return a built-in array.
template <class T>
concept returnable_bytes = trivially_copyable<T> && converts_to<T, T>;

/// A position that can be advanced through any buffer.
template <class T>
concept cursor = builtin_integer<T> && sizeof(T) >= sizeof(index_t);

template <class T>
concept raw_byte = sizeof(T) == 1 && (builtin_integer<T> || __is_enum(T));

template <class T>
inline constexpr size_t stored_size = __is_empty(T) ? 0 : sizeof(T);
template <class T, size_t N>
inline constexpr size_t stored_size<T[N]> = N * stored_size<T>;

template <class T>
struct bytes_of {
    unsigned char values[sizeof(T)];
};

/// Whether every byte passes through a `T`. An address or a union makes this no constant expression, and so
/// does padding, except on nvcc, which gives it as zero.
template <class T>
KILN_FUNCTION bool keeps_every_byte() {
    bytes_of<T> ones{};
    for (unsigned char& byte : ones.values) {
        byte = 1;
    }
    const auto after = __builtin_bit_cast(bytes_of<T>, __builtin_bit_cast(T, ones));
    bool all = true;
    for (const unsigned char byte : after.values) {
        all = all && byte == 1;
    }
    return all;
}

template <class T>
concept has_constant_bytes = bool_constant<detail::keeps_every_byte<T>()>::value;

template <class T>
KILN_FUNCTION void refuse_in_constant_evaluation() {
    if (__builtin_is_constant_evaluated()) {
        detail::fail("kiln::meta_data_buffer: pointers, unions and padding are for run time only");
    }
}

template <long_index_t Size, index_t Capacity>
struct buffer_room_rule : rule {
    static_assert(Size <= Capacity, "kiln::meta_data_buffer: the values must fit in the capacity");
};

} // namespace detail

/// The bytes that values of these types take in a buffer: the sum of their sizes, an empty type's being 0.
template <detail::trivially_copyable... Ts>
inline constexpr index_t meta_data_size{(detail::size_t{0} + ... + detail::stored_size<Ts>)};

/// The bytes of trivially copyable values, back to back, unaligned and untagged.
template <index_t Bytes>
struct meta_data_buffer {
    static_assert(Bytes >= 0, "kiln::meta_data_buffer: the capacity must not be negative");

    // Public only so that a buffer can be a template argument. Those compare byte by byte, so every byte from
    // `used` on is kept zero.
    unsigned char bytes[static_cast<detail::size_t>(Bytes > 0 ? Bytes : 1)]{};
    index_t used = 0;

    meta_data_buffer() = default;

    template <detail::trivially_copyable... Ts>
    explicit KILN_FUNCTION meta_data_buffer(const Ts&... values) {
        static_assert(detail::buffer_room_rule<meta_data_size<Ts...>, Bytes>{}.holds);
        (write(values), ...);
    }

    /// The buffer whose `data()` and `size()` were these.
    template <detail::raw_byte Byte, integer Count>
    static KILN_FUNCTION meta_data_buffer from_bytes(const Byte* stored, Count count) {
        const detail::value_t<Count> length = count;
        if (detail::is_negative(length) || detail::less_value(Bytes, length)) {
            detail::fail(
                "kiln::meta_data_buffer::from_bytes: the count {} must lie between 0 and the capacity {}",
                length, Bytes);
        }
        meta_data_buffer result;
        result.copy_in(stored, static_cast<index_t>(length));
        return result;
    }

    KILN_FUNCTION index_t size() const { return used; }
    static KILN_FUNCTION index_t capacity() { return Bytes; }
    KILN_FUNCTION index_t available() const { return Bytes - used; }
    KILN_FUNCTION bool empty() const { return used == 0; }
    KILN_FUNCTION const unsigned char* data() const { return bytes; }
    KILN_FUNCTION const unsigned char* begin() const { return bytes; }
    KILN_FUNCTION const unsigned char* end() const { return bytes + used; }

    /// Appends all the values, or if they do not fit none.
    template <detail::trivially_copyable... Ts>
    KILN_FUNCTION bool try_push(const Ts&... values) {
        if (!has_room(meta_data_size<Ts...>)) {
            return false;
        }
        (write(values), ...);
        return true;
    }

    /// Appends the values, which must fit.
    template <detail::trivially_copyable... Ts>
    KILN_FUNCTION void push(const Ts&... values) {
        require_room(meta_data_size<Ts...>);
        (write(values), ...);
    }

    /// Appends what `other` holds, which must fit. It may be this buffer.
    template <index_t OtherBytes>
    KILN_FUNCTION void append(const meta_data_buffer<OtherBytes>& other) {
        require_room(other.size());
        copy_in(other.data(), other.size());
    }

    /// Whether values of these types, back to back from `position`, end within `size()`.
    template <detail::trivially_copyable... Ts, integer Position>
    KILN_FUNCTION bool can_read(Position position) const {
        const detail::value_t<Position> start = position;
        return !detail::is_negative(start) && !detail::less_value(used - meta_data_size<Ts...>, start);
    }

    /// The `T` whose bytes start at `position`. Refused unless `can_read<T>(position)`.
    template <detail::returnable_bytes T, integer Position>
    KILN_FUNCTION detail::remove_const_t<T> get(Position position) const {
        if (!can_read<T>(position)) {
            detail::fail("kiln::meta_data_buffer: cannot read {} bytes at position {} when the size is {}",
                         meta_data_size<T>, detail::value_t<Position>{position}, used);
        }
        detail::bytes_of<T> copy{}; // NOLINT(misc-const-correctness): only an empty type leaves it so
        if constexpr (!__is_empty(T)) {
            if constexpr (!detail::has_constant_bytes<T>) {
                detail::refuse_in_constant_evaluation<T>();
            }
            for (index_t i = 0; i < meta_data_size<T>; ++i) {
                copy.values[i] = bytes[static_cast<index_t>(position) + i];
            }
        }
        return __builtin_bit_cast(T, copy);
    }

    /// `get<T>(position)`, which also moves `position` past the value. The buffer does not change.
    template <detail::returnable_bytes T, detail::cursor Position>
    KILN_FUNCTION detail::remove_const_t<T> pop(Position& position) const {
        auto value = get<T>(position); // NOLINT(misc-const-correctness): it may have to be moved
        position += Position{meta_data_size<T>};
        return value;
    }

    KILN_FUNCTION void clear() { *this = meta_data_buffer(); }

private:
    /// The first test lets a compiler drop a write that can never fit, instead of warning about it.
    KILN_FUNCTION bool has_room(index_t count) const { return count <= Bytes && count <= available(); }

    KILN_FUNCTION void require_room(index_t count) const {
        if (!has_room(count)) {
            detail::fail("kiln::meta_data_buffer: no room for {} more bytes after {} in a capacity of {}",
                         count, used, Bytes);
        }
    }

    template <class Byte>
    KILN_FUNCTION void copy_in(const Byte* source, index_t count) {
        for (index_t i = 0; i < count; ++i) {
            bytes[used + i] = static_cast<unsigned char>(source[i]);
        }
        used += count;
    }

    template <class T>
    KILN_FUNCTION void write([[maybe_unused]] const T& value) {
        if constexpr (__is_empty(T)) {
            return;
        } else if constexpr (detail::has_constant_bytes<T>) {
            const auto copy = __builtin_bit_cast(detail::bytes_of<T>, value);
            copy_in(copy.values, meta_data_size<T>);
        } else {
            detail::refuse_in_constant_evaluation<T>();
            // Padding has no value, and the optimiser could give it another at each use. A volatile read
            // settles it, so that a buffer equals its copies.
            copy_in(&reinterpret_cast<const volatile unsigned char&>(value), meta_data_size<T>);
        }
    }

    template <class T, detail::size_t N>
    KILN_FUNCTION void write(const T (&values)[N]) {
        for (const T& value : values) {
            write(value);
        }
    }
};

template <detail::trivially_copyable... Ts>
KILN_GUIDE meta_data_buffer(const Ts&...) -> meta_data_buffer<meta_data_size<Ts...>>;
template <index_t Bytes>
KILN_GUIDE meta_data_buffer(const meta_data_buffer<Bytes>&) -> meta_data_buffer<Bytes>;

/// Whether both hold the same bytes, whatever their capacities.
template <index_t M, index_t N>
KILN_FUNCTION bool operator==(const meta_data_buffer<M>& a, const meta_data_buffer<N>& b) {
    bool same = a.size() == b.size();
    for (index_t i = 0; same && i < a.size(); ++i) {
        same = a.data()[i] == b.data()[i];
    }
    return same;
}

template <index_t Bytes>
struct detail::text<meta_data_buffer<Bytes>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const meta_data_buffer<Bytes>& buffer) {
        const char* const digits[] = {"0", "1", "2", "3", "4", "5", "6", "7",
                                      "8", "9", "a", "b", "c", "d", "e", "f"};
        sink.put("[");
        for (index_t i = 0; i < buffer.size(); ++i) {
            sink.put(i == 0 ? "" : " ");
            sink.put(digits[buffer.data()[i] / 16]);
            sink.put(digits[buffer.data()[i] % 16]);
        }
        sink.put("]");
    }
};

} // namespace kiln
