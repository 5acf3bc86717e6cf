// The container interface that packed arrays and spans share.
#pragma once

#include "kiln/packed/pointer.hpp"

namespace kiln {
namespace detail {

/// Everything that follows from `Range`'s `data()` and `size()`. `T` is its element, and `ConstT` that of a
/// const `Range`.
template <class Range, class T, class ConstT>
class packed_interface {
public:
    using value_type = remove_const_t<T>;
    using difference_type = long_index_t;
    using pointer = packed_pointer<T>;
    using const_pointer = packed_pointer<const T>;
    using reference = typename pointer::reference;
    using const_reference = value_type;
    using iterator = pointer;
    using const_iterator = const_pointer;
    using reverse_iterator = detail::reverse_iterator<iterator, value_type>;
    using const_reverse_iterator = detail::reverse_iterator<const_iterator, value_type>;

    KILN_FUNCTION reference operator[](long_index_t i) { return begin()[index(KILN_CHECKS_INDICES, i)]; }
    KILN_FUNCTION auto operator[](long_index_t i) const { return begin()[index(KILN_CHECKS_INDICES, i)]; }

    /// Always checked.
    KILN_FUNCTION reference at(long_index_t i) { return begin()[index(true, i)]; }
    KILN_FUNCTION auto at(long_index_t i) const { return begin()[index(true, i)]; }

    KILN_FUNCTION reference front() { return (*this)[0]; }
    KILN_FUNCTION auto front() const { return (*this)[0]; }
    KILN_FUNCTION reference back() { return (*this)[count() - 1]; }
    KILN_FUNCTION auto back() const { return (*this)[count() - 1]; }

    KILN_FUNCTION iterator begin() { return static_cast<Range&>(*this).data(); }
    KILN_FUNCTION packed_pointer<ConstT> begin() const { return static_cast<const Range&>(*this).data(); }
    KILN_FUNCTION const_iterator cbegin() const { return begin(); }
    KILN_FUNCTION iterator end() { return begin() + count(); }
    KILN_FUNCTION packed_pointer<ConstT> end() const { return begin() + count(); }
    KILN_FUNCTION const_iterator cend() const { return end(); }

    KILN_FUNCTION reverse_iterator rbegin() { return {end()}; }
    KILN_FUNCTION auto rbegin() const { return backward{end()}; }
    KILN_FUNCTION const_reverse_iterator crbegin() const { return {cend()}; }
    KILN_FUNCTION reverse_iterator rend() { return {begin()}; }
    KILN_FUNCTION auto rend() const { return backward{begin()}; }
    KILN_FUNCTION const_reverse_iterator crend() const { return {cbegin()}; }

private:
    friend Range;
    using backward = detail::reverse_iterator<packed_pointer<ConstT>, value_type>;

    packed_interface() = default;

    KILN_FUNCTION long_index_t count() const { return static_cast<const Range&>(*this).size(); }

    KILN_FUNCTION long_index_t index(bool checked, long_index_t i) const {
        // An array of no elements refuses every index.
        if ((checked || __is_empty(Range)) && (i < 0 || i >= count())) {
            detail::fail("kiln::packed: index {} is out of range for size {}", i, count());
        }
        return i;
    }
};

template <class T, class Number>
KILN_FUNCTION void fill_packed(packed_pointer<T> first, long_index_t count, const Number& value) {
    const T element = detail::to_element<T>(value);
    for (long_index_t i = 0; i < count; ++i) {
        first[i] = element;
    }
}

} // namespace detail

/// A `packed_array` or a `packed_span`. Blind to const and references.
template <class Range>
concept packed_range = requires(detail::remove_cvref_t<Range>& range) {
    {
        range.cbegin()
    } -> detail::same_as<packed_pointer<const typename detail::remove_cvref_t<Range>::value_type>>;
    range.size();
};

template <packed_range Range>
struct detail::text<Range> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const Range& range) {
        sink.put("(");
        for (long_index_t i = 0; i < range.size(); ++i) {
            sink.put(i == 0 ? "" : ",");
            detail::write_text(sink, range.cbegin()[i]);
        }
        sink.put(")");
    }
};

} // namespace kiln
