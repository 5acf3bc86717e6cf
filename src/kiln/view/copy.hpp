// One thread's copy between two views.
#pragma once

#include "kiln/view/access.hpp"
#include "kiln/view/width.hpp"

namespace kiln {
namespace detail {

template <class Pointer>
concept writes =
    assignable<decltype(*detail::declval<Pointer&>()), typename pointer_facts<Pointer>::value_type> &&
    (pointer_facts<Pointer>::kind != storage_kind::packed || writable<typename Pointer::element_type>);

template <class T, class Argument>
concept constructible = __is_constructible(T, Argument);

struct no_pad {};

template <class From, class To, class Pad>
struct copier {
    using plan = copy_planning<From, To>;
    /// A small part of a large tensor is tested in 32 bits.
    using index = conditional_t<plan::facts.has_static_sizes && plan::facts.is_short, index_t,
                                typename plan::work::index>;
    static constexpr index_t rank = plan::rank;
    static constexpr index_t width = plan::facts.width;
    static constexpr bool tests_source = !same_as<typename From::bounds_type, no_bounds>;
    static constexpr bool tests_target =
        !same_as<typename To::bounds_type, no_bounds> || plan::facts.has_partial_groups;
    using coordinate = array<index, rank>;
    using modes = make_index_sequence<rank>;
    using groups = lift<plan::facts.groups>;

    const From& from;
    const To& to;
    const Pad& pad;
    coordinate from_limits;
    coordinate to_limits;

    /// Whether the block with these extents, from `c` on, is within the limits.
    template <index_t... Ms, index_t... Extents>
    static KILN_INLINE bool is_within([[maybe_unused]] const coordinate& c,
                                      [[maybe_unused]] const coordinate& limits, sequence<Ms...>,
                                      sequence<Extents...>) {
        return ((c.elements[Ms] + (Extents - 1) < limits.elements[Ms]) && ...);
    }

    /// Element `i` of the group at `c`.
    template <index_t... Ms, index_t... Extents>
    static KILN_INLINE coordinate member(const coordinate& c, [[maybe_unused]] index_t i, sequence<Ms...>,
                                         sequence<Extents...>) {
        coordinate result = c;
        ((result.elements[Ms] += i % Extents, i /= Extents), ...);
        return result;
    }

    KILN_CALLS_USER_CODE
    template <class View>
    static KILN_INLINE typename View::pointer address(const View& v, const coordinate& c) {
        return typename View::pointer(v.data() + static_cast<long_index_t>(v.layout()(c)));
    }

