// Making a distribution: from a layout of threads, or from a table of who holds what.
#pragma once

#include "kiln/fragment/distribution.hpp"

namespace kiln {
namespace detail {

/// Whether these are positive integers, one or more, whose product fits `index_t`.
template <class V>
KILN_FUNCTION bool is_tile_shape(const node<V>& shape) {
    long_index_t size = shape.rank() > 0 ? 1 : 0;
    for (index_t m = 0; m < shape.rank(); ++m) {
        size =
            shape[m].is_leaf() && shape[m].extent > 0 ? detail::saturated_product(size, shape[m].extent) : 0;
    }
    return 0 < size && size <= highest<index_t>;
}

struct dealt_tile {
    digit_list digits;
    bool has_sound_operands = false;
    /// The size of a mode that is no whole number of rounds, and that of its round.
    long_index_t uneven_size = 0;
    long_index_t round = 0;
};

/// `block` is the layout from a group's block to the ids of its `Members`.
template <index_t Members>
struct dealing : operation {
    template <class V>
    static KILN_FUNCTION dealt_tile run(outcome<V>&, const node<V>& shape, const node<V>& groups,
                                        const node<V>& block) {
        dealt_tile result;
        result.has_sound_operands = detail::is_tile_shape(shape) && groups.rank() <= shape.rank() &&
                                    block.rank() == groups.rank() && detail::is_onto_its_size(groups) &&
                                    groups.size() > 0 && (!block.is_list || detail::is_tile_shape(block));
        for (index_t m = 0; result.has_sound_operands && m < groups.rank(); ++m) {
            const long_index_t round = detail::saturated_product(block[m].size(), groups[m].size());
            if (round <= 0 || shape[m].extent % round != 0) {
                return {{}, true, shape[m].extent, round};
            }
        }
        if (!result.has_sound_operands || groups.size() > highest<index_t> / Members) {
            return {};
        }
        result.digits = {static_cast<index_t>(groups.size()) * Members, shape.rank()};
        for (index_t m = 0; m < shape.rank(); ++m) {
            if (m < groups.rank()) {
                add_leaves(result.digits, m, block[m], Members == 1 ? 0 : 1);
                add_leaves(result.digits, m, groups[m], Members);
            }
            result.digits.add(m, shape[m].extent / result.digits.size_of(m), 0);
        }
        return result;
    }

    template <class V>
    static KILN_FUNCTION void add_leaves(digit_list& digits, index_t m, const node<V>& mode, index_t scale) {
        for (const node<V>& n : mode) {
            digits.add(m, n.is_leaf() ? n.extent : 1, n.extent > 1 ? n.stride * scale : 0);
        }
    }
};

template <bool HasSoundOperands, long_index_t Size, long_index_t Round>
struct dealing_rule : rule {
    static_assert(
        HasSoundOperands,
        "kiln::distribute: the shape must be flat, positive and fit index_t; the threads bijective, "
        "with no more modes; and the values one for each of theirs");
    static_assert(
        Size == Round,
        "kiln::distribute: each extent must be a multiple of its threads times their values; take a "
        "larger tile, and a window of the view");
};

struct read_table {
    digit_list digits;
    bool has_sound_operands = false;
    /// A range of the tile's elements, counted first mode fastest, that no thread holds.
    long_index_t first_missed = -1;
    long_index_t last_missed = -1;
    bool has_regular_shares = true;
};

struct reading_table : operation {
    template <class V>
    static KILN_FUNCTION read_table run(outcome<V>&, const node<V>& shape, const node<V>& table) {
        if (!detail::is_tile_shape(shape) || table.rank() != 2 || table.size() == 0 ||
            table[0].size() > highest<index_t>) {
            return {};
        }
        const long_index_t threads = table[0].size();
        const sorted_leaves<V> leaves(table);
        long_index_t reach = 0;
        for (const node<V>& n : leaves) {
            if (n.stride < 0) {
                return {};
            }
            reach += (n.extent - 1) * n.stride;
        }
        if (reach >= shape.size()) {
            return {};
        }

        // In order of stride, each leaf must start where the last ended. These are the digits of one integer.
        read_table result{{static_cast<index_t>(threads), shape.rank()}, true};
        digit_list flat;
        long_index_t covered = 1;
        for (index_t i = 0; i < leaves.count; ++i) {
            const node<V>& n = leaves.nodes[i];
            if (n.stride > covered) {
                return {{}, true, covered, n.stride - 1};
            }
            if (n.stride > 0) {
                result.has_regular_shares = result.has_regular_shares && n.stride == covered;
                flat.add(0, result.has_regular_shares ? n.extent : 1,
                         leaves.steps[i] < threads ? leaves.steps[i] : 0);
                covered += (n.extent - 1) * n.stride;
            }
        }
        if (covered < shape.size()) {
            return {{}, true, covered, shape.size() - 1};
        }
        result.has_regular_shares =
            result.has_regular_shares && split_among_modes(flat, shape, result.digits);
        return result;
    }

