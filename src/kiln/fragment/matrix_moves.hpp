// `ldmatrix` and `stmatrix`, behind `load` and `store`. matrix_plan.hpp says what they do.
#pragma once

#include "kiln/fragment/fragment.hpp"
#include "kiln/fragment/matrix_plan.hpp"

namespace kiln::detail {

/// One lane's operands for `Count` instructions.
template <bank_traffic Way, bool IsTransposed, index_t Count>
struct matrix_moves {
    static constexpr index_t warps = 1;
    static constexpr bool is_load = Way == bank_traffic::read;

    using byte = conditional_t<is_load, const unsigned char, unsigned char>;

    /// The first row of thread 0, by which the simulator tells views apart.
    byte* start;
    byte* rows[size_t{Count}];
    uint32_t words[size_t{Count}][matrices_together];

#ifdef __CUDA_ARCH__
#define KILN_LDMATRIX(variant)                                                                               \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" variant ".shared.b16 {%0,%1,%2,%3}, [%4];"                  \
                 : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])                                            \
                 : "r"(row)                                                                                  \
                 : "memory")
#define KILN_STMATRIX(variant)                                                                               \
    asm volatile("stmatrix.sync.aligned.m8n8.x4" variant ".shared.b16 [%4], {%0,%1,%2,%3};" ::"r"(w[0]),     \
                 "r"(w[1]), "r"(w[2]), "r"(w[3]), "r"(row)                                                   \
                 : "memory")

    KILN_DEVICE_INLINE void issue() {
        KILN_UNROLL
        for (index_t i = 0; i < Count; ++i) {
            uint32_t* const w = words[i];
            const uint32_t row = hardware::shared_address(rows[i]);
            if constexpr (is_load && IsTransposed) {
                KILN_LDMATRIX(".trans");
            } else if constexpr (is_load) {
                KILN_LDMATRIX("");
            } else if constexpr (IsTransposed) {
                KILN_STMATRIX(".trans");
            } else {
                KILN_STMATRIX("");
            }
        }
    }

#undef KILN_LDMATRIX
#undef KILN_STMATRIX
#elif !KILN_ON_DEVICE && KILN_HOSTED
    // In the simulator each lane accesses the row that it names, and the lanes trade halves.

    void before_exchange() {
        for (index_t i = 0; is_load && i < Count; ++i) {
            in_shared_memory::watch_bytes(memory_use::read, rows[i], matrix_row_bytes);
            KILN_MEMCPY(words[i], rows[i], matrix_row_bytes);
        }
    }

    using warp_halves = unsigned short[32][matrix_row_bytes / 2];

    static void trade(const warp_halves& given, warp_halves& taken) {
        for (index_t lane = 0; lane < 32; ++lane) {
            for (index_t half = 0; half < matrix_row_bytes / 2; ++half) {
                const index_t in_pair = 2 * (lane % 4) + half % 2;
                const index_t row = 8 * (half / 2) + (IsTransposed ? in_pair : lane / 4);
                const index_t column = IsTransposed ? lane / 4 : in_pair;
                (is_load ? taken[lane][half] : taken[row][column]) =
                    is_load ? given[row][column] : given[lane][half];
            }
        }
    }

    static void exchange(void* const* lanes) {
        for (index_t lane = 1; lane < 32; ++lane) {
            if (static_cast<matrix_moves*>(lanes[lane])->start !=
                static_cast<matrix_moves*>(lanes[0])->start) {
                detail::fail("kiln::{}: lanes 0 and {} of a warp give different views",
                             is_load ? "load" : "store", lane);
            }
        }
        for (index_t i = 0; i < Count; ++i) {
            warp_halves given;
            warp_halves taken;
            for (index_t lane = 0; lane < 32; ++lane) {
                KILN_MEMCPY(given[lane], static_cast<matrix_moves*>(lanes[lane])->words[i], matrix_row_bytes);
            }
            trade(given, taken);
            for (index_t lane = 0; lane < 32; ++lane) {
                KILN_MEMCPY(static_cast<matrix_moves*>(lanes[lane])->words[i], taken[lane], matrix_row_bytes);
            }
        }
    }

    void after_exchange() {
        if constexpr (!is_load) {
            for (index_t i = 0; i < Count; ++i) {
                in_shared_memory::watch_bytes(memory_use::write, rows[i], matrix_row_bytes);
                KILN_MEMCPY(rows[i], words[i], matrix_row_bytes);
            }
        }
    }
