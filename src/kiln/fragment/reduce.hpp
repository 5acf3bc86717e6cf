// Reducing each line of a tile: within a thread, then within a warp by shuffles, then through shared memory.
#pragma once

#include "kiln/fragment/transfer.hpp"

namespace kiln {
namespace detail {

/// The digits of threads in one mode, parted into those that a shuffle reaches and the others.
struct reduction_plan {
    /// A bit for each mask of `shuffle_xor`.
    index_t lane_bits = 0;
    digit_list others;
    /// The same two for the partial results that the others leave. A thread reads a few, and its lanes the
    /// rest.
    index_t last_lane_bits = 0;
    digit_list gathered;

    KILN_FUNCTION reduction_plan(const digit_list& all, index_t mode, index_t lanes) {
        for (digit d : all) {
            if (d.mode == mode && d.is_of_threads()) {
                for (; d.extent % 2 == 0 && d.id_step < lanes && lanes % d.id_step == 0; d.id_step *= 2) {
                    lane_bits |= d.id_step;
                    d.extent /= 2;
                }
                others.add(mode, d.extent, d.id_step);
            }
        }

        constexpr index_t read_together = 4; // One vector of floats, which is cheaper than two shuffles.
        index_t each = others.threads_in(mode);
        for (; each % 2 == 0 && each > read_together && last_lane_bits != lane_bits; each /= 2) {
            last_lane_bits |= detail::power_of_two_in(lane_bits - last_lane_bits);
        }
        gathered.add(mode, each, 0);
        for (index_t rest = last_lane_bits; rest != 0; rest &= rest - 1) {
            gathered.add(mode, 2, detail::power_of_two_in(rest));
        }
    }
};

/// After the shuffles, each line has one partial result for each of `parts`. They are a tile of their own,
/// which the threads write by one distribution and read by another.
template <class D, index_t Mode, index_t Lanes>
struct reduction {
    static constexpr reduction_plan plan{digits_of<D>, Mode, Lanes};
    static constexpr index_t lane_bits = plan.lane_bits;
    static constexpr index_t last_lane_bits = plan.last_lane_bits;
    static constexpr index_t parts = plan.others.threads_in(Mode);

    struct writers {
        static constexpr digit_list digits = detail::with_mode(digits_of<D>, Mode, plan.others);
    };
    struct readers {
        static constexpr digit_list digits = detail::with_mode(digits_of<D>, Mode, plan.gathered);
    };
};

/// No target has fewer, and more lanes leave fewer parts.
inline constexpr index_t fewest_lanes = 32;

template <class D, index_t Mode>
KILN_FUNCTION index_t count_partial_results() {
    index_t count = reduction<D, Mode, fewest_lanes>::parts;
    for (index_t m = 0; m < digits_of<D>.rank; ++m) {
        count *= m == Mode ? 1 : digits_of<D>.size_of(m);
    }
    return count;
}

template <class Operation, class T>
using combined_t = remove_cvref_t<call_result_t<Operation, const T&, const T&>>;

/// `Operation` combines two `T`s, and two of its results, to one type that a shuffle can carry.
template <class Operation, class T>
concept combines_in_any_order =
    gives_a_value<Operation, const T&, const T&> && __is_trivially_copyable(combined_t<Operation, T>) &&
    constructible<combined_t<Operation, T>, const T&> &&
    same_as<combined_t<Operation, combined_t<Operation, T>>, combined_t<Operation, T>>;

/// Folds what this thread holds of each line.
KILN_CALLS_USER_CODE
template <index_t Mode, class T, class D, class Result, class Operation>
KILN_INLINE void fold_share(const fragment<T, D>& f, Result& result, Operation& combine) {
    using total_type = typename Result::value_type;
    constexpr index_t length = digits_of<remove_cvref_t<D>>.values_in(Mode);
    constexpr index_t stride = digits_of<remove_cvref_t<D>>.register_stride(Mode);
    constexpr index_t lines = decltype(kiln::size(result.registers))::value;
    KILN_UNROLL
    for (index_t line = 0; line < lines; ++line) {
        const auto first = f.local().data() + (line / stride * length * stride + line % stride);
        auto total = detail::load_as<total_type>(first);
        KILN_UNROLL
        for (index_t i = 1; i < length; ++i) {
            total = combine(total, detail::load_as<total_type>(first + i * stride));
        }
        result.local().data()[line] = total;
    }
}

/// Each lane gets the same bits, since both of a pair combine the same two values.
KILN_CALLS_USER_CODE
template <index_t LaneBits, class Thread, class Result, class Operation>
KILN_INLINE void fold_lanes(Thread t, Result& result, Operation& combine, call_site site) {
    using total_type = typename Result::value_type;
    if constexpr (LaneBits != 0) {
        constexpr index_t mask = detail::power_of_two_in(LaneBits);
        constexpr index_t lines = decltype(kiln::size(result.registers))::value;
        KILN_UNROLL
        for (index_t line = 0; line < lines; ++line) {
            const total_type own = result.local().data()[line];
            result.local().data()[line] = combine(own, kiln::shuffle_xor(t, own, number<mask>{}, site));
        }
        detail::fold_lanes<LaneBits - mask>(t, result, combine, site);
    }
}

template <index_t Mode, class Thread, class T, class D, class Operation>
KILN_INLINE auto fold_warp(Thread t, const fragment<T, D>& f, Operation& combine, call_site site) {
    using spread = remove_cvref_t<D>;
    static_cast<void>(detail::id_in<spread>(t));
    auto result = kiln::make_fragment<combined_t<Operation, T>>(kiln::reduced<Mode>(spread{}));
    detail::fold_share<Mode>(f, result, combine);
    using work = reduction<spread, Mode, decltype(Thread::target.lanes())::value>;
    detail::fold_lanes<work::lane_bits>(t, result, combine, site);
    return result;
}

template <class Given, class Needed, index_t Room, index_t Count>
struct workspace_rule : rule {
    static_assert(bool{same_as<Given, Needed> && Count <= Room},
                  "kiln::reduce_along: the workspace must be for the result's type, and for this "
                  "distribution and mode");
};

/// The partial results of a line are neighbours.
template <class Writers, index_t Mode, index_t... Modes>
KILN_INLINE auto partial_results_layout(sequence<Modes...>) {
    constexpr auto others =
        kiln::row_major(number<(Modes == Mode ? 1 : digits_of<Writers>.size_of(Modes))>{}...);
    constexpr index_t parts = digits_of<Writers>.size_of(Mode);
    return kiln::make_layout(
        Writers::shape(),
        sequence<(Modes == Mode ? 1 : parts * decltype(+kiln::get<Modes>(others.stride()))::value)...>{});
}

} // namespace detail

/// Room in shared memory for `reduce_along<Mode>` of a fragment over `D`, with results of type `T`. Calls may
/// use it one after another.
template <class T, any_distribution D, index_t Mode>
    requires(0 <= Mode && Mode < detail::digits_of<detail::remove_cvref_t<D>>.rank)
struct reduction_workspace {
    static constexpr index_t size = detail::count_partial_results<detail::remove_cvref_t<D>, Mode>();

