// Runs an operation at compile time. Its plan is the results' nesting and known values, and a program
// for the values that are not known.
#pragma once

#include "kiln/layout/operation.hpp"

namespace kiln::detail {

/// What stands for a node's extent or stride in the result's type.
enum class source_kind : unsigned char { run_time, number, long_number, tuple };

/// A known value, or the register that will hold one. A tuple's is its own place among the nodes.
struct source {
    long_index_t value;
    source_kind kind;

    KILN_FUNCTION bool is_known() const { return kind != source_kind::run_time; }
};

KILN_FUNCTION source source_of(long_index_t value) {
    return {value, value == static_cast<index_t>(value) ? source_kind::number : source_kind::long_number};
}
KILN_FUNCTION source source_of(const term& t) {
    return t.is_known ? detail::source_of(t.value) : source{t.value, source_kind::run_time};
}

struct planned_node {
    source extent;
    source stride;
    index_t modes;
    index_t span;
};

/// A class, since constant evaluation ends a local array element by element.
struct register_marks {
    bool is_live[max_registers];

    KILN_FUNCTION void note(const term& t) {
        if (!t.is_known) {
            is_live[t.value] = true;
        }
    }
};

/// What static values say of an operation's preconditions. An open question is answered by the program.
enum class verdict_kind : unsigned char { lawful, unlawful, open, overflowed };

/// What `evaluate` gives.
enum class delivery_kind : unsigned char {
    /// One static layout, lawful and not swizzled: there is nothing to do but name it.
    type_alone,
    lone_result,
    under_swizzle,
    evaluation,
};

/// All of a plan but the names of its results, so that operations share its functions. If the capacities are
/// too small, it holds only the counts.
template <index_t NodeCapacity, index_t ProgramCapacity>
struct plan_body {
    planned_node nodes[size_t{NodeCapacity}]{};
    index_t node_count = 0;
    verdict_kind verdict = verdict_kind::lawful;
    index_t verdict_register = 0;
    delivery_kind delivery = delivery_kind::evaluation;

    /// The program, last instruction first.
    instruction backward[size_t{ProgramCapacity} + 1]{};
    index_t length = 0;
    index_t registers = 0;
    /// Whether the registers need 64 bits even if the results have 32.
    bool needs_64_bits = false;
    /// Whether the program is executed from a table, and not as straight code.
    bool is_table = false;

    // See `form::is`.
    KILN_FUNCTION bool is(verdict_kind other) const { return verdict == other; }
    KILN_FUNCTION bool gives(delivery_kind other) const { return delivery == other; }

    KILN_FUNCTION bool is_complete() const { return node_count <= NodeCapacity && length <= ProgramCapacity; }

    KILN_FUNCTION index_t mode(index_t parent, index_t i) const {
        index_t n = parent + 1;
        for (; i > 0; --i) {
            n += nodes[n].span;
        }
        return n;
    }

    /// The registers of the first `Count` run-time leaves under `root`: the shape's, then the stride's.
    template <index_t Count>
    KILN_FUNCTION index_list<Count> outputs(index_t root) const {
        index_list<Count> list{};
        for (index_t pass = 0; pass < 2; ++pass) {
            for (const planned_node* n = nodes + root; n != nodes + root + nodes[root].span; ++n) {
                const source& s = pass == 0 ? n->extent : n->stride;
                if (!s.is_known() && list.size < Count) {
                    list.values[list.size++] = static_cast<index_t>(s.value);
                }
            }
        }
        return list;
    }

    template <index_t Length>
    KILN_FUNCTION array<instruction, Length> trimmed_program() const {
        array<instruction, Length> result{};
        for (index_t i = 0; i < Length; ++i) {
            result.elements[i] = backward[Length - 1 - i];
        }
        return result;
    }

    /// Keeps the instructions that the result depends on.
    KILN_FUNCTION void keep_live(const recording& recorded, const outcome<term>& out,
                                 index_t longest_straight) {
        registers = recorded.registers;
        register_marks marks{};
        marks.note(out.is_lawful);
        for (const node<term>& n : out) {
            marks.note(n.extent);
            marks.note(n.stride);
        }
        index_t calls = 0;
        for (index_t r = registers - 1; r >= recorded.inputs; --r) {
            if (!marks.is_live[r]) {
                continue;
            }
            const instruction& i = backward[length < ProgramCapacity ? length : ProgramCapacity] =
                recorded.instructions[r];
            ++length;
            if (!i.a_is_known) {
                marks.is_live[i.a] = true;
            }
            if (!i.b_is_known) {
                marks.is_live[i.b] = true;
            }
            if (!i.c_is_known) {
                marks.is_live[i.c] = true;
            }
            if (i.code == opcode::call) {
                ++calls;
            }
            if (!needs_64_bits) {
                needs_64_bits = detail::needs_64_bits(i);
            }
        }
        is_table = length + 3 * calls > longest_straight; // A call stands for about four instructions.
    }

