// Fragments as those of other distributions, where no thread needs another's registers.
#pragma once

#include "kiln/fragment/fragment.hpp"
#include "kiln/fragment/holder.hpp"

namespace kiln {
namespace detail {

/// The stride of a mode in a fragment's registers, or 0 if the mode has one element.
KILN_FUNCTION index_t repeating_stride(const digit_list& all, index_t mode) {
    return all.values_in(mode) == 1 ? 0 : all.register_stride(mode);
}

template <class Reduced, index_t... Modes>
KILN_INLINE auto repeating_strides(sequence<Modes...>) {
    return sequence<detail::repeating_stride(digits_of<Reduced>, Modes)...>{};
}

template <class Part, class Whole>
struct reduced_like {
    static KILN_FUNCTION digit_list reduce() {
        digit_list result = digits_of<Whole>;
        for (index_t m = 0; m < digits_of<Part>.rank; ++m) {
            result = digits_of<Part>.size_of(m) == 1 ? detail::with_mode(result, m, {}) : result;
        }
        return result;
    }
    static constexpr digit_list digits = reduce();
};

/// The digits of a tile's first part, if each thread holds the same of every part; else none.
KILN_FUNCTION digit_list first_part(const digit_list& all, const index_t* extents, index_t rank) {
    digit_list result(all.threads, all.rank);
    bool is_even = rank == all.rank;
    for (index_t m = 0; is_even && m < rank; ++m) {
        index_t rest = extents[m];
        is_even = rest > 0 && all.size_of(m) % rest == 0;
        for (const digit& d : all) {
            if (is_even && d.mode == m) {
                const index_t part = (kiln::min)(d.extent, rest);
                is_even = rest % part == 0 && (d.is_of_threads() ? part == d.extent : d.extent % part == 0);
                result.add(m, part, d.id_step);
                rest /= part;
            }
        }
    }
    return is_even ? result : digit_list{};
}

template <class D, class Shape>
struct part_of_tile {
    static constexpr auto extents = detail::list_of(Shape{});
    static constexpr digit_list digits = detail::first_part(digits_of<D>, extents.values, extents.size);
};

template <class D, class Shape>
struct even_parts_rule : rule {
    static_assert(
        part_of_tile<D, Shape>::digits.rank > 0,
        "kiln::tile: the shape must divide the fragment's tile, in parts that its threads hold alike");
};

struct picked_digits {
    /// Which thread takes which elements of its old share.
    digit_list digits;
    bool is_possible = false;
};

/// Every digit of threads in `from` must be one in `to`. The other digits of `to` then pick from a share.
KILN_FUNCTION picked_digits pick_digits(const digit_list& from, const digit_list& to) {
    picked_digits result{{to.threads, to.rank}, from.threads == to.threads && from.rank == to.rank};
    const digit* next = to.begin();
    digit wanted{0, 1, 0};
    for (digit held : from) {
        while (result.is_possible && held.extent > 1) {
            wanted = wanted.extent == 1 && next != to.end() ? *next++ : wanted;
            const index_t part = (kiln::min)(held.extent, wanted.extent);
            result.is_possible = part > 1 && held.mode == wanted.mode && held.extent % part == 0 &&
                                 wanted.extent % part == 0 &&
                                 (!held.is_of_threads() || held.id_step == wanted.id_step);
            result.digits.add(held.mode, held.is_of_threads() ? 1 : part, wanted.id_step);
            held = {held.mode, held.extent / part, held.id_step * part};
            wanted = {wanted.mode, wanted.extent / part, wanted.id_step * part};
        }
    }
    result.is_possible = result.is_possible && wanted.extent == 1 && next == to.end();
    return result;
}

template <class From, class To>
struct narrowed_share {
    static constexpr picked_digits found = detail::pick_digits(digits_of<From>, digits_of<To>);
    static constexpr digit_list digits = found.digits;
};

template <class From, class To, bool HasThread>
struct redistribution_rule : rule {
    static constexpr bool is_possible = narrowed_share<From, To>::found.is_possible;
    static_assert(is_possible, "kiln::redistribute: some thread lacks an element that it needs; store the "
                               "fragment, and load it by the other distribution");
    static_assert(
        !is_possible || HasThread || same_as<From, To>,
        "kiln::redistribute: which elements a thread keeps depends on its id; pass the thread first");
};

struct element_place {
    index_t owner = 0;
    index_t in_share = 0;
};

/// Where element `i` of a tile is held. Both tile and share are counted last mode fastest.
KILN_FUNCTION element_place place_of(const digit_list& all, index_t i) {
    element_place place;
    index_t step = 1;
    for (index_t m = all.rank - 1; m >= 0; --m) {
        for (const digit& d : all) {
            if (d.mode == m) {
                place.owner += i % d.extent * d.id_step;
                place.in_share += d.is_of_threads() ? 0 : i % d.extent * step;
                step *= d.is_of_threads() ? 1 : d.extent;
                i /= d.extent;
            }
        }
    }
    return place;
}

/// Chooses among values, since choosing among registers would put them in memory.
KILN_CALLS_USER_CODE
template <class T, element_place Place, class Kept>
KILN_INLINE void keep_if_own(index_t owner, T x, Kept kept) {
    const T earlier = kept[Place.in_share];
    kept[Place.in_share] = Place.owner == owner ? x : earlier;
}

template <class Pick, class T, class Held, class Kept, index_t... Is>
KILN_INLINE void keep_own(index_t owner, Held held, Kept kept, sequence<Is...>) {
    KILN_IN_ORDER(detail::keep_if_own<T, detail::place_of(digits_of<Pick>, Is)>(owner, held[Is], kept));
}

} // namespace detail

/// The same elements, with mode `m` taken from mode `ids[m]`.
template <class T, class D, index_sequence Ids>
KILN_INLINE auto permute(const fragment<T, D>& f, Ids ids) {
    auto result = kiln::make_fragment<T>(kiln::permute(f.distribution(), ids));
    kiln::copy(kiln::permute(f.local(), ids), result.local());
    return result;
}

/// The fragment of one part of the tile: element `i` of it is element `coordinate * shape + i`. All is
/// static.
template <class T, class D, detail::of_static_integers Shape, integer_tuple Coordinate>
    requires known_at_compile_time<Coordinate>
KILN_INLINE auto tile(const fragment<T, D>& f, Shape, Coordinate coordinate) {
    using shape = decltype(kiln::to_sequence(Shape{}));
    static_assert(detail::even_parts_rule<detail::remove_cvref_t<D>, shape>{}.holds);
    using part = detail::distribution_from<detail::part_of_tile<detail::remove_cvref_t<D>, shape>>;
    const auto own = kiln::tile(f.local(), part::share_shape(), coordinate);
    static_assert(decltype(own)::bounds_type::is_surely_full,
                  "kiln::tile: the coordinate must be that of a part of the fragment's tile");
    auto result = kiln::make_fragment<T>(part{});
    kiln::copy(own, result.local());
    return result;
}

/// The same along the only mode.
template <class T, class D, static_integer Extent, static_integer Index>
KILN_INLINE auto tile(const fragment<T, D>& f, Extent extent, Index index) {
    return kiln::tile(f, tuple{extent}, tuple{index});
}

/// A fragment over `d` that repeats `f` along each mode where `f`'s tile has an extent of 1.
template <class T, class Reduced, any_distribution D>
KILN_INLINE auto broadcast(const fragment<T, Reduced>& f, D d) {
    using given = detail::remove_cvref_t<Reduced>;
    using needed = detail::distribution_from<detail::reduced_like<given, D>>;
    static_assert(
        bool{detail::same_as<given, needed>},
        "kiln::broadcast: the fragment must have the distribution that reducing the other one gives");
    auto result = kiln::make_fragment<T>(d);
    const auto strides = detail::repeating_strides<given>(make_index_sequence<detail::digits_of<D>.rank>{});
    kiln::copy(kiln::make_view(f.local().data(), kiln::make_layout(d.share_shape(), strides)),
               result.local());
    return result;
}

/// `f` as a fragment over `d`, where each thread holds the same elements by both.
template <class T, class From, any_distribution To>
KILN_INLINE fragment<T, To> redistribute(const fragment<T, From>& f, To) {
    static_assert(detail::redistribution_rule<detail::remove_cvref_t<From>, To, false>{}.holds);
    return {{.registers = f.registers}};
}

/// The same where a thread may hold more than it needs, and then keeps the part that its id says.
template <gpu_thread Thread, class T, class From, any_distribution To>
KILN_INLINE fragment<T, To> redistribute(Thread t, const fragment<T, From>& f, To d) {
    using from = detail::remove_cvref_t<From>;
    static_assert(detail::redistribution_rule<from, To, true>{}.holds);
    using pick = detail::distribution_from<detail::narrowed_share<from, To>>;
    auto result = kiln::make_fragment<T>(d);
    detail::keep_own<pick, T>(detail::owner_for<pick>(detail::id_in<To>(t)), f.local().data(),
                              result.local().data(),
                              make_index_sequence<decltype(kiln::size(f.registers))::value>{});
    return result;
}

} // namespace kiln
