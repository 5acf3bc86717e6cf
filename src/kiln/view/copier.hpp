// The steps of a copy, and how it stays right if its views overlap.
#pragma once

#include "kiln/view/access.hpp"
#include "kiln/view/overlap.hpp"

namespace kiln::detail {

/// Whether values of this type can wait in a vector.
template <class T>
concept stageable = __is_trivially_copyable(T) && constructible<T>;

template <class View>
inline constexpr index_t widest_store = stageable<typename View::value_type> ? widest_access_bits : 1;

template <class From, class To>
using copy_walker = walker<widest_store<To>, true, To, From>;

/// Along the target's neighbours.
template <class To>
inline constexpr walk_order order_for =
    survey_of<To>.is_first_mode_contiguous ? walk_order::first_fastest : walk_order::last_fastest;

struct no_pad {};

/// A copy of up to this many bytes reads all before it writes any, so overlap does it no harm. That is as
/// much as a thread's registers hold, and a test of addresses would move an array out of them.
inline constexpr long_index_t most_staged_bytes = 1024;

/// The steps of a copy, for the vector at one coordinate.
template <class From, class To, class Pad, class Walker = copy_walker<From, To>,
          class Members = make_index_sequence<Walker::width>>
struct copier;

template <class From, class To, class Pad, class Walker, index_t... Is>
struct copier<From, To, Pad, Walker, sequence<Is...>> {
    using coordinate = typename Walker::coordinate;
    using element = typename To::value_type;
    using vector = typename vector_of<typename To::pointer, Walker::width>::type;
    using source_side = side<Walker, From>;
    using target_side = side<Walker, To>;

    static constexpr bool pads = !same_as<Pad, no_pad>;
    /// An array is read whatever the target has. With a branch for each, the optimiser would merge the reads
    /// into one at a run-time index, and the array would leave the registers.
    static constexpr bool reads_all = KILN_ON_DEVICE && From::alignment_type::is_in_array;

    source_side from;
    target_side to;
    const Pad& pad;

    KILN_CALLS_USER_CODE
    KILN_INLINE element missing() const {
        if constexpr (pads) {
            return pad;
        } else {
            return element();
        }
    }

    KILN_INLINE bool reads(const coordinate& c) const { return from.has(c) && (reads_all || to.has(c)); }
    KILN_INLINE bool writes(const coordinate& c) const { return to.has(c) && (pads || from.has(c)); }

