// The same bytes as elements of another type.
#pragma once

#include "kiln/view/access.hpp"
#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {
namespace exposed {

/// Acts as a `T&` to bytes that may hold objects of another type. Through a real one, the optimiser would be
/// free to reorder reads and writes with those of the other type.
template <class T>
class aliasing_reference {
public:
    using value_type = remove_const_t<T>;

    KILN_INLINE explicit aliasing_reference(T* address) : address_(address) {}
    aliasing_reference(const aliasing_reference&) = default;

    KILN_HOST_DEVICE operator value_type() const { // NOLINT(*-explicit-constructor)
        return detail::load_bytes<value_type, alignof(T)>(address_);
    }
    KILN_INLINE T* operator&() const { return address_; }

    // NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)
    KILN_HOST_DEVICE const aliasing_reference& operator=(const value_type& x) const&
        requires writable<T>
    {
        detail::store_bytes<value_type, alignof(T)>(address_, x);
        return *this;
    }
    KILN_HOST_DEVICE const aliasing_reference& operator=(const aliasing_reference& other) const& {
        return *this = static_cast<value_type>(other);
    }
    /// A variable looks like a copy, but would store.
    void operator=(const aliasing_reference&) & = delete;
    void operator=(const value_type&) & = delete;
    // NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

private:
    T* address_;
};

template <class T>
struct aliasing_pointer {
    using value_type = remove_const_t<T>;

    T* address;

    KILN_INLINE operator T*() const { return address; } // NOLINT(*-explicit-constructor)
    KILN_INLINE aliasing_reference<T> operator*() const { return aliasing_reference<T>(address); }
    KILN_INLINE aliasing_reference<T> operator[](integer auto n) const { return *(*this + n); }
    KILN_INLINE aliasing_pointer operator+(integer auto n) const { return {address + n}; }
};

} // namespace exposed

template <class T>
struct pointer_facts<aliasing_pointer<T>> : pointer_facts<T*> {};

/// A pointer to `T`s at the address of `p`, const if that is.
template <class T, class Pointer>
KILN_INLINE auto pointer_to(Pointer p) {
    constexpr bool is_writable = writes<Pointer> && writable<T>;
    using element = conditional_t<is_writable, T, const T>;
    auto* const address = static_cast<conditional_t<is_writable, void, const void>*>(detail::address_of(p));
    if constexpr (is_narrow<remove_const_t<T>>) {
        return packed_pointer<element>(static_cast<byte_for<element>*>(address));
    } else {
        return aliasing_pointer<element>{static_cast<element*>(address)};
    }
}

struct rescaled_result : box_result {
    layout_result layout;
    integer_result origin;
    index_t stride_factor;
};

/// Counts offsets in elements of which `Split` fill an old one, or which each join `Join` old ones.
template <index_t Split, index_t Join, index_t StrideFactor>
struct rescaling : box_operation<rescaling<Split, Join, StrideFactor>> {
    template <class V>
    static KILN_FUNCTION V rescale(outcome<V>& out, const V& x) {
        if constexpr (Join == 1) {
            const V product = detail::saturated_product(x, Split);
            out.require(!(out.highest_index < product) && !(product < -out.highest_index));
            return product;
        } else {
            const truth_t<V> is_negative = x < 0;
            const V distance = detail::select(is_negative, 0 - x, x);
            out.require(detail::is_multiple(distance, Join));
            const V quotient = detail::quotient(distance, Join);
            return detail::select(is_negative, 0 - quotient, quotient);
        }
    }

    /// The first leaf with a static stride of 1, and with more than one element if any such has.
    template <class V>
    static KILN_FUNCTION const node<V>* contiguous_leaf(const node<V>& layout) {
        const node<V>* found = nullptr;
        for (const node<V>& n : layout) {
            const bool is_better = found == nullptr || detail::is_surely(found->extent, 1);
            found = n.is_leaf() && detail::is_surely(n.stride, 1) && is_better ? &n : found;
        }
        return found;
    }

