// Carries out an operation: executes its program, checks its preconditions, and reads its results.
#pragma once

#include "kiln/layout/result_type.hpp"
#include "kiln/layout/staged/execute.hpp"

namespace kiln::detail {

template <class Planned>
inline constexpr auto program_of = Planned::plan.template trimmed_program<Planned::plan.length>();

/// Fills the registers: first with the operands' run-time integers, and then by the program.
template <class Planned, class R, class... Operands>
KILN_INLINE void fill_registers(R* registers, const Operands&... operands) {
    R* out = registers;
    (integer_writer<false, R>::write(out, operands), ...);
    if constexpr (Planned::plan.is_table) {
        constexpr index_t length = Planned::plan.length;
        detail::execute(registers, program_of<Planned>.elements, length);
    } else if constexpr (Planned::plan.length > 0) {
        detail::execute(registers, typename lifted_program<Planned>::type{});
    }
}

template <class To, class R, index_t... Outputs>
KILN_INLINE void copy_registers([[maybe_unused]] To* out, [[maybe_unused]] const R* r, sequence<Outputs...>) {
    ((*out++ = static_cast<To>(r[Outputs])), ...);
}

template <class To, class R>
KILN_SHARED_ON_HOST void copy_registers(To* out, const R* r, const index_t* outputs, index_t count) {
    for (index_t i = 0; i < count; ++i) {
        out[i] = static_cast<To>(r[outputs[i]]);
    }
}

template <class Planned, index_t Node, index_t Count>
inline constexpr index_list<Count> outputs_of = Planned::plan.template outputs<Count>(Node);

/// The extents of the nodes from `First` on.
template <class Planned, index_t First, class R, index_t... Is>
KILN_INLINE auto read_array([[maybe_unused]] const R* registers, sequence<Is...>) {
    using index = typename Planned::index;
    [[maybe_unused]] constexpr source all[] = {Planned::plan.nodes[First + Is].extent..., {}};
    return array<index, sizeof...(Is)>{
        static_cast<index>(all[Is].is_known() ? all[Is].value : registers[all[Is].value])...};
}

/// The registers of an operation that has run.
template <class Planned>
struct evaluation {
    static constexpr auto results = Planned::plan.results;

