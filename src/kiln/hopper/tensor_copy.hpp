// Whole tiles between a tensor map and shared memory, moved in the background at one thread's word.
#pragma once

#include "kiln/hopper/barrier.hpp"
#include "kiln/hopper/tensor_map.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/mma.hpp"
#endif

namespace kiln {
namespace detail {

template <class Thread, class Map, class Origin, class Array>
struct tensor_copy_rule;
template <class Thread, class T, class Tile, index_t Rank, class Form, class Origin, class U, class Layout>
struct tensor_copy_rule<Thread, tensor_map<T, Tile, Rank, Form>, Origin, shared_array<U, Layout>>
    : hopper_rule<Thread> {
    static constexpr bool has_mapped_tile =
        same_as<input_t<T>, input_t<U>> && same_as<const Tile, const Layout>;
    static_assert(
        has_mapped_tile,
        "kiln::copy_async: the array must have the elements and the layout that the map was made for");
    static_assert(
        bool{!has_mapped_tile || hopper_of<Thread>::is_real == same_as<Form, encoded_description>},
        "kiln::copy_async: a real thread takes for_device(map), and a simulated one the map itself");
    static_assert(bool{flat_length<Origin> == Rank},
                  "kiln::copy_async: the origin must have one integer for each mode");
};

template <index_t Mode, class Origin>
KILN_INLINE auto integer_at(const Origin& origin) {
    if constexpr (integer<Origin>) {
        return origin;
    } else {
        using kiln::get;
        return get<Mode>(origin);
    }
}

template <bool IsStore, class Coordinate>
KILN_INLINE index_t start_at(Coordinate origin, index_t size) {
    const auto value = detail::value_of(origin);
    if (IsStore && detail::is_negative(value)) {
        detail::fail("kiln::copy_async: a store must not start below 0, as at {}", value);
    }
    if (!detail::fits<index_t>(value) || static_cast<index_t>(value) > highest<index_t> - (size - 1)) {
        detail::fail("kiln::copy_async: the coordinates of a tile at {} must fit 32 bits", value);
    }
    return static_cast<index_t>(value);
}

/// Calls `move(start, address)` for each box of the tile.
template <bool IsStore, class T, class Tile, index_t Rank, class Form, class Origin, class Array,
          index_t... Modes>
KILN_INLINE void for_each_box(const tensor_map<T, Tile, Rank, Form>&, Origin origin, Array& array,
                              sequence<Modes...>, auto move) {
    using boxes = boxes_of<index_t{sizeof(T)}, Tile, Rank>;
    constexpr box_plan plan = boxes::plan;
    const index_t first[] = {
        detail::start_at<IsStore>(detail::integer_at<plan.dimensions[Modes].mode>(origin),
                                  plan.dimensions[Modes].extent * plan.dimensions[Modes].boxes)...};
    if (first[0] % (chunk_bytes / boxes::element_bytes) != 0) {
        detail::fail(
            "kiln::copy_async: a tile must start at a multiple of 16 bytes in its row, not at element {}",
            first[0]);
    }
    detail::require_in_shared_memory("copy_async", &array);
    if (alignof(Array) < box_alignment && !detail::is_address_aligned(array.storage, box_alignment)) {
        detail::fail("kiln::copy_async: the array of a tensor copy must be alignas({})", box_alignment);
    }
    KILN_UNROLL
    for (index_t box = 0; box < plan.boxes; ++box) {
        index_t start[most_map_modes]{};
        index_t index = 0;
        index_t rest = box;
        KILN_UNROLL
        for (index_t i = 0; i < Rank; ++i) {
            const box_plan::dimension d = plan.dimensions[i];
            start[i] = first[i] + rest % d.boxes * d.extent;
            index += rest % d.boxes * d.extent * d.index_step;
            rest /= d.boxes;
        }
        move(start, array.storage + strided_t<Tile>{}(index));
    }
}

} // namespace detail

/// Starts to fill `to` with the tile of `from` at `origin`, which counts elements and may be negative. Bytes
/// of 0 stand for what does not exist. The barrier's current phase ends only when all has come, so arrive
/// there afterwards.
template <gpu_thread Thread, class T, class Tile, index_t Rank, class Form, integer_tuple Origin, class U,
          class Layout>
KILN_INLINE void copy_async(Thread t, const tensor_map<T, Tile, Rank, Form>& from, Origin origin,
                            shared_array<U, Layout>& to, async_barrier& barrier,
                            detail::call_site site = detail::call_site::here()) {
    static_assert(
        detail::tensor_copy_rule<Thread, tensor_map<T, Tile, Rank, Form>, Origin, shared_array<U, Layout>>{}
            .holds);
    using hopper = detail::hopper_of<Thread>;
    hopper::expect_bytes(t, &barrier, kiln::size(Tile{}) * index_t{sizeof(T)}, site);
    detail::for_each_box<false>(from, origin, to, make_index_sequence<Rank>{},
                                [&](const index_t* start, void* box) {
                                    hopper::template load_box<Rank>(t, from.form, start, box, &barrier, site);
                                });
}

/// Starts to write `from` to those elements of the tile at `origin` that exist. Leave `from` alone until
/// `wait_stores` has covered it. The elements are in global memory when the kernel ends.
template <gpu_thread Thread, class U, class Layout, class T, class Tile, index_t Rank, class Form,
          integer_tuple Origin>
KILN_INLINE void copy_async(Thread t, const shared_array<U, Layout>& from,
                            const tensor_map<T, Tile, Rank, Form>& to, Origin origin,
                            detail::call_site site = detail::call_site::here()) {
    static_assert(
        detail::tensor_copy_rule<Thread, tensor_map<T, Tile, Rank, Form>, Origin, shared_array<U, Layout>>{}
            .holds);
    static_assert(bool{detail::writable<T>},
                  "kiln::copy_async: a map of const elements can only be loaded from");
    using hopper = detail::hopper_of<Thread>;
    hopper::publish(t);
    detail::for_each_box<true>(to, origin, from, make_index_sequence<Rank>{},
                               [&](const index_t* start, const void* box) {
                                   hopper::template store_box<Rank>(t, to.form, start, box, site);
                               });
    hopper::commit_stores(t, site);
}

/// Waits until this thread's stores, but for the newest `Pending`, have read their arrays. None may be left
/// when the thread ends.
template <index_t Pending, gpu_thread T>
KILN_INLINE void wait_stores(T t, detail::call_site site = detail::call_site::here()) {
    static_assert(detail::hopper_rule<T>{}.holds);
    static_assert(bool{Pending >= 0}, "kiln::wait_stores: the number of stores must not be negative");
    detail::hopper_of<T>::template wait_stores<Pending>(t, site);
}

} // namespace kiln
