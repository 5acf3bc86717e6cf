// Carries out a plan at run time.
#pragma once

#include "kiln/layout/lift.hpp"

namespace kiln::detail {

template <opcode Code, plain_function Function, index_t Target, bool AIsKnown, long_index_t A, bool BIsKnown,
          long_index_t B, bool CIsKnown, long_index_t C>
struct instruction_step;

template <class... Steps>
struct instruction_steps {};

/// GCC 12 refuses a template argument that has a pointer to a function as a member.
KILN_FUNCTION instruction without_function(instruction i) {
    i.function = nullptr;
    return i;
}

template <instruction... Is>
struct lifted_instructions {
    template <plain_function... Functions>
    using with = instruction_steps<instruction_step<Is.code, Functions, Is.target, Is.a_is_known, Is.a,
                                                    Is.b_is_known, Is.b, Is.c_is_known, Is.c>...>;
};

template <class Job, class Positions>
struct lifted_program;
template <class Job, index_t... Is>
struct lifted_program<Job, sequence<Is...>> {
    using instructions = lifted_instructions<detail::without_function(Job::result.backward[Is])...>;
    using type = typename instructions::template with<Job::result.backward[Is].function...>;
};

template <class R, opcode... Codes, plain_function... Functions, index_t... Targets, bool... KnownAs,
          long_index_t... As, bool... KnownBs, long_index_t... Bs, bool... KnownCs, long_index_t... Cs>
KILN_INLINE void
run_unrolled([[maybe_unused]] R* r,
             instruction_steps<
                 instruction_step<Codes, Functions, Targets, KnownAs, As, KnownBs, Bs, KnownCs, Cs>...>) {
    KILN_IN_ORDER(r[Targets] = detail::compute<R>(Codes, Functions, KnownAs ? static_cast<R>(As) : r[As],
                                                  KnownBs ? static_cast<R>(Bs) : r[Bs],
                                                  KnownCs ? static_cast<R>(Cs) : r[Cs]));
}

template <class R>
KILN_SHARED_ON_HOST void run_in_a_loop(R* r, const instruction* program, index_t length) {
    for (const instruction* i = program; i != program + length; ++i) {
        r[i->target] = detail::compute(i->code, i->function, i->a_is_known ? static_cast<R>(i->a) : r[i->a],
                                       i->b_is_known ? static_cast<R>(i->b) : r[i->b],
                                       i->c_is_known ? static_cast<R>(i->c) : r[i->c]);
    }
}

template <class Job>
inline constexpr auto program_of = Job::result.template trimmed_program<Job::result.length>();

/// A kernel gets straight code, which needs no memory. So does the host, but for a long program: that sets up
/// a run-time layout once, and would take far longer to optimise than to run.
inline constexpr index_t longest_unrolled_program = KILN_ON_DEVICE ? max_registers : 48;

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

template <class Job, index_t N, index_t Count>
inline constexpr index_list<Count> output_table = Job::result.template outputs<Count>(N);

/// One run of an algorithm on operands of these types. The result's run-time leaves are `Index`es; `Register`
/// is the narrowest type that the program may compute in.
template <class Algorithm, class Index, class Register, class... Operands>
struct job : planned<Algorithm, tuple<Operands...>> {
    using index = Index;

    /// False if static parts alone break a precondition.
    static constexpr bool may_be_lawful = !job::result.is_lawful.is_known || job::result.is_lawful.value != 0;
};

/// The registers that hold the run-time leaves of `Result`, which is node `N` or its shape.
template <class Job, index_t N, class Result>
using outputs_of = lift<Job::result.template outputs<form_of<Result>.run_time_integers>(N)>;

/// The registers of a job that has run.
template <class Job, bool IsStatic = Job::is_static>
struct registers_of;

template <class Algorithm, class Index, class Register, class... Operands>
struct registers_of<job<Algorithm, Index, Register, Operands...>, false> {
    using owner = job<Algorithm, Index, Register, Operands...>;
    using type = conditional_t<owner::result.needs_64_bits || form_of<tuple<Operands...>>.has_64_bit_run_time,
                               long_index_t, Register>;

    type r[static_cast<size_t>(owner::result.registers)];

    KILN_INLINE void run(const Operands&... operands) {
        type* out = r;
        (integer_writer<false, type>::write(out, operands), ...);
        constexpr index_t length = owner::result.length;
        if constexpr (length <= longest_unrolled_program) {
            detail::run_unrolled(r, typename lifted_program<owner, make_range<length - 1, -1, -1>>::type{});
        } else {
            detail::run_in_a_loop(r, program_of<owner>.elements, length);
        }
    }
};

template <class Job>
struct registers_of<Job, true> {
    static constexpr const index_t* r = nullptr;

