// Packed elements in bytes that belong to someone else.
#pragma once

#include "kiln/packed/array.hpp"

namespace kiln {
namespace detail {

/// A rule that an error quotes by name.
struct a_span_must_not_outlive_its_array;

} // namespace detail

/// `size()` packed elements from `data()` on. As with `std::span`, only a const `T` makes them read-only.
template <packable T>
class packed_span : public detail::packed_interface<packed_span<T>, T, T> {
public:
    using element_type = T;
    using size_type = long_index_t;

    /// Empty.
    packed_span() = default;

    KILN_FUNCTION packed_span(packed_pointer<T> first, long_index_t count) : data_(first), size_(count) {
        if (count < 0 || count > most_elements) {
            detail::fail("kiln::packed_span: the count {} is negative, or above 2^59", count);
        }
    }

    /// `bytes` has room for `packed_bytes<T>(count)`.
    template <detail::bytes_for<T> Byte>
    KILN_FUNCTION packed_span(Byte* bytes, long_index_t count)
        : packed_span(packed_pointer<T>(bytes), count) {}

    // NOLINTBEGIN(*-explicit-constructor)
    template <index_t N>
    KILN_FUNCTION packed_span(packed_array<detail::remove_const_t<T>, N>& all)
        : data_(all.data()), size_(N) {}

    template <index_t N>
        requires(!detail::writable<T>)
    KILN_FUNCTION packed_span(const packed_array<detail::remove_const_t<T>, N>& all)
        : data_(all.data()), size_(N) {}

    template <detail::same_as<detail::remove_const_t<T>> Writable>
        requires(!detail::writable<T>)
    KILN_FUNCTION packed_span(packed_span<Writable> other) : data_(other.data()), size_(other.size()) {}
    // NOLINTEND(*-explicit-constructor)

    template <index_t N, class = detail::a_span_must_not_outlive_its_array>
    packed_span(const packed_array<detail::remove_const_t<T>, N>&&) = delete;

    KILN_FUNCTION packed_pointer<T> data() const { return data_; }
    KILN_FUNCTION long_index_t size() const { return size_; }
    KILN_FUNCTION bool empty() const { return size_ == 0; }

    /// The byte in which the first element starts.
    KILN_FUNCTION detail::byte_for<T>* bytes() const { return data_.bytes(); }

    /// How many bytes the elements lie in.
    KILN_FUNCTION long_index_t size_bytes() const {
        return empty() ? 0 : (data_.bit_offset() + size_ * bits_of<T> + 7) / 8;
    }

    /// The `count` elements from `start` on. They need not begin or end with a byte.
    KILN_FUNCTION packed_span subspan(long_index_t start, long_index_t count) const {
        if ((start < 0 || start > size_ || count < 0 || count > size_ - start)) {
            detail::fail("kiln::packed_span: {} elements from {} on do not fit in size {}", count, start,
                         size_);
        }
        return {data_ + start, count};
    }
    KILN_FUNCTION packed_span subspan(long_index_t start) const { return subspan(start, rest_after(start)); }
    KILN_FUNCTION packed_span first(long_index_t count) const { return subspan(0, count); }
    KILN_FUNCTION packed_span last(long_index_t count) const { return subspan(rest_after(count), count); }

    template <detail::numeric Number>
        requires detail::writable<T>
    KILN_FUNCTION void fill(const Number& value) const {
        detail::fill_packed<detail::shared_byte>(data_, size_, value);
    }

private:
    /// So that the position of each bit fits `long_index_t`.
    static constexpr long_index_t most_elements = long_index_t{1} << 59;

    KILN_FUNCTION long_index_t rest_after(long_index_t count) const {
        if (count < 0 || count > size_) {
            detail::fail("kiln::packed_span: {} must lie between 0 and the size {}", count, size_);
        }
        return size_ - count;
    }

    packed_pointer<T> data_;
    long_index_t size_ = 0;
};

template <class T, index_t N>
KILN_GUIDE packed_span(packed_array<T, N>&) -> packed_span<T>;
template <class T, index_t N>
KILN_GUIDE packed_span(const packed_array<T, N>&) -> packed_span<const T>;

} // namespace kiln
