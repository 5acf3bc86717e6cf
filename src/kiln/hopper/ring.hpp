// Stages that producers fill and consumers empty, in a circle.
#pragma once

#include "kiln/hopper/barrier.hpp"
#include "kiln/hopper/group.hpp"

namespace kiln {

/// It lives in shared memory. Each stage is aligned as a tensor copy needs.
template <class Stage, index_t Count>
    requires(Count > 0)
struct ring {
    struct slot {
        alignas(128) alignas(Stage) Stage stage;
    };

    slot slots[detail::size_t{Count}];
    async_barrier filled[detail::size_t{Count}];
    async_barrier emptied[detail::size_t{Count}];
};

namespace detail::exposed {

/// The stage that a thread comes to next, and how often it has been round.
template <index_t Count>
struct ring_position {
    index_t index = 0;
    uint32_t lap = 0;

    /// Gives the position before the step.
    KILN_INLINE ring_position step() {
        const ring_position before = *this;
        const bool wraps = index == Count - 1;
        index = wraps ? 0 : index + 1;
        lap += wraps ? 1U : 0U;
        return before;
    }
};

} // namespace detail::exposed

/// What `open_ring` gives: how far one thread has come in each of the four steps.
template <class Stage, index_t Count>
struct ring_cursor {
    ring<Stage, Count>* stages;
    detail::ring_position<Count> acquired{}, committed{}, awaited{}, released{};

    /// That of the stage acquired last, on which its tensor copies are started.
    KILN_INLINE async_barrier& barrier() const {
        return stages->filled[(acquired.index == 0 ? Count : acquired.index) - 1];
    }
};

/// All of `t`'s threads call it, once, and it synchronises them. `producers` threads will fill each stage,
/// and `consumers`, which are whole warps, empty it.
template <gpu_thread T, class Stage, index_t Count, integer Producers, integer Consumers>
KILN_INLINE ring_cursor<Stage, Count> open_ring(T t, ring<Stage, Count>& stages, Producers producers,
                                                Consumers consumers,
                                                detail::call_site site = detail::call_site::here()) {
    static_assert(detail::hopper_rule<T>{}.holds);
    if (detail::value_of(consumers) % 32 != 0) {
        detail::fail("kiln::open_ring: the consumers must be whole warps, not {} threads", consumers);
    }
    if (t.id() == 0) {
        for (index_t i = 0; i < Count; ++i) {
            detail::open_alone(t, stages.filled[i], producers, site);
            detail::open_alone(t, stages.emptied[i], detail::value_of(consumers) / 32, site);
        }
    }
    kiln::sync_threads(t, site);
    return {&stages};
}

/// A producer's next stage, once every consumer has released it.
template <gpu_thread T, class Stage, index_t Count>
KILN_INLINE Stage& acquire(T t, ring_cursor<Stage, Count>& cursor,
                           detail::call_site site = detail::call_site::here()) {
    const auto [index, lap] = cursor.acquired.step();
    kiln::wait(t, cursor.stages->emptied[index], lap - 1, site); // A new barrier has ended phase -1.
    return cursor.stages->slots[index].stage;
}

/// Hands the oldest stage that this producer holds to the consumers. They get it when its copies have come.
template <gpu_thread T, class Stage, index_t Count>
KILN_INLINE void commit(T t, ring_cursor<Stage, Count>& cursor,
                        detail::call_site site = detail::call_site::here()) {
    kiln::arrive(t, cursor.stages->filled[cursor.committed.step().index], site);
}

/// A consumer's next stage, once it is full.
template <gpu_thread T, class Stage, index_t Count>
KILN_INLINE Stage& wait(T t, ring_cursor<Stage, Count>& cursor,
                        detail::call_site site = detail::call_site::here()) {
    const auto [index, lap] = cursor.awaited.step();
    kiln::wait(t, cursor.stages->filled[index], lap, site);
    return cursor.stages->slots[index].stage;
}

/// Hands the oldest stage that this consumer holds back to the producers. Every lane of the warp calls it.
template <gpu_thread T, class Stage, index_t Count>
KILN_INLINE void release(T t, ring_cursor<Stage, Count>& cursor,
                         detail::call_site site = detail::call_site::here()) {
    static_assert(detail::hopper_rule<T>{}.holds);
    const detail::group_member<typename detail::block_thread<T>::type, 32> lane{t};
    async_barrier& emptied = cursor.stages->emptied[cursor.released.step().index];
    kiln::sync_threads(lane, site);
    if (lane.id() == 0) {
        detail::hopper_of<T>::arrive(t, &emptied, site);
    }
}

} // namespace kiln
