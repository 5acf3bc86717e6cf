// A small tensor that holds its elements: a fragment in registers, or a tile in shared memory.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {

/// How owners store a `T`: narrow numbers are packed.
template <class T, bool IsPacked = is_narrow<T>>
struct owned {
    using unit = T;
    template <class Unit>
    static KILN_INLINE Unit* pointer(Unit* units) {
        return units;
    }
    static KILN_FUNCTION long_index_t units_for(long_index_t count) { return count; }
};

template <class T>
struct owned<T, true> {
    using unit = unsigned char;
    template <class Unit>
    static KILN_INLINE auto pointer(Unit* units) {
        return packed_pointer<conditional_t<writable<Unit>, T, const T>>(units);
    }
    static KILN_FUNCTION long_index_t units_for(long_index_t count) { return kiln::packed_bytes<T>(count); }
};

/// Where offset 0 lies in storage of `cosize(l)` elements: past the start if a stride is negative.
template <class Layout>
KILN_INLINE auto origin_in_storage([[maybe_unused]] const Layout& l) {
    if constexpr (swizzled<Layout>) {
        return number<0>{};
    } else {
        return -detail::measured<long_index_t, reaching<false>>(l);
    }
}

template <class Layout>
KILN_FUNCTION bool starts_at_zero(const Layout& l) {
    if constexpr (swizzled<Layout>) {
        return l.origin() == 0;
    } else {
        return detail::origin_in_storage(l) == 0;
    }
}

} // namespace detail

/// `cosize(Layout{})` elements, aligned to 16 bytes, and packed if they are narrow. Like a built-in array it
/// is uninitialised unless it is written with `{}`, so it can be `__shared__`.
template <class T, any_layout Layout>
    requires known_at_compile_time<Layout>
struct tensor_array {
    using value_type = T;
    using layout_type = detail::remove_cvref_t<Layout>;
    static_assert(detail::starts_at_zero(layout_type{}),
                  "kiln::tensor_array: the layout must have no negative offset, and no origin");

    alignas(16) alignas(T) typename detail::owned<T>::unit storage[static_cast<detail::size_t>(
        kiln::max(detail::owned<T>::units_for(kiln::cosize(layout_type{})), 1))];

    static KILN_INLINE layout_type layout() { return {}; }
    static KILN_INLINE auto shape() { return layout().shape(); }

    KILN_INLINE auto view() & { return view_over(detail::owned<T>::pointer(storage)); }
    KILN_INLINE auto view() const& { return view_over(detail::owned<T>::pointer(storage)); }
    void view() const&& = delete; // A view must not outlive its array.

    template <detail::coordinate_or_whole... Coordinates>
    KILN_INLINE decltype(auto) operator()(const Coordinates&... coordinates) {
        return view()(coordinates...);
    }
    template <detail::coordinate_or_whole... Coordinates>
    KILN_INLINE decltype(auto) operator()(const Coordinates&... coordinates) const {
        return view()(coordinates...);
    }

private:
    template <class Pointer>
    static KILN_INLINE auto view_over(Pointer p) {
        return detail::view_of<detail::promised_alignment<Pointer, 16>>(p, layout(), detail::no_bounds{});
    }
};

/// `tensor_array((_2,_8):(_8,_1))`.
template <class T, class Layout>
struct detail::text<tensor_array<T, Layout>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const tensor_array<T, Layout>& a) {
        sink.put("tensor_array(");
        detail::write_text(sink, a.layout());
        sink.put(")");
    }
};

/// A `tensor_array` of zeros.
template <class T, any_layout Layout>
    requires known_at_compile_time<Layout>
KILN_INLINE tensor_array<T, Layout> make_tensor_array(const Layout&) {
    return {};
}

} // namespace kiln