    /// Fails if a digit does not part evenly at the end of a mode.
    template <class V>
    static KILN_FUNCTION bool split_among_modes(const digit_list& flat, const node<V>& shape,
                                                digit_list& out) {
        index_t mode = -1;
        long_index_t room = 1;
        for (digit d : flat) {
            while (d.extent > 1) {
                while (room == 1) {
                    room = shape[++mode].extent;
                }
                const auto part = static_cast<index_t>(detail::smaller<long_index_t>(room, d.extent));
                if (room % part != 0 || d.extent % part != 0) {
                    return false;
                }
                out.add(mode, part, d.id_step);
                room /= part;
                d = {d.mode, d.extent / part, d.id_step * part};
            }
        }
        return true;
    }
};

template <long_index_t FirstMissed, long_index_t LastMissed>
struct missed_elements_rule : rule {
    static_assert(LastMissed < FirstMissed || LastMissed < 0,
                  "kiln::make_distribution: the layout misses these elements of the tile");
};

template <class Operation, class... Operands>
struct digits_by {
    static constexpr auto found = results_of<Operation, Operands...>;
    static constexpr digit_list digits = found.digits;
};

template <index_t Members, class Shape, class Groups, class Block>
KILN_INLINE auto deal() {
    using work = digits_by<dealing<Members>, Shape, Groups, Block>;
    static_assert(
        dealing_rule<work::found.has_sound_operands, work::found.uneven_size, work::found.round>{}.holds);
    return distribution_from<work>{};
}

} // namespace detail

/// Thread `id` holds the elements of `partition(v, threads, id, values)`, for a view `v` of that shape.
template <integer_tuple Shape, strided_layout Threads,
          integer_tuple Values = make_uniform_sequence<detail::layout_rank<Threads>, 1>>
    requires known_at_compile_time<Shape> && known_at_compile_time<Threads> && known_at_compile_time<Values>
KILN_INLINE auto distribute(Shape, Threads, Values = Values{}) {
    return detail::deal<1, Shape, Threads, Values>();
}

/// Each of `groups` takes blocks of `inner.shape()`, and shares them among its members as `inner` does. The
/// id of a thread is `group * inner.threads() + member`.
template <integer_tuple Shape, strided_layout Groups, any_distribution Inner>
    requires known_at_compile_time<Shape> && known_at_compile_time<Groups>
KILN_INLINE auto distribute(Shape, Groups, Inner) {
    return detail::deal<detail::digits_of<Inner>.threads, Shape, Groups, decltype(Inner::owners())>();
}

/// Thread `t` holds the elements `table(t, v)` of the tile, which are counted with its first mode fastest.
/// This is CuTe's thread-value layout. The order of the values does not matter.
template <integer_tuple Shape, strided_layout Table>
    requires known_at_compile_time<Shape> && known_at_compile_time<Table>
KILN_INLINE auto make_distribution(Shape, Table) {
    using work = detail::digits_by<detail::reading_table, Shape, Table>;
    static_assert(work::found.has_sound_operands,
                  "kiln::make_distribution: the shape must be flat, positive and fit index_t, and the layout "
                  "must map (thread, value) to elements within it");
    static_assert(work::found.has_regular_shares,
                  "kiln::make_distribution: each share must be some rows by some columns, at even steps, and "
                  "two shares the same or disjoint");
    static_assert(detail::missed_elements_rule<work::found.first_missed, work::found.last_missed>{}.holds);
    return detail::distribution_from<work>{};
}

KILN_NAMES_ITS_RULE(distribute, shape_threads_and_values_are_known_at_compile_time)

} // namespace kiln