    /// A lone group is at the pointer itself. If nvcc sees an offset added, even one that turns out to be 0,
    /// it merges all the earlier ones with it, and adds them up again at each turn of the caller's loop.
    KILN_CALLS_USER_CODE
    template <class View>
    static KILN_INLINE typename View::pointer group_address(const View& v, const coordinate& c) {
        if constexpr (plan::facts.is_one_group && !swizzled<typename View::layout_type>) {
            return v.data();
        } else {
            return address(v, c);
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE void copy_element(const coordinate& c) const {
        constexpr make_uniform_sequence<rank, 1> one;
        if (tests_target && !is_within(c, to_limits, modes{}, one)) {
            return;
        }
        if (!tests_source || is_within(c, from_limits, modes{}, one)) {
            detail::store_one(address(to, c), static_cast<typename From::value_type>(*address(from, c)));
        } else if constexpr (!same_as<Pad, no_pad>) {
            detail::store_one(address(to, c), pad);
        }
    }

    KILN_CALLS_USER_CODE
    KILN_INLINE void copy_group(const coordinate& c) const {
        if constexpr (width > 1) {
            if (!__builtin_is_constant_evaluated() &&
                (!tests_source || is_within(c, from_limits, modes{}, groups{})) &&
                (!tests_target || is_within(c, to_limits, modes{}, groups{}))) {
                detail::move_group<width>(group_address(from, c), group_address(to, c));
                return;
            }
        }
        KILN_UNROLL
        for (index_t i = 0; i < width; ++i) {
            copy_element(member(c, i, modes{}, groups{}));
        }
    }

    /// One loop for each mode. Short static ones unroll in a kernel, so that a fragment stays in registers.
    template <index_t Level>
    KILN_INLINE void copy_modes(coordinate& c) const {
        if constexpr (Level == rank) {
            copy_group(c);
        } else {
            constexpr index_t mode = plan::first_mode_is_fastest ? rank - 1 - Level : Level;
            constexpr index_t step = plan::facts.groups.values[mode];
            constexpr long_index_t count = plan::facts.counts[mode];
            if constexpr (count >= 0 && plan::facts.is_short) {
                KILN_UNROLL
                for (index_t i = 0; i < index_t{count}; ++i) {
                    c.elements[mode] = i * step;
                    copy_modes<Level + 1>(c);
                }
            } else {
                const index limit = to_limits.elements[mode];
                for (index i = 0; i < limit / step + (limit % step > 0 ? 1 : 0); ++i) {
                    c.elements[mode] = i * step;
                    copy_modes<Level + 1>(c);
                }
            }
        }
    }
};

template <class From, class To, class Pad>
KILN_INLINE void copy_views(const From& from, const To& to, const Pad& pad) {
    using worker = copier<From, To, Pad>;
    using work = typename worker::plan::work;
    registers_of<work> state;
    state.run(from.strided(), from.bounds(), to.strided(), to.bounds());
    if (KILN_CHECKS_ARGUMENTS && !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
        detail::fail("kiln::copy: the modes of {} and {} must have the same sizes",
                     detail::quote_as<typename From::strided_type>(from.strided()),
                     detail::quote_as<typename To::strided_type>(to.strided()));
    }
    typename worker::coordinate c{};
    worker{from, to, pad,
           detail::fetch_values<typename worker::index, work, 1 + worker::rank>(state.r,
                                                                                typename worker::modes{}),
           detail::fetch_values<typename worker::index, work, 1 + 2 * worker::rank>(state.r,
                                                                                    typename worker::modes{})}
        .template copy_modes<0>(c);
}

/// Views of different ranks have no plan to ask.
template <class From, class To, index_t FromRank = layout_rank<typename From::strided_type>,
          index_t ToRank = layout_rank<typename To::strided_type>>
struct copy_rule : copy_rank_rule<FromRank, ToRank> {};

template <class From, class To, index_t Rank>
struct copy_rule<From, To, Rank, Rank> : rule {
    static_assert(bool{writes<typename To::pointer>}, "kiln::copy: the target's elements must not be const");
    static_assert(__is_constructible(typename To::value_type, const typename From::value_type&),
                  "kiln::copy: the source's elements must convert to the target's");
    static_assert(copy_planning<From, To>::work::may_be_lawful,
                  "kiln::copy: the modes of the views must have the same sizes");
};

} // namespace detail

/// How many elements `copy` moves in one access between views of these types, away from a ragged edge.
template <any_view From, any_view To>
inline constexpr index_t copy_width =
    detail::copy_planning<detail::remove_cvref_t<From>, detail::remove_cvref_t<To>>::facts.width;

/// `to(c) = static_cast<To::value_type>(from(c))` for each coordinate that exists in both. The views have the
/// same mode sizes, and do not overlap.
template <any_view From, any_view To>
KILN_INLINE void copy(const From& from, const To& to) {
    static_assert(detail::copy_rule<From, To>{}.holds);
    detail::copy_views(from, to, detail::no_pad{});
}

/// The same, and writes `pad` where a coordinate exists in `to` alone.
KILN_CALLS_USER_CODE
template <any_view From, any_view To, class Pad>
    requires detail::constructible<typename To::value_type, const Pad&>
KILN_INLINE void copy(const From& from, const To& to, const Pad& pad) {
    static_assert(detail::copy_rule<From, To>{}.holds);
    detail::copy_views(from, to, detail::element_as<typename To::value_type>(pad));
}

/// Writes `x` to each element that exists.
KILN_CALLS_USER_CODE
template <any_view View, class X>
    requires detail::constructible<typename View::value_type, const X&>
KILN_INLINE void fill(const View& v, const X& x) {
    static_assert(bool{detail::writes<typename View::pointer>}, "kiln::fill: the elements must not be const");
    if constexpr (detail::writes<typename View::pointer>) {
        using element = typename View::value_type;
        using anywhere = alignment<detail::widest_access_bits, detail::widest_access_bits>;
        const detail::repeating_pointer<element> source{detail::element_as<element>(x)};
        detail::copy_views(detail::view_of<anywhere>(source, v.strided(), detail::no_bounds{}), v,
                           detail::no_pad{});
    }
}

} // namespace kiln
