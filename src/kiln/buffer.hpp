// A tensor that owns its elements on the host.
#pragma once
#include "kiln/base/before_import.hpp"

#include <vector>

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#include "kiln/known.hpp"
#include "kiln/reduce.hpp"
#include "kiln/narrow.hpp"
#include "kiln/packed.hpp"
#include "kiln/layout.hpp"
#include "kiln/algebra.hpp"
#include "kiln/view.hpp"
#endif

namespace kiln {
namespace detail {

// Rules that an error quotes by name.
struct a_view_must_not_outlive_its_buffer;
struct a_slice_must_not_outlive_its_buffer;

} // namespace detail

/// `cosize(layout)` elements that start as zeros, packed if they are narrow numbers or `bool`. Copies are
/// deep, and a const buffer gives const elements.
template <class T, any_layout Layout>
class tensor_buffer {
    using owned = detail::owned<T, packable<T>>;

public:
    using value_type = T;
    using layout_type = detail::remove_const_t<Layout>;

    /// The layout's run-time extents and strides are 0.
    tensor_buffer() : tensor_buffer(Layout{}) {}

    /// Throws what `std::vector` does if there is no room.
    explicit tensor_buffer(const Layout& l)
        : storage_(static_cast<std::size_t>(owned::units_for(kiln::cosize(l)))), units_(storage_.size()),
          layout_(l), origin_(detail::origin_in_storage(l)) {
        detail::encode_zeros(owned::pointer(storage_.data()), kiln::cosize(l));
    }

    layout_type layout() const { return layout_; }
    auto shape() const { return layout_.shape(); }

    /// The element at offset 0.
    auto data() { return first_in(storage_); }
    auto data() const { return first_in(storage_); }

    /// All of the storage, from its lowest offset, as for a copy to a GPU.
    auto* storage() { return storage_.data(); }
    const auto* storage() const { return storage_.data(); }
    std::size_t size_bytes() const { return storage_.size() * sizeof(typename owned::unit); }

    auto view() & { return kiln::make_view(data(), layout_); }
    auto view() const& { return kiln::make_view(data(), layout_); }
    template <class = detail::a_view_must_not_outlive_its_buffer>
    void view() const&& = delete;

    template <detail::coordinate_or_whole... Coordinates>
    decltype(auto) operator()(Coordinates... coordinates) & {
        return view()(coordinates...);
    }
    template <detail::coordinate_or_whole... Coordinates>
    decltype(auto) operator()(Coordinates... coordinates) const& {
        return view()(coordinates...);
    }

    template <integer_tuple... Coordinates>
    decltype(auto) at(Coordinates... coordinates) & {
        return view().at(coordinates...);
    }
    template <integer_tuple... Coordinates>
    decltype(auto) at(Coordinates... coordinates) const& {
        return view().at(coordinates...);
    }

    // A temporary gives copies of its elements, and no slices.
    template <integer_tuple... Coordinates>
    T operator()(Coordinates... coordinates) const&& {
        return view()(coordinates...);
    }
    template <integer_tuple... Coordinates>
    T at(Coordinates... coordinates) const&& {
        return view().at(coordinates...);
    }

    template <integer_tuple... Coordinates>
    bool in_bounds(const Coordinates&... coordinates) const {
        return view().in_bounds(coordinates...);
    }

    /// Equal layouts, and equal elements at every coordinate. Storage between the elements does not count.
    friend bool operator==(const tensor_buffer& a, const tensor_buffer& b) {
        bool same = a.layout_ == b.layout_;
        for (long_index_t i = 0, size = kiln::size(a.layout_); same && i < size; ++i) {
            same = a(i) == b(i);
        }
        return same;
    }

private:
    /// Private, since Clang reports a deleted call operator twice.
    template <detail::coordinate_or_whole... Coordinates, class = detail::a_slice_must_not_outlive_its_buffer>
        requires detail::names_a_slice<Coordinates...>
    T operator()(Coordinates...) const&&; // A slice must not outlive its buffer.

    template <class Storage>
    auto first_in(Storage& units) const {
        if (units.size() != units_) {
            detail::fail("kiln::tensor_buffer: the elements were moved to another buffer");
        }
        return owned::pointer(units.data()) + origin_;
    }

    /// First, so that an assignment which finds no room changes nothing.
    std::vector<typename owned::unit> storage_;
    std::size_t units_;
    layout_type layout_;
    long_index_t origin_;
};

/// `buffer((2,3):(3,_1))`.
template <class T, class Layout>
struct detail::text<tensor_buffer<T, Layout>> {
    template <class Sink>
    static void write(Sink& sink, const tensor_buffer<T, Layout>& buffer) {
        sink.put("buffer(");
        detail::write_text(sink, buffer.layout());
        sink.put(")");
    }
};

template <class T, any_layout Layout>
tensor_buffer<T, Layout> make_buffer(const Layout& l) {
    return tensor_buffer<T, Layout>(l);
}

} // namespace kiln