#endif
};

template <class View, class D, bank_traffic Way>
struct matrices_of {
    static constexpr index_t element_bytes = pointer_facts<typename View::pointer>::bits / 8;
    static constexpr long_index_t period = swizzle_of<typename View::layout_type>.period;
    static constexpr matrix_plan plan{accesses_of<typename View::strided_type, D, Way>, element_bytes,
                                      swizzle_of<typename View::layout_type>.run};
    static constexpr index_t count = plan.rows.vectors();
    using moves = matrix_moves<Way, plan.is_transposed, count>;

    template <strided_digit Digit>
    static KILN_INLINE index_t offset_by([[maybe_unused]] index_t id) {
        if constexpr (Digit.id_step == 0) {
            return 0;
        } else {
            return id / Digit.id_step % Digit.extent * static_cast<index_t>(Digit.stride);
        }
    }

    static KILN_FUNCTION long_index_t find_thread_bits() {
        long_index_t bits = 0;
        for (index_t w = 0; w < plan.rows.warps(32); ++w) {
            const warp_start start = plan.rows.start_of_warp(w, 32);
            for (const long_index_t offset : start.offsets) {
                bits |= offset;
            }
        }
        return bits;
    }
    /// Those that a thread's own offset may have.
    static constexpr long_index_t thread_bits = find_thread_bits();

    /// A swizzle is linear in bits, and moves whole periods as they are. So the static part of an offset is
    /// applied after it where it can be, and many rows share one run-time address.
    template <index_t Offset>
    static KILN_INLINE index_t byte_at(const View& v, index_t own) {
        const auto fixed = detail::origin_of(v.layout()) + number<Offset>{};
        if constexpr (period == 1) {
            return (static_cast<index_t>(fixed) + own) * element_bytes;
        } else {
            const typename View::layout_type::swizzle_type flip;
            constexpr index_t known =
                static_integer<decltype(fixed)> ? static_cast<index_t>(decltype(fixed){}) : Offset;
            constexpr auto rest = static_cast<index_t>(known % period);
            if constexpr (static_integer<decltype(fixed)> && (rest & thread_bits) == 0) {
                return (flip(own) * element_bytes ^ flip(rest) * element_bytes) +
                       (known - rest) * element_bytes;
            } else {
                return flip(static_cast<index_t>(fixed) - (known - rest) + own) * element_bytes +
                       (known - rest) * element_bytes;
            }
        }
    }

    template <index_t... Digits, index_t... Is>
    static KILN_INLINE_IN_KERNELS moves aimed(const View& v, index_t id, sequence<Digits...>,
                                              sequence<Is...>) {
        const index_t own = (0 + ... + offset_by<plan.rows.digits[Digits]>(id));
        conditional_t<moves::is_load, const void*, void*> const data = detail::address_of(v.data());
        detail::require_in_shared_memory(moves::is_load ? "load" : "store", data);
        auto* const first = static_cast<typename moves::byte*>(data);
        return {first + byte_at<0>(v, 0),
                {first + byte_at<static_cast<index_t>(plan.rows.offset_of_vector(Is))>(v, own)...},
                {}};
    }

    static KILN_INLINE moves aimed(const View& v, index_t id) {
        return aimed(v, id, make_index_sequence<plan.rows.count>{}, make_index_sequence<count>{});
    }

