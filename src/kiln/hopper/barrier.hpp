// A barrier at which some threads arrive, and others wait.
#pragma once

#include "kiln/hopper/instructions.hpp"

namespace kiln {

/// It lives in shared memory, and goes through phases 0, 1, 2 and so on. A phase ends when it has had all its
/// arrivals, and the bytes of each tensor copy that was started on it.
struct async_barrier {
    detail::uint64_t state;
};

namespace detail {

inline constexpr index_t most_arrivals = (1 << 20) - 1;

/// One thread opens it. The others may use it after a barrier.
template <class Thread, class Count>
KILN_INLINE void open_alone(Thread t, async_barrier& barrier, Count arrivals, call_site site) {
    const auto count = detail::value_of(arrivals);
    if (detail::less_value(count, 1) || detail::less_value(most_arrivals, count)) {
        detail::fail("kiln: a barrier takes 1 to 2^20 - 1 arrivals, not {}", count);
    }
    detail::require_in_shared_memory("open_barrier", &barrier);
    hopper_of<Thread>::open_barrier(t, &barrier, static_cast<index_t>(count), site);
}

} // namespace detail

/// Starts phase 0, and sets how many arrivals each phase takes. All of `t`'s threads call it, once, and it
/// synchronises them.
template <gpu_thread T, integer Count>
KILN_INLINE void open_barrier(T t, async_barrier& barrier, Count arrivals,
                              detail::call_site site = detail::call_site::here()) {
    static_assert(detail::hopper_rule<T>{}.holds);
    if (t.id() == 0) {
        detail::open_alone(t, barrier, arrivals, site);
    }
    kiln::sync_threads(t, site);
}

/// One arrival. Whoever waits for this phase then sees what the thread did before.
template <gpu_thread T>
KILN_INLINE void arrive(T t, async_barrier& barrier, detail::call_site site = detail::call_site::here()) {
    static_assert(detail::hopper_rule<T>{}.holds);
    detail::hopper_of<T>::publish(t);
    detail::hopper_of<T>::arrive(t, &barrier, site);
}

/// Returns once `phase` has ended. It must be the barrier's current phase, or the one before.
template <gpu_thread T, integer Phase>
KILN_INLINE void wait(T t, async_barrier& barrier, Phase phase,
                      detail::call_site site = detail::call_site::here()) {
    static_assert(detail::hopper_rule<T>{}.holds);
    detail::hopper_of<T>::wait_for_phase(t, &barrier, static_cast<detail::uint32_t>(detail::value_of(phase)),
                                         site);
}

} // namespace kiln
