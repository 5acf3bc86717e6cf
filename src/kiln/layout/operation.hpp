// What an operation on layouts is written with. evaluate.hpp runs one.
#pragma once

#include "kiln/layout/swizzle.hpp"

namespace kiln::detail {

/// The base of an operation, with the defaults that it may replace. The operation adds
/// - `template <class V> static Results run(outcome<V>& out, const node<V>& operand, ...)`. `Results` is a
///   `result_handle`; or a struct of those and of compile-time facts; or `void`, for the layout that it built
///   in `out`.
/// - if it requires anything, `static void refuse(auto operand, ...)`, which fails. In constant evaluation
///   GCC and nvcc quote only the name of the variable that holds its message, so that should state the rule.
/// - if static values alone can break the rule, `template <bool MayHold> struct static_rule`, which asserts
///   it.
struct operation {
    /// The type of the run-time results: as wide as any operand needs.
    template <class... Operands>
    using index = offset_t<tuple<Operands...>>;
    /// Whether the operands come as one tuple, since there may be any number. `run` then builds one layout.
    static constexpr bool is_variadic = false;
    /// Whether the check at run time is made only with `KILN_CHECKS`.
    static constexpr bool waits_for_checks = false;
    /// A longer program is executed from a table.
    static constexpr index_t longest_straight_program = KILN_ON_DEVICE ? highest<index_t> : 64;
};

enum class result_kind : unsigned char { layout, tuple, array, integer, truth };

/// Names the node of an outcome that holds a result, and says what to make of it.
template <result_kind Kind>
struct result_handle {
    static constexpr result_kind kind = Kind;
    index_t node;

    static KILN_FUNCTION bool is(result_kind other) { return Kind == other; }
};

using layout_result = result_handle<result_kind::layout>;
/// The node's extents, nested alike.
using tuple_result = result_handle<result_kind::tuple>;
/// The extents of a flat node, all as run-time values.
using array_result = result_handle<result_kind::array>;
using integer_result = result_handle<result_kind::integer>;
using truth_result = result_handle<result_kind::truth>;

/// An operation's results, and whether its preconditions hold.
template <class V>
struct outcome : tree<V> {
    /// That of the operation's `index`.
    long_index_t highest_index = highest<long_index_t>;
    truth_t<V> is_lawful{true};
    bool needs_64_bits = false;
    /// Whether the operation gave up, since its result would have far too many leaves.
    bool has_overflowed = false;

    KILN_FUNCTION void require(const truth_t<V>& condition) { is_lawful = is_lawful && condition; }

    /// Requires a valid layout, of a result that may outgrow its operands. A static one widens by itself, and
    /// is judged by its type.
    KILN_FUNCTION void require_fit([[maybe_unused]] const node<V>& l, [[maybe_unused]] bool has_gaps = true) {
        if constexpr (same_as<V, term>) {
            bool is_static = true;
            for (const node<V>* n = &l; is_static && n != &l + l.span; ++n) {
                is_static = n->extent.is_known && n->stride.is_known;
            }
            require(is_static || highest_index > highest<index_t>
                        ? detail::is_valid<long_index_t>(l, has_gaps)
                        : detail::is_valid<index_t>(l, has_gaps));
            needs_64_bits = true;
        }
    }

    // A list is taken for the tuple of its modes.

    KILN_FUNCTION layout_result give_layout(const auto& node_or_list) {
        return layout_result{keep(node_or_list)};
    }
    KILN_FUNCTION tuple_result give_tuple(const auto& node_or_list) {
        return tuple_result{keep(node_or_list)};
    }
    KILN_FUNCTION array_result give_array(const tree<V>& list) { return array_result{keep(list)}; }
    KILN_FUNCTION integer_result give_integer(const V& value) { return integer_result{keep(value)}; }
    KILN_FUNCTION truth_result give_truth(const truth_t<V>& value) { return truth_result{keep(V(value))}; }

private:
    KILN_FUNCTION index_t keep(const V& value) {
        this->add_leaf(value, 0);
        return this->count - 1;
    }

    KILN_FUNCTION index_t keep(const node<V>& mode) {
        this->add(mode);
        return this->count - mode.span;
    }

    KILN_FUNCTION index_t keep(const tree<V>& list) {
        this->add_tuple(list.begin(), list.end());
        return this->count - list.count - 1;
    }
};

/// `wanted`, which must lie between `least` and `most`. A static one that does not is refused before it does
/// harm.
template <class V>
KILN_FUNCTION V required_within(outcome<V>& out, const V& wanted, long_index_t least, const V& most) {
    const truth_t<V> holds = !(wanted < least) && !(most < wanted);
    out.require(holds);
    return detail::surely(!holds) ? V{1} : wanted;
}

} // namespace kiln::detail