    KILN_CALLS_USER_CODE
    KILN_INLINE vector read(const coordinate& c) const {
        const auto& at = from.locate(c);
        if (from.has_vector(c) && (reads_all || to.has_vector(c))) {
            return detail::load_vector<vector>(from.address(at), sequence<Is...>{});
        }
        if constexpr (source_side::is_all_or_none && (reads_all || target_side::is_all_or_none)) {
            return vector{(static_cast<void>(Is), missing())...};
        } else {
            return vector{(reads(Walker::member(c, Is)) ? detail::load_as<element>(from.address(at, Is))
                                                        : missing())...};
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE void write(const coordinate& c, const vector& values) const {
        if (to.has_vector(c) && (pads || from.has_vector(c))) {
            detail::store_vector<To::alignment_type::is_in_array>(to.address(c), values, sequence<Is...>{});
        } else if constexpr (!target_side::is_all_or_none || !(pads || source_side::is_all_or_none)) {
            KILN_IN_ORDER(writes(Walker::member(c, Is)) && (*to.address(c, Is) = values.data()[Is], true));
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE void operator()(const coordinate& c) const {
        if constexpr (Walker::width > 1) {
            write(c, read(c));
        } else if constexpr (pads) {
            if (to.has(c)) {
                *to.address(c) = from.has(c) ? detail::load_as<element>(from.address(c)) : pad;
            }
        } else if (to.has(c) && from.has(c)) {
            *to.address(c) = detail::load_as<element>(from.address(c));
        }
    }
};

/// One of the two walks of a copy that reads all, and then writes all.
template <class Reader, class Writer, bool Writes>
struct copy_stage {
    using target_side = typename Writer::target_side;

    const Reader& reader;
    const Writer& writer;
    typename Reader::vector* values;

    KILN_INLINE void operator()(const typename Writer::coordinate& c) const {
        typename Reader::vector& staged = values[target_side::position(c)];
        if constexpr (!Writes) {
            staged = reader.read(c);
        } else if constexpr (same_as<Reader, Writer>) {
            writer.write(c, staged);
        } else {
            writer.write(c, detail::elements_as<typename Writer::vector>(
                                staged, make_index_sequence<target_side::walk::width>{}));
        }
    }
};

template <class Reader, class Writer>
KILN_INLINE void read_then_write(const Reader& reader, const Writer& writer) {
    constexpr walk_order order = order_for<typename Writer::target_side::view_type>;
    typename Reader::vector values[static_cast<size_t>(Writer::target_side::walk::plan.static_count)];
    writer.to.template drive<order>(copy_stage<Reader, Writer, false>{reader, writer, values});
    writer.to.template drive<order>(copy_stage<Reader, Writer, true>{reader, writer, values});
}

/// In a kernel, a view with run-time values that was not cut from an array seldom lies in one.
template <class Array, class Other>
concept is_beside_array =
    KILN_ON_DEVICE != 0 && Array::alignment_type::is_in_array && !Other::alignment_type::is_in_array &&
    !(__is_empty(typename Other::layout_type) && __is_empty(typename Other::bounds_type));

/// Whether a kernel has one of them in global memory, and the other not. The optimiser mostly knows.
template <class From, class To>
KILN_INLINE bool are_in_different_memories([[maybe_unused]] From from, [[maybe_unused]] To to) {
#if KILN_ON_DEVICE
    if constexpr (pointer_facts<From>::kind != storage_kind::other &&
                  pointer_facts<To>::kind != storage_kind::other) {
        return !__builtin_is_constant_evaluated() &&
               KILN_IS_GLOBAL(detail::address_of(from)) != KILN_IS_GLOBAL(detail::address_of(to));
    }
#endif
    return false;
}

template <class From, class To>
KILN_INLINE void require_apart([[maybe_unused]] const From& from, [[maybe_unused]] const To& to) {
    if constexpr (has_addresses<typename From::pointer> && has_addresses<typename To::pointer>) {
        if (overlap_test<From, To>{from, to}.may_overlap()) {
            detail::fail("kiln::copy: the views {} and {} must not overlap; copy through a third",
                         detail::quote_as<typename From::strided_type>(from.strided()),
                         detail::quote_as<typename To::strided_type>(to.strided()));
        }
    }
}

/// How a copy stays right if its views overlap: a short one is staged, and any other tests them.
template <class From, class To>
struct overlap_plan {
    using walk = copy_walker<From, To>;
    using source_home = typename From::alignment_type::home;
    using target_home = typename To::alignment_type::home;
    using vector = typename vector_of<typename To::pointer, walk::width>::type;

    static constexpr long_index_t vectors = walk::plan.static_count;
    static constexpr bool is_apart =
        (source_home::is_array && target_home::is_array && !same_as<source_home, target_home>) ||
        vectors == 0 || (walk::is_unrolled && vectors == 1 && walk::width == 1);
    static constexpr bool is_staged = !is_apart && walk::is_unrolled && stageable<typename To::value_type> &&
                                      vectors * long_index_t{sizeof(vector)} <= most_staged_bytes;

    /// Registers are staged as they are, before any conversion, which takes no more of them.
    static constexpr bool stages_registers = is_staged && is_beside_array<From, To> &&
                                             same_as<source_home, in_array> &&
                                             stageable<typename From::value_type>;
    static constexpr bool reads_ahead =
        is_staged && is_beside_array<To, From> && (KILN_READS_AHEAD || same_as<target_home, in_array>);
    /// Not of what may be registers: the question could put them in memory.
    static constexpr bool asks_for_memories = !is_apart &&
                                              (is_beside_array<From, To> || is_beside_array<To, From>) &&
                                              !stages_registers && !reads_ahead;
};

template <class From, class To, class Pad>
KILN_INLINE void copy_views(const From& from, const To& to, const Pad& pad) {
    using plan = overlap_plan<From, To>;
    using work = copier<From, To, Pad>;
    work steps{work::source_side::of(from), work::target_side::of(to), pad};
    steps.from.require_same_sizes("copy", steps.to);
    using source_home = typename plan::source_home;
    if constexpr (source_home::is_watched || plan::target_home::is_watched) {
        conditional_t<source_home::is_watched, source_home, typename plan::target_home>::watch_copy(steps);
    }

    if constexpr (plan::asks_for_memories) {
        if (detail::are_in_different_memories(from.data(), to.data())) {
            steps.to.template drive<order_for<To>>(steps);
            return;
        }
    }
    if constexpr (plan::stages_registers && !work::pads) {
        detail::read_then_write(copier<From, From, no_pad, typename plan::walk>{steps.from, steps.from, pad},
                                steps);
    } else if constexpr (plan::is_staged) {
        detail::read_then_write(steps, steps);
    } else {
        if constexpr (!plan::is_apart) {
            detail::require_apart(from, to);
        }
        steps.to.template drive<order_for<To>>(steps);
    }
}

} // namespace kiln::detail