    template <class V>
    static KILN_FUNCTION rescaled_result apply(outcome<V>& out, const box<V>& view, const node<V>& origin) {
        const node<V>* const contiguous = contiguous_leaf(view.layout);
        out.require(contiguous != nullptr);
        tree<V> result;
        result.add(view.layout);
        for (index_t i = 0; i < result.count; ++i) {
            node<V>& n = result.nodes[i];
            if (view.layout.begin() + i == contiguous) {
                n.extent = rescale(out, n.extent);
            } else if (n.is_leaf()) {
                n.stride = detail::is_surely(n.extent, 1) ? V{0} : rescale(out, n.stride);
            }
        }
        out.require_fit(result.root());

        box_builder<V> bounds;
        for (index_t m = 0; m < view.rank(); ++m) {
            const node<V>& mode = view.layout[m];
            if (contiguous == nullptr || contiguous < mode.begin() || contiguous >= mode.end()) {
                bounds.keep(view, m);
                continue;
            }
            // An interval of the mode stays one if it holds whole runs of the leaves up to the contiguous
            // one.
            V inner = 1;
            for (const node<V>* n = mode.begin(); n != contiguous; ++n) {
                inner = n->is_leaf() ? detail::cheap_product(inner, n->extent) : inner;
            }
            const V run = detail::cheap_product(inner, Join);
            out.require(detail::is_multiple(view.begin(m), run) && detail::is_multiple(view.end(m), run));
            const index_t factor = detail::factor_of(long_index_t{view.factor(m)} * Split) / Join;
            bounds.add(rescale(out, view.begin(m)), rescale(out, view.end(m)), view.surely_ends_at_size(m),
                       factor > 1 ? factor : 1);
        }
        const index_t factor = detail::factor_of(long_index_t{StrideFactor} * Split) / Join;
        return {bounds.give(out), out.give_layout(result.root()),
                out.give_integer(rescale(out, origin.extent)), factor > 1 ? factor : 1};
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold,
                      "kiln::recast: the view needs a static stride of 1, and its extent, bounds and "
                      "other strides must be whole numbers of new elements, which fit");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto ends, auto, auto /*origin*/) {
        constexpr const char* must_hold_whole_elements =
            "kiln::recast: in {}, with the ends {}, the contiguous extent, the bounds and the other strides "
            "must be whole numbers of new elements, which fit";
        detail::fail(must_hold_whole_elements, layout, ends);
    }
};

/// The swizzle of the same bytes, in offsets with `Gained` more low bits.
template <index_t Gained, index_t Bits, index_t Base, index_t Shift>
KILN_INLINE auto rescaled(swizzle<Bits, Base, Shift>) {
    return swizzle<Bits, (Bits == 0 ? 0 : Base + Gained), Shift>{};
}

template <class View, index_t OldBits, index_t NewBits>
struct recast_rule : rule {
    static constexpr index_t split = OldBits > NewBits ? OldBits / NewBits : 1;
    static constexpr index_t join = NewBits > OldBits ? NewBits / OldBits : 1;
    static constexpr swizzle_facts swizzling = swizzle_of<typename View::layout_type>;
    static constexpr bool scales = OldBits * join == NewBits * split;

    static_assert(scales, "kiln::recast: the size of one element must be a multiple of the other's");
    static_assert(!scales || swizzling.block == 1 ||
                      (detail::power_of_two_in(split * join) == split * join && join <= swizzling.run),
                  "kiln::recast: the swizzle must not split a new element");
    static_assert(OldBits == NewBits || !View::bounds_type::has_guards,
                  "kiln::recast: a ragged view must be recast before it is regrouped or unfolded");
};

template <class T>
concept recastable = __is_trivially_copyable(T);

} // namespace detail

/// The same bytes as `T`s, along the mode that has a static stride of 1: a row of 8 `bfloat16` is one of 4
/// `float`. Narrow numbers are packed. Refused unless the elements that exist form whole, aligned `T`s.
template <detail::recastable T, strided_view V>
    requires(detail::pointer_facts<typename detail::view_t<V>::pointer>::kind != detail::storage_kind::other)
KILN_INLINE auto recast(V&& v) {
    using view = detail::view_t<V>;
    using known = typename view::alignment_type;
    using pointer = decltype(detail::pointer_to<T>(detail::declval<typename view::pointer>()));
    using facts = detail::pointer_facts<pointer>;
    using scale = detail::recast_rule<view, detail::pointer_facts<typename view::pointer>::bits, facts::bits>;
    static_assert(scale{}.holds);

    const view all = kiln::as_view(v);
    constexpr index_t natural = facts::natural_alignment;
    constexpr index_t needed_bytes = natural > 8 ? natural / 8 : 1;
    if (known::base_bits < 8 * needed_bytes && !detail::is_address_aligned(all.data(), needed_bytes)) {
        detail::fail("kiln::recast: the view must start at a multiple of {} bytes", needed_bytes);
    }
    const pointer first = detail::pointer_to<T>(all.data());
    constexpr index_t kept_bits = known::base_bits > natural ? known::base_bits : natural;

    if constexpr (scale::split == scale::join) {
        return detail::view_of<alignment<kept_bits, known::stride_elements, typename known::home>>(
            first, all.layout(), all.bounds());
    } else {
        using result = detail::rescaled_result;
        const auto scaled =
            detail::evaluate_on<detail::rescaling<scale::split, scale::join, known::stride_elements>>(
                all.strided(), all.bounds(), detail::origin_of(all.layout()));
        using kept = alignment<kept_bits, decltype(scaled)::results.stride_factor, typename known::home>;
        const auto l = detail::read<&result::layout>(scaled);
        const auto bounds = detail::read_bounds(scaled, tuple<>{});
        if constexpr (detail::swizzled<typename view::layout_type>) {
            constexpr index_t gained = detail::highest_bit(scale::split) - detail::highest_bit(scale::join);
            using moved = decltype(detail::rescaled<gained>(typename view::layout_type::swizzle_type{}));
            return detail::view_of<kept>(
                first, detail::under_swizzle<moved>(l, detail::read<&result::origin>(scaled)), bounds);
        } else {
            return detail::view_of<kept>(first, l, bounds);
        }
    }
}

} // namespace kiln
