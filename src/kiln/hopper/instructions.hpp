// A real thread's primitives on sm_90a. The simulator has the same.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/gpu.hpp"
#endif

namespace kiln::detail {
namespace exposed {

struct real_hopper_primitives {
    /// Whether a tensor map must be in the hardware's form.
    static constexpr bool is_real = true;

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    static KILN_DEVICE_INLINE uint32_t shared_address(auto, const void* p) {
        return hardware::shared_address(p);
    }

    /// A group's barrier is numbered by the group's middle, which no other group has.
    template <index_t Size>
    static KILN_DEVICE_INLINE void group_barrier(auto, index_t first, call_site) {
        hardware::publish_to_async_units();
        if constexpr (Size == 32) {
            asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
        } else {
            asm volatile("bar.sync %0, %1;" ::"r"((first + Size / 2) / 64), "n"(Size) : "memory");
        }
    }

    static KILN_DEVICE_INLINE void open_barrier(auto, void* barrier, index_t arrivals, call_site) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(hardware::shared_address(barrier)),
                     "r"(arrivals)
                     : "memory");
    }

    static KILN_DEVICE_INLINE void publish(auto) { hardware::publish_to_async_units(); }

    static KILN_DEVICE_INLINE void arrive(auto, void* barrier, call_site) {
        asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(hardware::shared_address(barrier))
                     : "memory");
    }

    static KILN_DEVICE_INLINE void expect_bytes(auto, void* barrier, index_t bytes, call_site) {
        asm volatile("mbarrier.expect_tx.shared::cta.b64 [%0], %1;" ::"r"(hardware::shared_address(barrier)),
                     "r"(bytes)
                     : "memory");
    }

    static KILN_DEVICE_INLINE void wait_for_phase(auto, void* barrier, uint32_t phase, call_site) {
        asm volatile("{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; "
                     "@!done bra again; }" ::"r"(hardware::shared_address(barrier)),
                     "r"(phase % 2)
                     : "memory");
    }

    /// The hardware cannot read a thread's own copy. nvcc 13.0 crashes at `__isLocal` of a parameter.
    static KILN_DEVICE_INLINE void require_in_place(const void* map) {
        uint32_t is_local = 0;
        asm("{ .reg .pred p; isspacep.local p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(is_local) : "l"(map));
        if (is_local != 0) {
            detail::fail(
                "kiln::copy_async: take the map as a const __grid_constant__ parameter, and by reference");
        }
    }

#define KILN_FOR_RANK(COPY)                                                                                  \
    if constexpr (Rank == 1) {                                                                               \
        COPY("1d", "{%3}");                                                                                  \
    } else if constexpr (Rank == 2) {                                                                        \
        COPY("2d", "{%3,%4}");                                                                               \
    } else if constexpr (Rank == 3) {                                                                        \
        COPY("3d", "{%3,%4,%5}");                                                                            \
    } else if constexpr (Rank == 4) {                                                                        \
        COPY("4d", "{%3,%4,%5,%6}");                                                                         \
    } else {                                                                                                 \
        COPY("5d", "{%3,%4,%5,%6,%7}");                                                                      \
    }
#define KILN_BOX(text, barrier)                                                                              \
    asm volatile("cp.async.bulk.tensor." text ::"l"(&map), "r"(hardware::shared_address(box)), "r"(barrier), \
                 "r"(start[0]), "r"(start[1]), "r"(start[2]), "r"(start[3]), "r"(start[4])                   \
                 : "memory")
#define KILN_LOAD(rank, start)                                                                               \
    KILN_BOX(rank ".shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%0, " start "], [%2];",       \
             hardware::shared_address(barrier))
#define KILN_STORE(rank, start) KILN_BOX(rank ".global.shared::cta.bulk_group [%0, " start "], [%1];", 0)

    template <index_t Rank>
    static KILN_DEVICE_INLINE void load_box(auto, const auto& map, const index_t* start, void* box,
                                            void* barrier, call_site) {
        require_in_place(&map);
        KILN_FOR_RANK(KILN_LOAD)
    }

    template <index_t Rank>
    static KILN_DEVICE_INLINE void store_box(auto, const auto& map, const index_t* start, const void* box,
                                             call_site) {
        require_in_place(&map);
        KILN_FOR_RANK(KILN_STORE)
    }

#undef KILN_FOR_RANK
#undef KILN_BOX
#undef KILN_LOAD
#undef KILN_STORE

    static KILN_DEVICE_INLINE void commit_stores(auto, call_site) {
        asm volatile("cp.async.bulk.commit_group;" ::: "memory");
    }

    template <index_t Pending>
    static KILN_DEVICE_INLINE void wait_stores(auto, call_site) {
        asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(Pending) : "memory");
    }
#else
    // In a pass for any other chip, `this_thread` has refused.
    static KILN_INLINE uint32_t shared_address(auto...) { return 0; }
    template <index_t>
    static KILN_INLINE void group_barrier(auto...) {}
    static KILN_INLINE void open_barrier(auto...) {}
    static KILN_INLINE void publish(auto...) {}
    static KILN_INLINE void arrive(auto...) {}
    static KILN_INLINE void expect_bytes(auto...) {}
    static KILN_INLINE void wait_for_phase(auto...) {}
    template <index_t>
    static KILN_INLINE void load_box(const auto&...) {}
    template <index_t>
    static KILN_INLINE void store_box(const auto&...) {}
    static KILN_INLINE void commit_stores(auto...) {}
    template <index_t>
    static KILN_INLINE void wait_stores(auto...) {}
#endif
};

} // namespace exposed

template <class Thread>
struct hopper_rule : rule {
    static_assert(bool{decltype(Thread::target)::chip == chip::sm_90a},
                  "kiln: only a thread of targets::sm_90a can do this");
};

template <class Thread>
using hopper_of = typename Thread::primitives::hopper;

} // namespace kiln::detail