    shared_array<T, layout<number<size>, number<1>>> partial_results;
};

namespace detail {

template <class T>
inline constexpr bool is_workspace = false;
template <class T, any_distribution D, index_t Mode>
inline constexpr bool is_workspace<reduction_workspace<T, D, Mode>> = true;

} // namespace detail

/// Combines each line along `Mode`, in an order that the distribution and the target fix. So `combine` must
/// be associative and commutative. Each thread that held part of a line gets its result.
template <index_t Mode, gpu_thread Thread, class T, class D, class Operation>
    requires(bool{detail::combines_in_any_order<Operation, T>})
KILN_INLINE auto reduce_along(Thread t, const fragment<T, D>& f, Operation&& combine,
                              detail::call_site site = detail::call_site::here()) {
    using spread = detail::remove_cvref_t<D>;
    static_assert(detail::distributed_mode_rule<Mode, detail::digits_of<spread>.rank>{}.holds);
    using work = detail::reduction<spread, Mode, decltype(Thread::target.lanes())::value>;
    static_assert(bool{work::parts == 1}, "kiln::reduce_along: shuffles cannot reach all of a line on this "
                                          "target; pass a reduction_workspace in shared memory");
    return detail::fold_warp<Mode>(t, f, combine, site);
}

/// The same for lines that may cross warps. If they do, it synchronises the block.
template <index_t Mode, gpu_thread Thread, class T, class D, class Operation, class Workspace>
    requires(bool{detail::combines_in_any_order<Operation, T>}) && detail::is_workspace<Workspace>
KILN_INLINE auto reduce_along(Thread t, const fragment<T, D>& f, Operation&& combine, Workspace& workspace,
                              detail::call_site site = detail::call_site::here()) {
    using spread = detail::remove_cvref_t<D>;
    using total_type = detail::combined_t<Operation, T>;
    static_assert(detail::distributed_mode_rule<Mode, detail::digits_of<spread>.rank>{}.holds);
    static_assert(
        detail::workspace_rule<typename decltype(Workspace::partial_results)::value_type, total_type,
                               Workspace::size, detail::count_partial_results<spread, Mode>()>{}
            .holds);
    using work = detail::reduction<spread, Mode, decltype(Thread::target.lanes())::value>;

    auto result = detail::fold_warp<Mode>(t, f, combine, site);
    if constexpr (work::parts > 1) {
        using writers = detail::distribution_from<typename work::writers>;
        const auto all = workspace.partial_results.view();
        detail::require_in_shared_memory("reduce_along", &workspace);
        const auto partial_results = detail::view_of<typename decltype(all)::alignment_type>(
            all.data(),
            detail::partial_results_layout<writers, Mode>(
                make_index_sequence<detail::digits_of<spread>.rank>{}),
            detail::no_bounds{});
        kiln::store(t, fragment<total_type, writers>{result.registers}, partial_results, site);
        kiln::sync_threads(t, site);
        const auto lines =
            kiln::load(t, partial_results, detail::distribution_from<typename work::readers>{});
        kiln::sync_threads(t, site); // The next call writes here again.
        detail::fold_share<Mode>(lines, result, combine);
        detail::fold_lanes<work::last_lane_bits>(t, result, combine, site);
    }
    return result;
}

KILN_NAMES_ITS_RULE(reduce_along, callable_combines_in_any_order)

} // namespace kiln
