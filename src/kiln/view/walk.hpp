// The one walk over the coordinates of views, a vector at a time. `copy`, `fill`, `for_each` and the
// reductions differ only in what they do at each step.
#pragma once

#include "kiln/view/vector_width.hpp"

namespace kiln::detail {

template <index_t FirstRank, index_t... Ranks>
struct same_rank_rule : rule {
    static_assert(((FirstRank == Ranks) && ...), "kiln: the views must have the same rank");
};

template <class View>
inline constexpr bool has_wide_offsets = !same_as<typename View::strided_type::offset_type, index_t>;

enum class walk_order : unsigned char { last_fastest, first_fastest };

/// Level 0 is the outermost loop.
KILN_FUNCTION index_t mode_at_level(walk_order order, index_t level, index_t rank) {
    return order == walk_order::first_fastest ? rank - 1 - level : level;
}

/// A walk over views of these types, which have one rank. See `walk_plan` for the first two parameters.
template <index_t Widest, bool IsForSpeed, class First, class... Others>
struct walker {
    static constexpr index_t rank = layout_rank<typename First::strided_type>;
    static constexpr index_t sides = 1 + index_t{sizeof...(Others)};
    // A temporary, since NVRTC would emit a table of pointers, and not what they point to.
    static constexpr walk_plan<rank> plan{
        array<side_facts, sides>{side_of<First>, side_of<Others>...}.elements, sides, Widest, IsForSpeed};
    static constexpr index_t width = plan.width;
    static constexpr bool is_unrolled = plan.is_unrolled();

    /// A small part of a large tensor is tested in 32 bits.
    using index = conditional_t<!is_unrolled && (has_wide_offsets<First> || ... || has_wide_offsets<Others>),
                                long_index_t, index_t>;
    using coordinate = array<index, rank>;

    /// Element `i`, in the order of memory, of the vector that starts at `c`.
    template <index_t... Ks>
    static KILN_INLINE coordinate member(coordinate c, [[maybe_unused]] index_t i, sequence<Ks...>) {
        ((c.elements[number<plan.run.modes[Ks]>::value] += (i >> Ks & 1) * number<plan.steps[Ks]>::value),
         ...);
        return c;
    }

    static KILN_INLINE coordinate member(const coordinate& c, index_t i) {
        return member(c, i, make_index_sequence<plan.run.count>{});
    }

    /// Calls `visit(c, extras...)` at the start of each vector that meets the box from `begins` to `ends`,
    /// and of the others too in a mode that is unrolled.
    KILN_CALLS_USER_CODE
    template <walk_order Order, index_t Level = 0, class Visit, class... Extras>
    static KILN_INLINE void walk(const coordinate& begins, const coordinate& ends, coordinate c, Visit& visit,
                                 Extras&... extras) {
        if constexpr (Level == rank) {
            visit(c, extras...);
        } else {
            constexpr index_t mode = detail::mode_at_level(Order, Level, rank);
            constexpr index_t step = plan.extents[mode];
            constexpr long_index_t count = plan.counts[mode];
            if constexpr (count >= 0 && plan.static_count <= most_unrolled && count <= most_unrolled) {
                KILN_UNROLL
                for (index_t i = 0; i < static_cast<index_t>(count); ++i) {
                    c.elements[mode] = i * step;
                    walk<Order, Level + 1>(begins, ends, c, visit, extras...);
                }
            } else {
                const index end = ends.elements[mode];
                for (index i = begins.elements[mode] / step; i < end / step + (end % step > 0 ? 1 : 0); ++i) {
                    c.elements[mode] = i * step;
                    walk<Order, Level + 1>(begins, ends, c, visit, extras...);
                }
            }
        }
    }
};

template <class Walker>
struct same_sizes_rule : rule {
    static_assert(Walker::plan.may_have_equal_sizes, "kiln: the modes of the views must have the same sizes");
};

struct sizing_modes : operation {
    template <class...>
    using index = long_index_t;

    template <class V>
    static KILN_FUNCTION array_result run(outcome<V>& out, const node<V>& layout) {
        tree<V> sizes;
        for (index_t m = 0; m < layout.rank(); ++m) {
            sizes.add_leaf(layout[m].size(), 0);
        }
        return out.give_array(sizes);
    }
};

/// One view, as a walk sees it.
template <class Walker, class View, class Modes = make_index_sequence<Walker::rank>>
struct side;

template <class Walker, class View, index_t... Modes>
struct side<Walker, View, sequence<Modes...>> {
    using walk = Walker;
    using view_type = View;
    using bounds = typename View::bounds_type;
    using coordinate = typename Walker::coordinate;
    using pointer = typename View::pointer;
    using home = typename View::alignment_type::home;

    /// Whether one test decides for a whole vector.
    static constexpr bool is_all_or_none =
        Walker::width == 1 ||
        (Walker::width <= steady_width<View> && Walker::plan.splits_no_vector(survey_of<View>.modes));

    static constexpr bool has_static_sizes = ((survey_of<View>.modes[Modes].size >= 0) && ...);

    View view;
    array<long_index_t, Walker::rank> sizes;
    coordinate begins;
    coordinate ends;

    KILN_CALLS_USER_CODE
    static KILN_INLINE side of(const View& v) {
        using index = typename Walker::index;
        side made{v, {long_number<survey_of<View>.modes[Modes].size>::value...}, {}, {}};
        if constexpr (!has_static_sizes) {
            made.sizes = detail::evaluate<sizing_modes>(v.strided());
        }
        if constexpr (bounds::has_begins) {
            index* next = made.begins.elements;
            integer_writer<true, index>::write(next, v.bounds().begins());
        }
        if constexpr (bounds::has_ends) {
            index* next = made.ends.elements;
            integer_writer<true, index>::write(next, v.bounds().ends());
        } else {
            made.ends = coordinate{static_cast<index>(made.sizes.elements[Modes])...};
        }
        return made;
    }

