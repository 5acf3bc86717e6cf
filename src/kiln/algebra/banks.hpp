// Conflicts among the banks of shared memory, by NVIDIA's model unless kiln.gpu brings a target's.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/layout.hpp"
#endif

namespace kiln {
namespace detail {

inline constexpr index_t widest_bank_access = 16;

/// The most distinct words that one of `banks` banks serves, when `count` lanes each access `bytes` bytes.
/// The two template arguments bound the banks and the words.
template <size_t MostBanks, size_t MostWords>
KILN_FUNCTION index_t most_words_in_a_bank(const long_index_t* addresses, index_t count, index_t bytes,
                                           index_t banks) {
    // The words of each bank, as chains.
    long_index_t words[MostWords + 1];
    index_t earlier[MostWords + 1];
    index_t latest[MostBanks]{};
    index_t used = 0;
    index_t most = 0;
    for (const long_index_t* byte = addresses; byte != addresses + count; ++byte) {
        for (long_index_t word = *byte >> 2; word <= (*byte + bytes - 1) >> 2; ++word) {
            index_t& chain = latest[(word % banks + banks) % banks];
            index_t length = 1;
            index_t link = chain;
            for (; link != 0 && words[link] != word; link = earlier[link]) {
                ++length;
            }
            if (link == 0) {
                words[++used] = word;
                earlier[used] = chain;
                chain = used;
                most = length > most ? length : most;
            }
        }
    }
    return most;
}

/// A model of the banks says how many consecutive lanes make a phase, and what a phase's conflicts are. In
/// this one, as many lanes as could fill the banks go together.
template <index_t Banks>
struct consecutive_lanes {
    static KILN_FUNCTION index_t phase(index_t bytes) { return 4 * Banks / (bytes < 4 ? 4 : bytes); }

    template <index_t Bytes>
    static KILN_FUNCTION index_t conflicts(const long_index_t* addresses, index_t count) {
        // An access that is not aligned may touch one word more.
        return detail::most_words_in_a_bank<size_t{Banks}, size_t{phase(Bytes)} * size_t{Bytes / 4 + 2}>(
            addresses, count, Bytes, Banks);
    }
};

/// Each lane accesses `Bytes` at once.
template <index_t ElementBytes, index_t Bytes, class Model>
struct bank_access {
    static constexpr index_t phase = Model::phase(Bytes);

    template <class Layout>
    static KILN_FUNCTION index_t in_phases(const Layout& lane_to_offset, long_index_t begin,
                                           long_index_t end) {
        const long_index_t lanes = kiln::size(lane_to_offset);
        index_t most = 0;
        for (long_index_t i = begin; i < end && i * phase < lanes; ++i) {
            long_index_t addresses[size_t{phase}];
            index_t count = 0;
            for (; count < phase && i * phase + count < lanes; ++count) {
                addresses[count] = long_index_t{lane_to_offset(i * phase + count)} * ElementBytes;
            }
            most = (kiln::max)(most, Model::template conflicts<Bytes>(addresses, count));
        }
        return most;
    }

    /// A static layout goes in batches, each a constant of its own, to stay within a compiler's limit on
    /// steps.
    static constexpr index_t batch = 512 / phase + 1;

    template <class Layout, index_t... Batches>
    static KILN_FUNCTION index_t in_batches(sequence<Batches...>) {
        return kiln::max_of(
            array{0, number<in_phases(Layout{}, Batches * batch, (Batches + 1) * batch)>::value...});
    }

    template <class Layout>
    static KILN_FUNCTION index_t conflicts([[maybe_unused]] const Layout& lane_to_offset) {
        const auto lanes = kiln::size(lane_to_offset);
        if constexpr (known_at_compile_time<Layout>) {
            return in_batches<Layout>(make_index_sequence<decltype(lanes)::value / (batch * phase) + 1>{});
        } else {
            return in_phases(lane_to_offset, 0, (long_index_t{lanes} - 1) / phase + 1);
        }
    }
};

/// A longer access is several. Those of full width differ only by a shift, which moves every bank alike.
template <index_t ElementBytes, long_index_t Bytes, class Model, class Layout>
KILN_FUNCTION index_t count_conflicts(const Layout& lane_to_offset) {
    constexpr index_t first = Bytes < widest_bank_access ? Bytes : widest_bank_access;
    constexpr index_t last = (Bytes - 1) % widest_bank_access + 1;
    const index_t most = bank_access<ElementBytes, first, Model>::conflicts(lane_to_offset);
    return last == first
               ? most
               : (kiln::max)(most, bank_access<ElementBytes, last, Model>::conflicts(lane_to_offset));
}

template <index_t ElementBytes, class Layout>
KILN_FUNCTION bool has_addressable_bytes(const Layout& l) {
    return kiln::cosize(l) <= (highest<long_index_t> - widest_bank_access) / ElementBytes;
}

template <index_t ElementBytes, index_t Vector, index_t Banks>
struct bank_rule : rule {
    static_assert(ElementBytes > 0 && Vector > 0 && Banks > 0 && Banks <= 1024,
                  "kiln::bank_conflicts: the sizes must be positive, and the banks at most 1024");
    static_assert(Banks >= 4 || long_index_t{ElementBytes} * Vector <= 4 * long_index_t{Banks},
                  "kiln::bank_conflicts: one access must not be wider than all the banks");
};

inline constexpr index_t most_static_lanes = 65536;

template <index_t ElementBytes, class Layout>
struct static_lanes_rule : rule {
    static_assert(bool{kiln::size(Layout{}) <= most_static_lanes},
                  "kiln::bank_conflicts: the limit is 65,536 static lanes");
    static_assert(detail::has_addressable_bytes<ElementBytes>(Layout{}),
                  "kiln::bank_conflicts: the offsets, in bytes, must fit 64 bits");
};

template <index_t ElementBytes, index_t Vector, class Model, class Layout>
KILN_FUNCTION auto conflicts_in([[maybe_unused]] const Layout& lane_to_offset) {
    constexpr long_index_t bytes = long_index_t{ElementBytes} * Vector;
    if constexpr (known_at_compile_time<Layout>) {
        static_assert(static_lanes_rule<ElementBytes, Layout>{}.holds);
        // GCC goes on after a refusal, and would count for minutes.
        using counted =
            conditional_t<(kiln::size(Layout{}) <= most_static_lanes), Layout, layout<number<1>, number<0>>>;
        return number<detail::count_conflicts<ElementBytes, bytes, Model>(counted{})>{};
    } else {
        if (!detail::has_addressable_bytes<ElementBytes>(lane_to_offset)) {
            detail::fail("kiln::bank_conflicts: the offsets of {}, in bytes, must fit 64 bits",
                         detail::quote_as<Layout>(lane_to_offset));
        }
        return detail::count_conflicts<ElementBytes, bytes, Model>(lane_to_offset);
    }
}

} // namespace detail

/// The most distinct four-byte words that one phase of lanes needs from one bank, when lane `i` accesses
/// `Vector` elements at `lane_to_offset(i)`, 16 bytes at a time. 1 means no conflict.
template <index_t ElementBytes, index_t Vector = 1, index_t Banks = 32, any_layout Layout>
KILN_FUNCTION auto bank_conflicts(Layout lane_to_offset) {
    static_assert(detail::bank_rule<ElementBytes, Vector, Banks>{}.holds);
    return detail::conflicts_in<ElementBytes, Vector, detail::consecutive_lanes<Banks>>(lane_to_offset);
}

} // namespace kiln
