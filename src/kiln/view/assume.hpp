// Promises about which elements exist, so that fewer tests are made, and the questions that go with them.
#pragma once

#include "kiln/view/walk.hpp"

namespace kiln {
namespace detail {

/// Whether the begin and the end of each of the first modes is a multiple of the integer for it.
template <class V>
KILN_FUNCTION truth_t<V> has_multiples(outcome<V>& out, const box<V>& view, const node<V>& multiples) {
    truth_t<V> all = true;
    for (index_t m = 0; m < multiples.rank(); ++m) {
        const V& n = multiples[m].extent;
        out.require(0 < n);
        if (!detail::surely(detail::is_multiple(V{view.factor(m)}, n))) {
            all = all && detail::is_multiple(view.begin(m), n) && detail::is_multiple(view.end(m), n);
        }
    }
    return all;
}

struct testing_multiples : box_operation<testing_multiples> {
    template <class V>
    static KILN_FUNCTION truth_result apply(outcome<V>& out, const box<V>& view, const node<V>& multiples) {
        return out.give_truth(detail::has_multiples(out, view, multiples));
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln: the multiples must be positive");
    };

    static KILN_FUNCTION void refuse(auto, auto, auto, auto, auto multiples) {
        detail::fail("kiln: the multiples {} must be positive", multiples);
    }
};

/// The same box, with the powers of two in `multiples` among its factors.
struct assuming_multiples : box_operation<assuming_multiples> {
    static constexpr bool waits_for_checks = true;

    template <class V>
    static KILN_FUNCTION box_result apply(outcome<V>& out, const box<V>& view, const node<V>& multiples) {
        out.require(detail::has_multiples(out, view, multiples));
        box_builder<V> result;
        for (index_t m = 0; m < view.rank(); ++m) {
            const index_t promised = m < multiples.rank() ? detail::factor_or(multiples[m].extent, 1) : 1;
            result.add(view.begin(m), view.end(m), view.surely_ends_at_size(m),
                       promised > view.factor(m) ? promised : view.factor(m));
        }
        return result.give(out);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold,
                      "kiln::assume_multiple: the elements must exist in whole groups, of a positive size");
    };

    static KILN_FUNCTION void refuse(auto layout, auto begins, auto ends, auto, auto multiples) {
        constexpr const char* groups_must_be_whole =
            "kiln::assume_multiple: the elements of {}, with the begins {} and the ends {}, must exist in "
            "whole groups of {}";
        detail::fail(groups_must_be_whole, layout, begins, ends, multiples);
    }
};

/// What lookups find is known only by trying each coordinate.
template <class View>
KILN_FUNCTION bool has_every_element(const View& v) {
    using elements = side<walker<1, false, View>, View>;
    const elements all = elements::of(v);
    bool has_all = true;
    auto visit = [&](const typename elements::coordinate& c) { has_all = has_all && all.has(c); };
    all.drive(visit);
    return has_all;
}

template <class View, index_t Count>
struct multiples_rule : rule {
    static_assert(0 <= Count && Count <= view_rank<View>,
                  "kiln: the multiples must be one integer for each of the view's first modes");
    static_assert(!View::bounds_type::has_guards,
                  "kiln: a view that was regrouped or reindexed has no multiples; promise them before");
};

/// NVRTC would take a generic lambda for a host function.
struct full_guard_test {
    template <class Guard>
    KILN_INLINE auto operator()(const Guard& g) const {
        return detail::passes_all(g);
    }
};

} // namespace detail

/// Whether every coordinate of the shape exists.
template <viewable V>
KILN_INLINE auto is_full([[maybe_unused]] V&& v) {
    using bounds = typename detail::view_t<V>::bounds_type;
    if constexpr (bounds::is_surely_full) {
        return bool_constant<true>{};
    } else {
        const auto all = kiln::as_view(v);
        const auto has_full_box = detail::evaluate_on<detail::testing_full_box>(all.strided(), all.bounds());
        if constexpr (bounds::has_lookups) {
            return has_full_box && detail::has_every_element(all);
        } else if constexpr (bounds::has_guards) {
            return kiln::logical_and(has_full_box,
                                     kiln::all_of(all.bounds().guards(), detail::full_guard_test{}));
        } else {
            return has_full_box;
        }
    }
}

/// The same view without bounds, so that nothing tests them. `is_full(v)` must hold.
template <viewable V>
KILN_INLINE auto assume_full(V&& v) {
    using view = detail::view_t<V>;
    using factors = typename view::bounds_type::factors_type;
    static_assert(!detail::statically<decltype(kiln::is_full(v)), false>,
                  "kiln::assume_full: the view must be full");
    const view all = kiln::as_view(v);
    if (KILN_CHECKS_INDICES && !static_cast<bool>(kiln::is_full(v))) {
        detail::fail("kiln::assume_full: the view must be full, but is {}", all);
    }
    // A factor is still news of a run-time extent.
    constexpr bool has_static_shape =
        detail::form_of<typename view::layout_type::shape_type>.run_time_integers == 0;
    using kept = detail::conditional_t<has_static_shape, tuple<>, factors>;
    if constexpr (strided_view<view>) {
        return detail::view_of<typename view::alignment_type>(
            all.data(), all.layout(), detail::view_bounds<tuple<>, tuple<>, kept, tuple<>>{});
    } else { // Its lookups need their guards.
        return detail::view_of<typename view::alignment_type>(
            all.data(), all.linear(), detail::make_bounds<kept>(tuple<>{}, tuple<>{}, all.bounds().guards()));
    }
}

/// Whether the elements of each of the first modes exist in whole groups of that many, counted from
/// coordinate 0.
template <viewable V, integer_tuple Multiples>
KILN_INLINE auto is_multiple(V&& v, Multiples multiples) {
    static_assert(detail::multiples_rule<detail::view_t<V>, detail::flat_length<Multiples>>{}.holds);
    const auto all = kiln::as_view(v);
    return detail::evaluate_on<detail::testing_multiples>(all.strided(), all.bounds(), multiples);
}

/// The same view, whose type knows that `is_multiple(v, multiples)`, which must hold. A vector of it, or of
/// its parts, then exists whole or not at all.
template <viewable V, integer_tuple Multiples>
    requires known_at_compile_time<Multiples>
KILN_INLINE auto assume_multiple(V&& v, Multiples multiples) {
    static_assert(detail::multiples_rule<detail::view_t<V>, detail::flat_length<Multiples>>{}.holds);
    const auto all = kiln::as_view(v);
    const auto promised =
        detail::evaluate_on<detail::assuming_multiples>(all.strided(), all.bounds(), multiples);
    return detail::view_of<typename detail::view_t<V>::alignment_type>(
        all.data(), all.layout(), detail::read_bounds(promised, tuple<>{}));
}

} // namespace kiln
