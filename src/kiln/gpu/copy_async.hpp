// Copies from global to shared memory that finish in the background.
#pragma once

#include "kiln/gpu/shared_array.hpp"

namespace kiln {
namespace detail {

/// Whether the elements can move as bytes, with no conversion.
template <class From, class To, class Source = pointer_facts<typename From::pointer>,
          class Target = pointer_facts<typename To::pointer>>
inline constexpr bool has_same_bytes =
    (same_as<typename From::value_type, typename To::value_type> ||
     halves_of_one_format<typename From::value_type, typename To::value_type>) &&
    Source::bits == Target::bits && Source::kind != storage_kind::other &&
    Target::kind != storage_kind::other;

/// The steps of `copy`, with each access left to the thread.
template <class Thread, class From, class To, bool WritesZeros>
struct async_copier {
    using walk = copy_walker<From, To>;
    using coordinate = typename walk::coordinate;
    using source_side = side<walk, From>;
    using target_side = side<walk, To>;
    using facts = pointer_facts<typename To::pointer>;

    static constexpr bool has_whole_vectors = source_side::is_all_or_none && target_side::is_all_or_none;
    static constexpr bool has_whole_bytes = facts::bits * (has_whole_vectors ? walk::width : 1) % 8 == 0;

    Thread t;
    source_side from;
    target_side to;

    /// Moves `Count` neighbours, in pieces as large as their alignment.
    template <index_t Count>
    KILN_INLINE void start(typename From::pointer source, typename To::pointer target, bool exists) const {
        constexpr index_t bytes = Count * facts::bits / 8;
        constexpr index_t alignment =
            Count > 1 ? bytes
                      : detail::common_factor(facts::natural_alignment,
                                              pointer_facts<typename From::pointer>::natural_alignment) /
                            8;
        constexpr index_t piece =
            detail::common_factor(detail::power_of_two_in(alignment), widest_access_bits / 8);
        const auto* in = reinterpret_cast<const unsigned char*>(detail::address_of(source));
        auto* out = reinterpret_cast<unsigned char*>(detail::address_of(target));
        KILN_UNROLL
        for (index_t done = 0; done < bytes; done += piece) {
            Thread::primitives::template start_copy<size_t{piece}>(
                t, detail::may_move(exists) ? in + done : in, out + done, exists);
        }
    }

    /// Elements `first` up to `first + Count` of the vector at `c`, which exist together or not at all.
    template <index_t Count>
    KILN_INLINE void copy_part(const coordinate& c, index_t first) const {
        const coordinate member = walk::member(c, first);
        const auto& at = from.locate(c);
        const bool exists = from.has(member);
        if (to.has(member) && (WritesZeros || exists)) {
            // A kernel names a source that does not exist as it is, since none of it is read.
            start<Count>(detail::may_move(exists) ? from.address(at, first) : from.view.data(),
                         to.address(c, first), exists);
        }
    }

    KILN_INLINE void operator()(const coordinate& c) const {
        if constexpr (has_whole_vectors) {
            copy_part<walk::width>(c, 0);
        } else if (from.has_vector(c) && to.has_vector(c)) {
            start<walk::width>(from.address(c), to.address(c), true);
        } else {
            KILN_UNROLL
            for (index_t i = 0; i < walk::width; ++i) {
                copy_part<1>(c, i);
            }
        }
    }
};

template <class Element>
KILN_FUNCTION bool is_zero_in_bytes() {
    if constexpr (is_narrow<Element>) {
        return detail::code_of(Element{}) == 0;
    } else {
        return true;
    }
}

template <class From, class To, bool WritesZeros>
struct async_copy_rule : rule {
    static_assert(bool{shared_view<To> && !From::alignment_type::is_in_array},
                  "kiln::copy_async: it copies from global memory to a view of a shared_array");
    static_assert(has_same_bytes<From, To>,
                  "kiln::copy_async: it moves bytes, so both views must store the same type in the same way");
    static_assert(!WritesZeros || detail::is_zero_in_bytes<typename To::value_type>(),
                  "kiln::copy_async: it writes bytes of 0, which are not this type's 0");
};

template <class Copier>
struct async_bytes_rule : rule {
    static_assert(Copier::has_whole_bytes,
                  "kiln::copy_async: packed elements must move in whole bytes; promise that by "
                  "aligned and assume_multiple");
};

template <bool WritesZeros, class Thread, class From, class To>
KILN_INLINE void start_copies(Thread t, const From& from, const To& to) {
    using work = async_copier<Thread, From, To, WritesZeros>;
    detail::require_in_shared_memory("copy_async", detail::address_of(to.data()));
    const work steps{t, work::source_side::of(from), work::target_side::of(to)};
    steps.from.require_same_sizes("copy_async", steps.to);
    steps.to.template drive<order_for<To>>(steps);
}

} // namespace detail

/// Starts `copy(from, to)`, from global to shared memory, with no conversion. Leave both alone until
/// `wait_copies` has covered it.
template <gpu_thread T, viewable From, viewable To>
    requires(bool{detail::writes<typename detail::view_t<To>::pointer>})
KILN_INLINE void copy_async(T t, From&& from, To&& to) {
    using source = detail::view_t<From>;
    using target = detail::view_t<To>;
    static_assert(detail::async_copy_rule<source, target, false>{}.holds);
    static_assert(detail::copy_rule<source, target>{}.holds);
    static_assert(detail::async_bytes_rule<detail::async_copier<T, source, target, false>>{}.holds);
    detail::start_copies<false>(t, kiln::as_view(from), kiln::as_view(to));
}

/// The same for `copy(from, to, 0_c)`, which writes zeros where a coordinate exists in `to` alone.
template <gpu_thread T, viewable From, viewable To, integer Zero>
    requires(bool{detail::writes<typename detail::view_t<To>::pointer>})
KILN_INLINE void copy_async(T t, From&& from, To&& to, Zero) {
    static_assert(bool{requires { requires Zero::value == 0; }},
                  "kiln::copy_async: the only pad is a static zero, 0_c");
    using source = detail::view_t<From>;
    using target = detail::view_t<To>;
    static_assert(detail::async_copy_rule<source, target, true>{}.holds);
    static_assert(detail::copy_rule<source, target>{}.holds);
    static_assert(detail::async_bytes_rule<detail::async_copier<T, source, target, true>>{}.holds);
    detail::start_copies<true>(t, kiln::as_view(from), kiln::as_view(to));
}

/// Makes one group of the copies that this thread started since its last group, even if there are none.
template <gpu_thread T>
KILN_INLINE void commit_copies(T t) {
    T::primitives::commit_copies(t);
}

/// Waits for all this thread's groups but the newest `Pending`. Other threads see them after a barrier.
template <index_t Pending, gpu_thread T>
KILN_INLINE void wait_copies(T t, detail::call_site site = detail::call_site::here()) {
    static_assert(bool{Pending >= 0}, "kiln::wait_copies: the number of groups must not be negative");
    T::primitives::template wait_copies<Pending>(t, site);
}

} // namespace kiln