    template <class V>
    KILN_FUNCTION void keep_nodes(const outcome<V>& out) {
        node_count = out.count;
        for (index_t i = 0; i < out.count && i < NodeCapacity; ++i) {
            const node<V>& n = out.nodes[i];
            if (n.modes < 0) {
                nodes[i] = {detail::source_of(n.extent), detail::source_of(n.stride), -1, 1};
            } else {
                [[maybe_unused]] const source itself{i, source_kind::tuple};
                nodes[i] = {itself, itself, n.modes, n.span};
            }
        }
    }

    template <class V>
    KILN_FUNCTION void judge(const outcome<V>& out) {
        const source is_lawful = detail::source_of(out.is_lawful);
        if (out.has_overflowed) {
            verdict = verdict_kind::overflowed;
        } else if (!is_lawful.is_known()) {
            verdict = verdict_kind::open;
            verdict_register = static_cast<index_t>(is_lawful.value);
        } else if (is_lawful.value == 0) {
            verdict = verdict_kind::unlawful;
        }
    }

    KILN_FUNCTION void choose_delivery(result_kind lone, const form& operands) {
        if (lone == result_kind::layout && operands.has_other) {
            delivery = delivery_kind::under_swizzle;
        } else if (lone == result_kind::layout && operands.run_time_integers == 0 &&
                   verdict == verdict_kind::lawful) {
            delivery = delivery_kind::type_alone;
        } else {
            delivery = delivery_kind::lone_result;
        }
    }
};

template <class Results, index_t NodeCapacity, index_t ProgramCapacity>
struct plan : plan_body<NodeCapacity, ProgramCapacity> {
    Results results{};
};

/// The results of an operation on the modes of `operands` or, if it is variadic, on their tuple.
template <class Operation, class V, index_t... Is>
KILN_FUNCTION auto run_operation(outcome<V>& out, const node<V>& operands, sequence<Is...>) {
    if constexpr (Operation::is_variadic) {
        Operation::run(out, operands);
        return layout_result{0};
    } else if constexpr (same_as<decltype(Operation::run(out, operands[Is]...)), void>) {
        Operation::run(out, operands[Is]...);
        return layout_result{0};
    } else {
        return Operation::run(out, operands[Is]...);
    }
}

template <class Operation, bool IsStatic, index_t NodeCapacity, index_t ProgramCapacity, index_t Arity>
KILN_FUNCTION auto make_plan(const form* operands, size_t index_bytes) {
    using value = conditional_t<IsStatic, long_index_t, term>;
    constexpr make_index_sequence<Arity> each;
    tree<value> in;
    outcome<value> out;
    out.highest_index = index_bytes == 8 ? highest<long_index_t> : highest<index_t>;
    using results = decltype(detail::run_operation<Operation>(out, in.root(), each));
    plan<results, NodeCapacity, IsStatic ? 0 : ProgramCapacity> made;
    if constexpr (IsStatic) {
        form_reader<value>{in, nullptr}.read(*operands);
        made.results = detail::run_operation<Operation>(out, in.root(), each);
    } else {
        recording program;
        program.registers = program.inputs = operands->run_time_integers;
        program.has_overflowed = false;
        form_reader<value>{in, &program}.read(*operands);
        made.results = detail::run_operation<Operation>(out, in.root(), each);
        made.needs_64_bits = out.needs_64_bits || operands->has_64_bit_run_time;
        out.has_overflowed = out.has_overflowed || program.has_overflowed;
        if (!out.has_overflowed) {
            made.keep_live(program, out, Operation::longest_straight_program);
        }
    }
    made.keep_nodes(out);
    made.judge(out);
    if constexpr (requires { results::kind; }) {
        made.choose_delivery(results::kind, *operands);
    }
    return made;
}

// For KILN_CALL_ONCE.
template <class T>
KILN_HOST_DEVICE consteval T immediate(const T& value) {
    return value;
}
template <auto Function, auto... Arguments>
KILN_FUNCTION auto call_once() {
    return detail::immediate(Function(Arguments...));
}

/// The plan of an operation on operands of these types.
template <class Operation, index_t NodeCapacity, index_t ProgramCapacity, class... Operands>
struct planning {
    using index = typename Operation::template index<Operands...>;
    static constexpr auto plan =
        KILN_CALL_ONCE((detail::make_plan<Operation, form_of<tuple<Operands...>>.run_time_integers == 0,
                                          NodeCapacity, ProgramCapacity, sizeof...(Operands)>),
                       &form_of<tuple<Operands...>>, sizeof(index));
};

// Clang and GCC store only the elements of a constant that are set. nvcc pays for them all, so it begins
// small, and runs the operation again if that does not do.
#if KILN_NVCC
template <class Operation, class... Operands>
struct planning_twice {
    using first = planning<Operation, 16, 64, Operands...>;
    using type = conditional_t<first::plan.is_complete(), first,
                               planning<Operation, first::plan.node_count, first::plan.length, Operands...>>;
};

template <class Operation, class... Operands>
using planned = typename planning_twice<Operation, Operands...>::type;
#else
template <class Operation, class... Operands>
using planned = planning<Operation, max_nodes, max_registers, Operands...>;
#endif

} // namespace kiln::detail
