// From a run-time key to a point's static values: the key's digits make a label, and the label
// picks the instance.
#pragma once

#include "kiln/space/find.hpp"
#include "kiln/space/points.hpp"

namespace kiln {
namespace detail {

/// A block without the points that a key's static parts rule out.
template <class Block, class Key, bool = search_in<Block, Key>::reaches_all>
struct reachable_block {
    using type = Block;
};
template <class Block, class Key>
struct reachable_block<Block, Key, false> {
    using type = sifted_block<Block, search_in<Block, Key>>;
};

template <class Key, class... Blocks>
using reachable_cases =
    point_cases<space<typename reachable_block<Blocks, searchable_t<Key>>::type...>, known_key<Key>>;

/// The last block need not ask its mask: the `switch` has no case for a point that the mask lacks.
template <class Block, index_t Start, bool IsLast, class Key>
KILN_FORCED_INLINE index_t label_in_block(const Key& key) {
    const index_t id = search_in<Block, Key>::id_of(key);
    if constexpr (IsLast && Start == 0) {
        return id;
    } else {
        return (IsLast ? id >= 0 : points_in<typename Block::mask>::has(id)) ? Start + id : not_found;
    }
}

template <class... Blocks, class Key, index_t... Bs>
KILN_FORCED_INLINE index_t label_in_space([[maybe_unused]] const Key& key, sequence<Bs...>) {
    using index [[maybe_unused]] = block_index<Blocks...>;
    index_t found = not_found; // NOLINT(misc-const-correctness)
    KILN_IN_ORDER(
        found = found >= 0
                    ? found
                    : detail::label_in_block<Blocks, index::labels.before[Bs], Bs + 1 == sizeof...(Bs)>(key));
    return found;
}

template <class Key, bool CanBeFound>
struct key_rule : rule {
    static_assert(CanBeFound, "kiln::dispatch: without otherwise(), the key must be in the space");
};

} // namespace detail

/// `f` at the first point that equals `key` or has that name, else `otherwise()`, or else a refusal. `f` gets
/// a static value for each axis, and is compiled for the points that a `Key` can equal.
KILN_CALLS_USER_CODE
template <class... Blocks, class Key, class F, detail::takes_no_arguments Otherwise = detail::no_otherwise>
    requires(bool{detail::suits_the_axes<Key, Blocks...>}) &&
            (bool{detail::accepts_every_point<F, detail::reachable_cases<Key, Blocks...>>})
KILN_FUNCTION decltype(auto) dispatch([[maybe_unused]] space<Blocks...> s, const Key& key, F&& f,
                                      [[maybe_unused]] Otherwise&& otherwise = {}) {
    using cases = detail::reachable_cases<Key, Blocks...>;
    constexpr bool refuses = detail::same_as<Otherwise, detail::no_otherwise>;
    static_assert(detail::instance_count_rule<cases::index::size>{}.holds);
    static_assert(detail::key_rule<Key, (cases::table.count > 0 || !refuses)>{}.holds);

    const detail::spread<detail::remove_reference_t<F>> at_point{f};
    using result = detail::dispatch_result_t<cases, decltype(at_point), Otherwise>;
    const auto& sought = detail::searchable(key);
    const index_t label = detail::label_in_space<Blocks...>(sought, typename cases::index::numbers{});
    if constexpr (!detail::dispatch_result_rule<result>{}.holds) {
        return;
    } else if constexpr (refuses) {
        const detail::refusal<detail::searchable_t<Key>, space<Blocks...>> refusal{
            "kiln::dispatch: the key {} is not in the {}", sought, s};
        return detail::call_case<result, cases>(label, at_point, refusal);
    } else {
        return detail::call_case<result, cases>(label, at_point, otherwise);
    }
}

KILN_NAMES_ITS_RULE(dispatch, key_suits_the_axes_and_callable_accepts_every_point)

} // namespace kiln