    template <class... Operands>
    KILN_INLINE void run(const Operands&...) {}
};

/// The value that a source names: a constant, or a `T`.
template <class T, bool IsKnown, long_index_t Value, class R>
KILN_INLINE auto fetch([[maybe_unused]] const R* r) {
    if constexpr (!IsKnown) {
        return static_cast<T>(r[Value]);
    } else if constexpr (same_as<T, bool>) {
        return bool_constant<Value != 0>{};
    } else {
        return exact_constant<index_t, Value>{};
    }
}

template <class Job, class R>
KILN_INLINE auto fetch_lawful(const R* r) {
    return detail::fetch<bool, Job::result.is_lawful.is_known, Job::result.is_lawful.value>(r);
}

/// The integer that is node `N` of the result.
template <class T, class Job, index_t N = 0, class R>
KILN_INLINE auto fetch_value(const R* r) {
    return detail::fetch<T, Job::result.nodes[N].extent.is_known, Job::result.nodes[N].extent.value>(r);
}

/// The integers that are nodes `First` onward.
template <class T, class Job, index_t First, class R, index_t... Is>
KILN_INLINE array<T, sizeof...(Is)> fetch_values([[maybe_unused]] const R* r, sequence<Is...>) {
    return {static_cast<T>(detail::fetch_value<T, Job, First + Is>(r))...};
}

/// The layout that is node `N` of the result, unchecked.
template <class Job, index_t N = 0, class R>
KILN_INLINE auto fetch_layout([[maybe_unused]] const R* r) {
    lifted_layout<Job, N> result{};
    constexpr index_t count = form_of<decltype(result)>.run_time_integers;
    if constexpr (count > most_inline_values) {
        detail::copy_registers(result.values, r, output_table<Job, N, count>.values, count);
    } else if constexpr (count > 0) {
        detail::copy_registers(result.values, r, outputs_of<Job, N, decltype(result)>{});
    }
    return result;
}

/// The offset type for a result made from these operands.
template <class T>
inline constexpr bool needs_64_bit_offsets = form_of<T>.has_64_bit_run_time;
template <class Shape, class Stride>
inline constexpr bool needs_64_bit_offsets<layout<Shape, Stride>> =
    facts_of<layout<Shape, Stride>>.has_64_bit_offsets;
template <class... Ts>
inline constexpr bool needs_64_bit_offsets<tuple<Ts...>> = (needs_64_bit_offsets<remove_cvref_t<Ts>> || ...);
template <auto V>
inline constexpr bool needs_64_bit_offsets<constant<V>> = !detail::fits<index_t>(V);

template <class... Operands>
using common_offset_t = conditional_t<(needs_64_bit_offsets<Operands> || ...), long_index_t, index_t>;

/// `Algorithm`, with one more precondition: that the result is a sound layout of `Index`es. A static one
/// widens by itself.
template <class Algorithm, class Index>
struct checked {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        Algorithm::run(operands, out);
        if constexpr (same_as<V, term>) {
            soundness<term> totals;
            bool is_static = true;
            for (const node<term>& n : out) {
                if (n.is_leaf()) {
                    totals.add(n.extent, n.stride);
                    is_static = is_static && n.extent.is_known && n.stride.is_known;
                }
            }
            out.require(totals.holds(is_static ? highest<long_index_t> : highest<Index>));
        }
    }
};

/// A job whose result may outgrow its operands.
template <class Algorithm, class... Operands>
using exact_job = job<checked<Algorithm, common_offset_t<Operands...>>, common_offset_t<Operands...>,
                      long_index_t, Operands...>;

/// A job whose results fit the operands' offset type.
template <class Algorithm, class... Operands>
using narrow_job = job<Algorithm, common_offset_t<Operands...>, common_offset_t<Operands...>, Operands...>;

// The ways to use a job.

/// A layout that is sound because its operands are.
template <class Algorithm, class... Operands>
KILN_INLINE auto rearranged([[maybe_unused]] const Operands&... operands) {
    using work = narrow_job<Algorithm, Operands...>;
    if constexpr (work::is_static) {
        return lifted_layout<work>{};
    } else {
        registers_of<work> state;
        state.run(operands...);
        return detail::fetch_layout<work>(state.r);
    }
}

/// One integer, as a constant or a `T`.
template <class T, class Algorithm, class... Operands>
KILN_INLINE auto measured(const Operands&... operands) {
    using work =
        job<Algorithm, T, conditional_t<same_as<T, bool>, common_offset_t<Operands...>, T>, Operands...>;
    registers_of<work> state;
    state.run(operands...);
    return detail::fetch_value<T, work>(state.r);
}

/// Whether `checked_result` would succeed.
template <class Job, class... Operands>
KILN_INLINE auto would_succeed(const Operands&... operands) {
    registers_of<Job> state;
    state.run(operands...);
    if constexpr (facts_of<lifted_layout<Job>>.may_be_sound) {
        return detail::fetch_lawful<Job>(state.r);
    } else {
        return bool_constant<false>{};
    }
}

/// The job's layout. A failure is refused with `message`, which has a `{}` for each of the one or two
/// operands. GCC and nvcc quote the name of the caller's variable for it, so that should state the rule.
template <class Job, class First, class... Second>
KILN_INLINE auto checked_result([[maybe_unused]] const char* message, [[maybe_unused]] const First& first,
                                [[maybe_unused]] const Second&... second) {
    if constexpr (Job::is_static) {
        return lifted_layout<Job>{};
    } else {
        registers_of<Job> state;
        state.run(first, second...);
        if (!static_cast<bool>(detail::fetch_lawful<Job>(state.r))) {
            // The registers begin with the operands' run-time values.
            detail::refuse<form_of<First>.run_time_integers, form_of<Second>.run_time_integers...>(
                message, state.r, detail::form_on_host<First>(), detail::form_on_host<Second>()...);
        }
        return detail::fetch_layout<Job>(state.r);
    }
}

} // namespace kiln::detail
