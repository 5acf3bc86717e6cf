// A small tensor that holds its elements: a fragment in registers, or a tile in shared memory.
#pragma once

#include "kiln/view/copy.hpp"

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
        return -detail::lowest_offset(l);
    }
}

template <class Layout>
KILN_FUNCTION bool starts_at_zero(const Layout& l) {
    return detail::origin_of(l) == 0 && detail::origin_in_storage(l) == 0;
}

/// Makes zeros of `count` elements whose bytes are zeros. That changes only types whose 0 has another code.
template <class Pointer, class Count>
KILN_INLINE void encode_zeros([[maybe_unused]] Pointer first, [[maybe_unused]] Count count) {
    if constexpr (packed_storage_pointer<Pointer>) {
        using element = typename Pointer::value_type;
        if constexpr (detail::code_of(element{}) != 0) {
            using in_bytes = promised_alignment<Pointer, 1>;
            kiln::fill(detail::view_of<in_bytes>(first, kiln::row_major(count), no_bounds{}), element{});
        }
    }
}

/// A layout without gaps, with the mode sizes of `layout`, and with the same run of neighbours.
struct compacting_like : operation {
    template <class V>
    static KILN_FUNCTION layout_result run(outcome<V>& out, const node<V>& layout) {
        const doublings run = peeling<V>(layout).found;
        const index_t rank = layout.rank();
        // What is left of each mode follows the run: first that of the mode where the run ends.
        V rest[max_leaves];
        V strides[max_leaves];
        for (index_t m = 0; m < rank; ++m) {
            rest[m] = layout[m].size();
        }
        for (index_t k = 0; k < run.count; ++k) {
            rest[run.modes[k]] = detail::quotient(rest[run.modes[k]], 2);
        }
        const index_t first = run.count > 0 ? run.modes[run.count - 1] : rank - 1;
        V stride = 1 << run.count;
        for (index_t i = rank; rank > 0 && i >= 0; --i) {
            const index_t m = i == rank ? first : i;
            if (i != first) {
                strides[m] = stride;
                stride = detail::cheap_product(stride, rest[m]);
            }
        }

        tree<V> modes;
        for (index_t m = 0; m < rank; ++m) {
            tree<V> leaves;
            for (index_t k = 0; k < run.count; ++k) {
                leaves.add_leaf(run.modes[k] == m ? 2 : 1, 1 << k);
            }
            leaves.add_leaf(rest[m], strides[m]);
            detail::add_simplified(modes, leaves);
        }
        return out.give_layout(modes);
    }
};

/// The bytes in a swizzle's period, from 16 up to `widest`.
KILN_FUNCTION size_t array_alignment(size_t element_bytes, long_index_t period, index_t widest) {
    size_t bytes = 16;
    while (bytes < static_cast<size_t>(widest) && bytes / element_bytes < static_cast<size_t>(period)) {
        bytes *= 2;
    }
    return bytes;
}

template <class V>
concept has_static_shape = known_at_compile_time<typename view_t<V>::strided_type::shape_type>;

} // namespace detail

/// `cosize(Layout{})` elements, aligned to 16 bytes, and packed if they are narrow. Like a built-in array it
/// is uninitialised unless it is written with `{}`, so it can be `__shared__`.
template <class T, any_layout Layout, class Home = detail::in_array>
    requires known_at_compile_time<Layout>
struct tensor_array {
    using value_type = T;
    using layout_type = detail::remove_cvref_t<Layout>;
    static_assert(detail::starts_at_zero(layout_type{}),
                  "kiln::tensor_array: the layout must have no negative offset, and no origin");

    alignas(detail::array_alignment(sizeof(T), detail::swizzle_of<layout_type>.period,
                                    Home::widest_alignment)) alignas(T)
        typename detail::owned<T>::unit storage[static_cast<detail::size_t>(
            (kiln::max)(detail::owned<T>::units_for(kiln::cosize(layout_type{})), 1))];

    static KILN_INLINE layout_type layout() { return {}; }
    static KILN_INLINE auto shape() { return layout().shape(); }

    KILN_INLINE auto view() & { return view_over(detail::owned<T>::pointer(storage)); }
    KILN_INLINE auto view() const& { return view_over(detail::owned<T>::pointer(storage)); }
    void view() const&& = delete; // A view must not outlive its array.

    template <detail::coordinate_or_whole... Coordinates>
    KILN_INLINE decltype(auto) operator()(Coordinates... coordinates) & {
        return view()(coordinates...);
    }
    template <detail::coordinate_or_whole... Coordinates>
    KILN_INLINE decltype(auto) operator()(Coordinates... coordinates) const& {
        return view()(coordinates...);
    }

    /// A temporary gives copies of its elements, and no slices.
    template <integer_tuple... Coordinates>
    KILN_INLINE T operator()(Coordinates... coordinates) const&& {
        return view()(coordinates...);
    }

private:
    /// Private, since Clang reports a deleted call operator twice.
    template <detail::coordinate_or_whole... Coordinates>
        requires detail::names_a_slice<Coordinates...>
    KILN_HOST_DEVICE T operator()(Coordinates...) const&&; // A slice must not outlive its array.

    template <class Pointer>
    static KILN_INLINE auto view_over(Pointer p) {
        return detail::view_of<detail::promised_alignment<Pointer, 16, Home>>(p, layout(),
                                                                              detail::no_bounds{});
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
KILN_INLINE tensor_array<T, Layout> make_tensor_array(Layout l) {
    tensor_array<T, Layout> zeros{};
    detail::encode_zeros(detail::owned<T>::pointer(zeros.storage), kiln::cosize(l));
    return zeros;
}

/// Zeros with the mode sizes of `v`, without gaps, and in such an order that `copy` to and from `v` is as
/// wide as `v` allows. The elements are those of `v` unless `T` is given.
template <class T = void, viewable V>
    requires detail::has_static_shape<V>
KILN_INLINE auto make_tensor_array_like(V&&) {
    using view = detail::view_t<V>;
    using like = decltype(detail::evaluate<detail::compacting_like>(typename view::strided_type{}));
    return kiln::make_tensor_array<
        detail::conditional_t<detail::same_as<T, void>, typename view::value_type, T>>(like{});
}

KILN_NAMES_ITS_RULE(make_tensor_array, layout_is_known_at_compile_time)
KILN_NAMES_ITS_RULE(make_tensor_array_like, shape_is_known_at_compile_time)

} // namespace kiln