    conditional_t<Planned::plan.needs_64_bits, long_index_t, typename Planned::index>
        registers[static_cast<size_t>(Planned::plan.registers) + 1];
};

template <class Results, class Handle, class Owner>
KILN_FUNCTION Handle handle_of(const Results& results, Handle Owner::* member) {
    return results.*member;
}
template <result_kind Kind>
KILN_FUNCTION result_handle<Kind> handle_of(result_handle<Kind> lone, decltype(nullptr)) {
    return lone;
}

/// One of the results, by name: `read<&part::offset>(evaluate<tiling>(...))`; a lone result has no name.
/// Whatever is known of it is static.
template <auto Member = nullptr, class Planned>
KILN_INLINE auto read([[maybe_unused]] const evaluation<Planned>& done) {
    using index = typename Planned::index;
    constexpr auto wanted = detail::handle_of(Planned::plan.results, Member);
    constexpr index_t root = wanted.node;
    if constexpr (wanted.is(result_kind::layout)) {
        KILN_PLAIN_TYPE(lifted_layout<Planned, root>) l{};
        constexpr index_t count = form_of<decltype(l)>.run_time_integers;
        if constexpr (count > most_inline_values) {
            detail::copy_registers(l.values, done.registers, outputs_of<Planned, root, count>.values, count);
        } else if constexpr (count > 0) {
            detail::copy_registers(l.values, done.registers,
                                   lift<Planned::plan.template outputs<count>(root)>{});
        }
        return l;
    } else if constexpr (wanted.is(result_kind::tuple)) {
        using shape = typename lifted_node<Planned, Planned::plan.nodes[root]>::shape;
        constexpr index_t count = form_of<shape>.run_time_integers;
        index values[size_t{count} + 1]{};
        detail::copy_registers(values, done.registers, lift<Planned::plan.template outputs<count>(root)>{});
        const index* next = values;
        return integer_reader<shape>::next(next);
    } else if constexpr (wanted.is(result_kind::array)) {
        return detail::read_array<Planned, root + 1>(done.registers,
                                                     make_index_sequence<Planned::plan.nodes[root].modes>{});
    } else {
        constexpr source s = Planned::plan.nodes[root].extent;
        if constexpr (!s.is_known()) {
            return static_cast<KILN_PLAIN_TYPE(conditional_t<wanted.is(result_kind::truth), bool, index>)>(
                done.registers[s.value]);
        } else if constexpr (wanted.is(result_kind::truth)) {
            return bool_constant<s.value != 0>{};
        } else {
            return exact_constant<index_t, s.value>{};
        }
    }
}

/// The struct of results, for its compile-time facts.
template <class Operation, class... Operands>
inline constexpr auto results_of = planned<Operation, Operands...>::plan.results;

template <bool HasOverflowed>
struct room_rule : rule {
    static_assert(!HasOverflowed,
                  "kiln::layout: this operation has too many run-time leaves to work on; make some static");
};

template <class Strided, class First, class... Others>
KILN_INLINE auto under_swizzle_of_first(const Strided& strided, const First& first, const Others&...) {
    return detail::with_strided(first, strided);
}

/// The result of an operation that static values refuse. The caller needs a value, and so instantiates the
/// rule itself: the error then quotes one call fewer.
template <class Rule>
KILN_HOST_DEVICE Rule& broken();

/// Runs an operation, or refuses its operands. Gives a lone result as it is, and a struct of them as an
/// `evaluation`. A lone layout takes the place of the strided part of a swizzled first operand.
template <class Operation, class... Operands>
[[nodiscard]] KILN_INLINE decltype(auto) evaluate([[maybe_unused]] const Operands&... operands) {
    using work = planned<Operation, Operands...>;
    if constexpr (work::plan.gives(delivery_kind::type_alone)) {
        using result = KILN_PLAIN_TYPE(lifted_layout<work, work::plan.results.node>);
        return result{};
    } else if constexpr (work::plan.is(verdict_kind::overflowed)) {
        return detail::broken<room_rule<true>>();
    } else if constexpr (work::plan.is(verdict_kind::unlawful)) {
        return detail::broken<typename Operation::template static_rule<false>>();
    } else {
        evaluation<work> done{};
        if constexpr (work::plan.registers > 0) {
            detail::fill_registers<work>(done.registers, operands...);
        }
        if constexpr (work::plan.is(verdict_kind::open)) {
            constexpr index_t answer = work::plan.verdict_register;
            if ((!Operation::waits_for_checks || KILN_CHECKS_INDICES) && done.registers[answer] == 0) {
                if constexpr (Operation::is_variadic) {
                    Operation::refuse(detail::quote_as<tuple<Operands...>>(operands...));
                } else {
                    Operation::refuse(detail::quote_as<Operands>(operands)...);
                }
            }
        }
        if constexpr (work::plan.gives(delivery_kind::evaluation)) {
            return done;
        } else if constexpr (work::plan.gives(delivery_kind::under_swizzle)) {
            return detail::under_swizzle_of_first(detail::read(done), operands...);
        } else {
            return detail::read(done);
        }
    }
}

/// The static parts of a lone layout are judged by its type.
template <class Planned>
concept has_valid_type = !same_as<remove_const_t<decltype(Planned::plan.results)>, layout_result> ||
                         form_of<lifted_layout<Planned, Planned::plan.results.node>>.may_be_valid;

/// Whether `evaluate` would accept the operands.
template <class Operation, class... Operands>
KILN_INLINE auto is_lawful([[maybe_unused]] const Operands&... operands) {
    using work = planned<Operation, Operands...>;
    static_assert(room_rule<work::plan.is(verdict_kind::overflowed)>{}.holds);
    if constexpr (!has_valid_type<work>) {
        return bool_constant<false>{};
    } else if constexpr (!work::plan.is(verdict_kind::open)) {
        return bool_constant<!work::plan.is(verdict_kind::unlawful)>{};
    } else {
        constexpr index_t answer = work::plan.verdict_register;
        evaluation<work> done;
        detail::fill_registers<work>(done.registers, operands...);
        return done.registers[answer] != 0;
    }
}

} // namespace kiln::detail