    /// Where a word's first element is in the fragment, in bytes.
    static KILN_FUNCTION index_t byte_of_word(index_t word) {
        const index_t matrix = word % matrices_together;
        return element_bytes * (plan.rows.start_of_vector(word / matrices_together).register_step +
                                matrix % 2 * plan.matrix_steps[0] + matrix / 2 * plan.matrix_steps[1]);
    }

    /// A word moves whole if its elements are neighbours in the fragment too.
    static constexpr index_t piece = plan.element_step == 1 ? 4 : element_bytes;
    static constexpr long_index_t piece_step = long_index_t{plan.element_step} * element_bytes;
    using piece_type = typename aligned_words<size_t{piece}, size_t{piece}>::word;

    static KILN_INLINE_IN_KERNELS void put(uint32_t word, unsigned char* first) {
        KILN_UNROLL
        for (index_t i = 0; i < 4 / piece; ++i) {
            detail::store_bytes(first + i * piece_step, static_cast<piece_type>(word >> 8 * piece * i));
        }
    }

    static KILN_INLINE_IN_KERNELS uint32_t get(const unsigned char* first) {
        uint32_t word = 0;
        KILN_UNROLL
        for (index_t i = 0; i < 4 / piece; ++i) {
            word |= uint32_t{detail::load_bytes<piece_type>(first + i * piece_step)} << 8 * piece * i;
        }
        return word;
    }

    template <index_t... Words>
    static KILN_INLINE void unpack(const moves& work, unsigned char* registers, sequence<Words...>) {
        KILN_IN_ORDER(put(work.words[Words / matrices_together][Words % matrices_together],
                          registers + number<byte_of_word(Words)>::value));
    }

    template <index_t... Words>
    static KILN_INLINE void pack(moves& work, const unsigned char* registers, sequence<Words...>) {
        KILN_IN_ORDER(work.words[Words / matrices_together][Words % matrices_together] =
                          get(registers + number<byte_of_word(Words)>::value));
    }

    using all_words = make_index_sequence<long_index_t{count} * matrices_together>;
};

/// If every element exists. The type must prove that each row of a matrix is 16 aligned bytes.
template <class View, class D, class Target, bank_traffic Way>
KILN_FUNCTION bool moves_as_matrices() {
    using facts = pointer_facts<typename View::pointer>;
    if constexpr (detail::has_matrix_moves(Target::chip, Way) && shared_view<View> && strided_view<View> &&
                  known_at_compile_time<typename View::strided_type> && facts::kind != storage_kind::other &&
                  facts::bits % 8 == 0 && 32 % facts::bits == 0 &&
                  View::alignment_type::base_bits >= 8 * matrix_row_bytes) {
        constexpr index_t m = detail::first_misfit<View, D>();
        if constexpr (survey_of<View>.modes[m].size == digits_of<D>.size_of(m)) {
            return matrices_of<View, D, Way>::plan.fits;
        }
    }
    return false;
}

template <class Thread, class View, class T, class D>
KILN_INLINE_IN_KERNELS void load_matrices(Thread t, index_t id, const View& v, fragment<T, D>& f,
                                          call_site site) {
    using matrices = matrices_of<View, D, bank_traffic::read>;
    auto work = matrices::aimed(v, id);
    Thread::primitives::collective(t, work, site);
    matrices::unpack(work, reinterpret_cast<unsigned char*>(f.registers.storage),
                     typename matrices::all_words{});
}

template <class Thread, class T, class D, class View>
KILN_INLINE_IN_KERNELS void store_matrices(Thread t, index_t id, const fragment<T, D>& f, const View& v,
                                           call_site site) {
    using matrices = matrices_of<View, D, bank_traffic::write>;
    auto work = matrices::aimed(v, id);
    matrices::pack(work, reinterpret_cast<const unsigned char*>(f.registers.storage),
                   typename matrices::all_words{});
    Thread::primitives::collective(t, work, site);
}

} // namespace kiln::detail
