// Turns the points that are left into types.
#pragma once

#include "kiln/space/space.hpp"

namespace kiln {
namespace detail {

template <index_t Points>
struct instance_count_rule : rule {
    static_assert(bool{Points <= most_instances},
                  "kiln::space: the limit is 4,096 points instantiated; filter or shard it first");
};

/// The label of each point, in order.
template <index_t Size>
struct point_table {
    index_t count;
    index_t labels[size_t{Size} + 1];

    template <index_t Words>
    KILN_FUNCTION void append(index_t first_label, const mask_table<Words>& mask) {
        for (index_t w = 0; w < Words; ++w) {
            for (uint64_t bits = mask.words[w]; bits != 0; bits &= bits - 1) {
                labels[count++] = first_label + w * word_bits + KILN_LOWEST_BIT(bits);
            }
        }
    }
};

/// Empty if there are too many, which the caller then refuses.
template <class... Blocks, index_t... Bs>
KILN_FUNCTION auto list_points(sequence<Bs...>) {
    using index = block_index<Blocks...>;
    point_table<(index::size <= most_instances ? index::size : 0)> table{};
    if constexpr (index::size <= most_instances) {
        KILN_IN_ORDER(table.append(index::labels.before[Bs], table_for<typename Blocks::mask>));
    }
    return table;
}

/// A space's points as the cases of a `switch_over`. A choice is a null pointer, whose type holds the point.
template <class Space, bool KeyIsKnown = false>
struct point_cases;
template <class... Blocks, bool KeyIsKnown>
struct point_cases<space<Blocks...>, KeyIsKnown> {
    using index = block_index<Blocks...>;
    static constexpr bool key_is_known = KeyIsKnown;
    static constexpr auto table = detail::list_points<Blocks...>(typename index::numbers{});

    template <index_t K, template <class...> class List>
    using point = typename index::template point<table.labels[K], List>;

    template <index_t K>
    using choice = point<K, type_list>*;
};

/// Hands a point to `f` as separate arguments.
template <class F>
struct spread {
    F& f;

    // nvcc would check a call of `f` itself as soon as it met the class.
    KILN_CALLS_USER_CODE
    template <class Callable = F, class... Ts>
    KILN_INLINE auto operator()(type_list<Ts...>*) const -> decltype(detail::declval<Callable&>()(Ts()...)) {
        return f(Ts()...);
    }
};

template <class F, class Cases>
concept accepts_every_point = accepts_every_choice<const spread<remove_reference_t<F>>, Cases>;

template <class F, class... Choices>
KILN_INLINE void visit_points([[maybe_unused]] const F& f, type_list<Choices...>*) {
    KILN_IN_ORDER(f(Choices{}));
}

template <class Cases, index_t... Ks>
KILN_INLINE auto points_as_tuples(sequence<Ks...>) {
    return tuple<typename Cases::template point<Ks, tuple>...>{};
}

} // namespace detail

/// Calls `f` at each point in order, with a static value for each axis.
template <class... Blocks, class F>
    requires(bool{detail::accepts_every_point<F, detail::point_cases<space<Blocks...>>>})
KILN_INLINE void for_each(space<Blocks...> s, F&& f) {
    static_assert(detail::instance_count_rule<s.size()>{}.holds);
    using points = typename detail::all_choices<detail::point_cases<space<Blocks...>>>::type;
    detail::visit_points(detail::spread<detail::remove_reference_t<F>>{f}, points{});
}

/// `tuple{s[0_c], s[1_c], ...}`.
template <class... Blocks>
KILN_INLINE auto to_tuple(space<Blocks...> s) {
    static_assert(detail::tuple_length_rule<s.size()>{}.holds);
    return detail::points_as_tuples<detail::point_cases<space<Blocks...>>>(make_index_sequence<s.size()>{});
}

KILN_NAMES_ITS_RULE(for_each, callable_accepts_every_point)

} // namespace kiln
