// The buffer type.
#pragma once

#include "kiln/meta_data_buffer/validity.hpp"

namespace kiln {
namespace detail {

template <class T>
concept trivially_copyable = bool{!any_reference<T> && __is_trivially_copyable(T)};

template <class T>
inline constexpr bool is_built_in_array = false;
template <class T, size_t N>
inline constexpr bool is_built_in_array<T[N]> = true;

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

/// nvcc warns of the built-in in a function that returns a type which is not literal.
KILN_FUNCTION bool is_constant_evaluated() { return __builtin_is_constant_evaluated(); }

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
        static_assert(detail::is_at_most<meta_data_size<Ts...>, Bytes>,
                      "kiln::meta_data_buffer: the values must fit in the capacity");
        static_assert((detail::padding_rule<Ts>{}.holds && ...));
        (write(values), ...);
    }

    /// The buffer whose `data()` and `size()` were these.
    template <detail::raw_byte Byte, integer Count>
    static KILN_FUNCTION meta_data_buffer from_bytes(const Byte* stored, Count count) {
        const auto length = detail::value_of(count);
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
        static_assert((detail::padding_rule<Ts>{}.holds && ...));
        (write(values), ...);
        return true;
    }

    /// Appends the values, which must fit.
    template <detail::trivially_copyable... Ts>
    KILN_FUNCTION void push(const Ts&... values) {
        require_room(meta_data_size<Ts...>);
        static_assert((detail::padding_rule<Ts>{}.holds && ...));
        (write(values), ...);
    }

    KILN_MEMBER_NAMES_ITS_RULE(try_push, each_value_is_trivially_copyable)
    KILN_MEMBER_NAMES_ITS_RULE(push, each_value_is_trivially_copyable)

    /// Appends what `other` holds, which must fit. It may be this buffer.
    template <index_t OtherBytes>
    KILN_FUNCTION void append(const meta_data_buffer<OtherBytes>& other) {
        require_room(other.size());
        copy_in(other.data(), other.size());
    }

    /// Whether the bytes from `position` on, within `size()`, are values of these types, back to back.
    template <detail::trivially_copyable... Ts, integer Position>
    KILN_FUNCTION bool can_read(Position position) const {
        if (!has_bytes(detail::value_of(position), meta_data_size<Ts...>)) {
            return false;
        }
        [[maybe_unused]] auto next = static_cast<index_t>(position);
        return (passes_value<detail::remove_const_t<Ts>>(next) && ...);
    }

    /// The `T` whose bytes start at `position`. Refused unless `can_read<T>(position)`.
    template <detail::returnable_bytes T, integer Position>
    KILN_FUNCTION detail::remove_const_t<T> get(Position position) const {
        const auto start = detail::value_of(position);
        if (!has_bytes(start, meta_data_size<T>)) {
            detail::fail("kiln::meta_data_buffer: cannot read {} bytes at position {} when the size is {}",
                         meta_data_size<T>, start, used);
        }
        if (!can_read<T>(start)) {
            detail::fail("kiln::meta_data_buffer: the {} bytes at position {} are no value of the type",
                         meta_data_size<T>, start);
        }
        return read<detail::remove_const_t<T>>(static_cast<index_t>(start));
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
            const char* const no_room_for_more_bytes =
                "kiln::meta_data_buffer: no room for {} more bytes after {} in a capacity of {}";
            detail::fail(no_room_for_more_bytes, count, used, Bytes);
        }
    }

    template <class Position>
    KILN_FUNCTION bool has_bytes(Position start, index_t count) const {
        return !detail::is_negative(start) && !detail::less_value(used - count, start);
    }

    /// Whether a valid `T` starts at `next`, which then moves past it.
    template <class T>
    KILN_FUNCTION bool passes_value(index_t& next) const {
        const index_t start = next;
        next += meta_data_size<T>;
        if constexpr (detail::like_a_bool<T>) {
            return bytes[start] <= 1;
        } else if constexpr (detail::is_built_in_array<T>) {
            using element = detail::remove_cvref_t<decltype(detail::declval<T&>()[0])>;
            bool all = true;
            for (index_t each = start; all && each != next;) {
                all = passes_value<element>(each);
            }
            return all;
        } else if constexpr (__is_class(T) && !__is_empty(T)) {
            return detail::value_check{}(read<T>(start));
        } else {
            return true;
        }
    }

    template <class T>
    KILN_FUNCTION T read([[maybe_unused]] index_t start) const {
        detail::bytes_of<T> copy{}; // NOLINT(misc-const-correctness): only an empty type leaves it so
        if constexpr (!__is_empty(T)) {
            if (!detail::is_made_of_numbers<T> && detail::is_constant_evaluated()) {
                detail::fail("kiln::meta_data_buffer: pointers, unions and padding are for run time only");
            }
            for (index_t i = 0; i < meta_data_size<T>; ++i) {
                copy.values[i] = bytes[start + i];
            }
        }
        return __builtin_bit_cast(T, copy);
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
            if (detail::is_constant_evaluated()) {
                detail::fail("kiln::meta_data_buffer: pointers, unions and padding are for run time only");
            }
            copy_in(detail::bytes_without_padding(value).values, meta_data_size<T>);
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
struct detail::invariant<meta_data_buffer<Bytes>> {
    template <class Check>
    static KILN_FUNCTION bool holds(const meta_data_buffer<Bytes>& buffer, Check) {
        bool all = 0 <= buffer.used && buffer.used <= Bytes;
        for (index_t i = buffer.used; all && i < Bytes; ++i) {
            all = buffer.bytes[i] == 0;
        }
        return all;
    }
};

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
