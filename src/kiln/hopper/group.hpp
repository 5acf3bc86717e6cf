// A thread, renumbered within its group of warps.
#pragma once

#include "kiln/hopper/instructions.hpp"

namespace kiln {
namespace detail {
namespace exposed {

template <class Block, index_t Size>
struct group_primitives : Block::primitives {
    static KILN_INLINE void barrier(auto member, call_site site) {
        hopper_of<Block>::template group_barrier<Size>(member, member.group() * Size, site);
    }
};

/// What `in_group` gives.
template <gpu_thread Block, index_t Size>
struct group_member : Block {
    using primitives = group_primitives<Block, Size>;

    KILN_INLINE index_t id() const { return static_cast<index_t>(in_block() % uint32_t{Size}); }
    KILN_INLINE index_t threads() const { return Size; }
    KILN_INLINE index_t group() const { return static_cast<index_t>(in_block() / uint32_t{Size}); }

private:
    KILN_INLINE uint32_t in_block() const { return static_cast<uint32_t>(Block::id()); }
};

} // namespace exposed

template <class Thread>
struct block_thread {
    using type = Thread;
};
template <class Block, index_t Size>
struct block_thread<group_member<Block, Size>> {
    using type = Block;
};

} // namespace detail

/// The same thread, as one of `Size` neighbours that act as a block of their own: `id()`, `threads()` and
/// `sync_threads` are the group's. It is thread `group() * Size + id()` of the whole block, which must have
/// all of that group.
template <index_t Size, gpu_thread T>
KILN_INLINE auto in_group(T t) {
    static_assert(detail::hopper_rule<T>{}.holds);
    static_assert(Size == 32 || Size == 128 || Size == 256 || Size == 512,
                  "kiln::in_group: a group has 32, 128, 256 or 512 threads");
    const typename detail::block_thread<T>::type whole_block = t;
    const detail::group_member<typename detail::block_thread<T>::type, Size> member{whole_block};
    if ((member.group() + 1) * Size > whole_block.threads()) {
        detail::fail("kiln::in_group: a block of {} threads ends within group {} of {}",
                     whole_block.threads(), member.group(), Size);
    }
    return member;
}

} // namespace kiln