    template <class Other>
    KILN_INLINE void require_same_sizes([[maybe_unused]] const char* caller,
                                        [[maybe_unused]] const Other& other) const {
        using theirs = typename Other::view_type;
        if constexpr (!has_static_sizes || !Other::has_static_sizes) {
            if (((sizes.elements[Modes] != other.sizes.elements[Modes]) || ...)) {
                detail::fail("kiln::{}: the modes of {} and {} must have the same sizes", caller,
                             detail::quote_as<typename View::strided_type>(view.strided()),
                             detail::quote_as<typename theirs::strided_type>(other.view.strided()));
            }
        }
    }

    /// Whether the element exists. `c` is a member of a vector of the walk.
    KILN_INLINE bool has([[maybe_unused]] const coordinate& c) const {
        bool exists = true;
        if constexpr (bounds::has_ends || !is_all_or_none) {
            exists = ((c.elements[Modes] < ends.elements[Modes]) && ...);
        }
        if constexpr (bounds::has_begins) {
            exists = exists && ((begins.elements[Modes] <= c.elements[Modes]) && ...);
        }
        if constexpr (bounds::has_guards) {
            exists &=
                detail::follow_guards<sum_t<typename bounds::guards_type>>(view.bounds().guards(), c).passes;
        }
        return exists;
    }

    /// Whether every element of the vector at `c` exists.
    KILN_INLINE bool has_vector(const coordinate& c) const {
        if constexpr (is_all_or_none) {
            return has(c);
        } else if constexpr (Walker::width > steady_width<View>) {
            return count(c) == Walker::width;
        } else {
            return has(Walker::member(c, Walker::width - 1)) && (!bounds::has_begins || has(c));
        }
    }

    /// How many elements of the vector at `c` exist.
    KILN_INLINE index_t count(const coordinate& c) const {
        if constexpr (is_all_or_none) {
            return has(c) ? Walker::width : 0;
        } else {
            index_t total = 0;
            KILN_UNROLL
            for (index_t i = 0; i < Walker::width; ++i) {
                total += has(Walker::member(c, i)) ? 1 : 0;
            }
            return total;
        }
    }

    /// Numbers the vectors of an unrolled walk from 0.
    static KILN_INLINE index_t position([[maybe_unused]] const coordinate& c) {
        index_t result = 0;
        ((result = result * number<static_cast<index_t>(Walker::plan.counts[Modes])>::value +
                   c.elements[Modes] / number<Walker::plan.extents[Modes]>::value),
         ...);
        return result;
    }

    KILN_INLINE long_index_t offset([[maybe_unused]] const coordinate& c) const {
        if constexpr (bounds::has_lookups) {
            return detail::looked_up_offset(view.linear(), view.bounds().guards(), c);
        } else if constexpr (KILN_SHARES_ADDRESSES && Walker::is_unrolled &&
                             swizzle_of<typename View::layout_type>.period > 1) {
            using offset_type = typename View::strided_type::offset_type;
            constexpr long_index_t period = swizzle_of<typename View::layout_type>.period;
            const offset_type all = view.strided()(c);
            const auto rest = static_cast<offset_type>(all % period);
            const typename View::layout_type::swizzle_type flip;
            return static_cast<long_index_t>(flip(view.linear().origin() + rest)) + (all - rest);
        } else {
            return static_cast<long_index_t>(view.linear()(c));
        }
    }

    /// Where element `i` of the vector at `c` is. It must exist.
    KILN_CALLS_USER_CODE
    KILN_INLINE pointer address([[maybe_unused]] const coordinate& c, index_t i = 0) const {
        // A lone vector is at the pointer itself. If nvcc sees an offset added, even one that turns out to be
        // 0, it merges all the earlier ones with it, and adds them up again at each turn of the caller's
        // loop.
        constexpr bool is_lone = Walker::is_unrolled && Walker::plan.static_count == 1;
        if constexpr (is_lone && !swizzled<typename View::layout_type> && !bounds::has_lookups) {
            return pointer(view.data() + long_index_t{i});
        } else {
            return pointer(view.data() + (offset(c) + i));
        }
    }

    /// Stands for `c` in `address`. Lookups are followed here, before the test of existence, so that the two
    /// share what those read.
    KILN_INLINE decltype(auto) locate(const coordinate& c) const {
        if constexpr (bounds::has_lookups) {
            return offset(c);
        } else {
            return c;
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE pointer address(long_index_t located, index_t i = 0) const {
        return pointer(view.data() + (located + i));
    }

    /// Walks over the vectors that may have elements of this view.
    template <walk_order Order = walk_order::last_fastest, class Visit, class... Extras>
    KILN_INLINE void drive(Visit&& visit, Extras&... extras) const {
        Walker::template walk<Order>(begins, ends, coordinate{}, visit, extras...);
    }

    /// Walks over all the vectors of the shape.
    template <class Visit, class... Extras>
    KILN_INLINE void drive_over_shape(Visit&& visit, Extras&... extras) const {
        const coordinate all{static_cast<typename Walker::index>(sizes.elements[Modes])...};
        Walker::template walk<walk_order::last_fastest>(coordinate{}, all, coordinate{}, visit, extras...);
    }
};

} // namespace kiln::detail
