// Between a tile in memory and the fragments of a block's threads.
#pragma once

#include "kiln/fragment/fragment.hpp"
#include "kiln/fragment/holder.hpp"
#include "kiln/fragment/matrix_moves.hpp"

namespace kiln {
namespace detail {

template <index_t ViewRank, index_t TileRank>
struct transfer_rule : rule {
    static_assert(ViewRank == TileRank, "kiln: the view must have the rank of the distribution's tile");
};

template <class T, class V>
using loaded_t = conditional_t<same_as<T, void>, value_in<V>, T>;

/// Registers in the order of a share's memory, so that its vectors are theirs too.
template <class T, class Share>
using registers_like = decltype(kiln::make_tensor_array_like<T>(detail::declval<Share>()));

/// Whether a fragment's own order would narrow the vectors. Reordering registers costs only compile time.
template <class Share, class F>
inline constexpr bool needs_reordering = copy_width<Share, decltype(F::registers)> <
                                         copy_width<Share, registers_like<typename F::value_type, Share>>;

// A thread's own accesses, where the lanes move no matrices.

KILN_CALLS_USER_CODE
template <class Share, class F, class Pad>
KILN_INLINE void load_share(const Share& share, F& f, const Pad& pad) {
    if constexpr (needs_reordering<Share, F>) {
        auto in_memory_order = kiln::make_tensor_array_like<typename F::value_type>(share);
        kiln::copy(share, in_memory_order, pad);
        kiln::copy(in_memory_order, f.local());
    } else {
        kiln::copy(share, f.local(), pad);
    }
}

template <class T, class D, class Share>
KILN_INLINE void store_share(index_t id, const fragment<T, D>& f, const Share& share) {
    if (detail::owner_for<remove_cvref_t<D>>(id) != id) {
        return;
    }
    if constexpr (needs_reordering<Share, fragment<T, D>>) {
        auto in_memory_order = kiln::make_tensor_array_like<T>(share);
        kiln::copy(f.local(), in_memory_order);
        kiln::copy(in_memory_order, share);
    } else {
        kiln::copy(f.local(), share);
    }
}

} // namespace detail

/// `partition(v, d, t.id())`, for a block that has the threads of `d`.
template <gpu_thread Thread, viewable V, any_distribution D>
KILN_INLINE auto partition(Thread t, V&& v, D d) {
    return kiln::partition(v, d, detail::id_in<D>(t));
}

// NOLINTBEGIN(bugprone-branch-clone): a type rules matrices out at compile time, and bounds at run time

/// This thread's share of `v`, converted to `T`s, with `pad` for the elements that do not exist. `v` has the
/// shape of `d`, and the block its threads. The lanes of a warp give the same `v`.
KILN_CALLS_USER_CODE
template <class T = void, gpu_thread Thread, viewable V, any_distribution D,
          class = detail::must_be_a_view<V>, class Pad = detail::loaded_t<T, V>>
    requires detail::constructible<detail::loaded_t<T, V>, const detail::value_in<V>&> &&
             detail::constructible<detail::loaded_t<T, V>, const Pad&>
KILN_INLINE auto load(Thread t, V&& v, D d, [[maybe_unused]] Pad pad = Pad{},
                      [[maybe_unused]] detail::call_site site = detail::call_site::here()) {
    static_assert(detail::transfer_rule<detail::view_rank<V>, detail::digits_of<D>.rank>{}.holds);
    using element = detail::loaded_t<T, V>;
    const index_t id = detail::id_in<D>(t);
    auto result = kiln::make_fragment<element>(d);
    if constexpr (!detail::tile_shape_rule<detail::view_t<V>, D>{}.holds) {
        return result;
    } else if constexpr (!detail::moves_as_matrices<detail::view_t<V>, D, decltype(Thread::target),
                                                    detail::bank_traffic::read>()) {
        detail::load_share(kiln::partition(v, d, id), result, pad);
    } else if (kiln::is_full(v)) {
        if constexpr (detail::same_as<element, detail::value_in<V>>) {
            detail::load_matrices(t, id, kiln::as_view(v), result, site);
        } else {
            auto unconverted = kiln::make_fragment<detail::value_in<V>>(d);
            detail::load_matrices(t, id, kiln::as_view(v), unconverted, site);
            kiln::copy(unconverted, result);
        }
    } else if constexpr (!detail::view_t<V>::bounds_type::is_surely_full) {
        detail::load_share(kiln::partition(v, d, id), result, pad);
    }
    return result;
}

/// Writes this thread's share to the elements of `v` that exist. Of several threads that hold an element,
/// the first writes it.
KILN_CALLS_USER_CODE
template <gpu_thread Thread, any_fragment F, viewable V>
    requires detail::copies_to<detail::local_t<F>, detail::view_t<V>>
KILN_INLINE void store(Thread t, F&& f, V&& v,
                       [[maybe_unused]] detail::call_site site = detail::call_site::here()) {
    using spread = detail::distribution_t<F>;
    static_assert(detail::transfer_rule<detail::view_rank<V>, detail::digits_of<spread>.rank>{}.holds);
    const index_t id = detail::id_in<spread>(t);
    if constexpr (!detail::tile_shape_rule<detail::view_t<V>, spread>{}.holds) {
        return;
    } else if constexpr (!detail::moves_as_matrices<detail::view_t<V>, spread, decltype(Thread::target),
                                                    detail::bank_traffic::write>()) {
        detail::store_share(id, f, kiln::partition(v, spread{}, id));
    } else if (kiln::is_full(v)) {
        auto converted = kiln::make_fragment<detail::value_in<V>>(spread{});
        kiln::copy(f, converted);
        detail::store_matrices(t, id, converted, kiln::as_view(v), site);
    } else if constexpr (!detail::view_t<V>::bounds_type::is_surely_full) {
        detail::store_share(id, f, kiln::partition(v, spread{}, id));
    }
}

// NOLINTEND(bugprone-branch-clone)

KILN_NAMES_ITS_RULE(load, takes_a_gpu_thread_a_viewable_and_any_distribution)
KILN_NAMES_ITS_RULE(store, takes_a_gpu_thread_any_fragment_and_a_viewable)

} // namespace kiln
