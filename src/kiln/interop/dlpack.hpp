// The view of a DLPack tensor. kiln does not include dlpack.h, and goes by the members of its structs.
#pragma once

#include "kiln/interop/dlpack_reader.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/view.hpp"
#endif

namespace kiln {
namespace detail {

template <class T>
concept plain_dlpack_tensor = requires(const T& t) {
    t.data, t.byte_offset, t.device.device_type, t.ndim;
    t.dtype.code, t.dtype.bits, t.dtype.lanes, t.shape, t.strides;
};

template <class T>
concept managed_dlpack_tensor = plain_dlpack_tensor<decltype(T::dl_tensor)>;

} // namespace detail

/// A `DLTensor`, a `DLManagedTensor` or a `DLManagedTensorVersioned`.
template <class T>
concept dlpack_tensor = bool{detail::plain_dlpack_tensor<T> || detail::managed_dlpack_tensor<T>};

namespace detail {

template <class L>
concept flat_layout = strided_layout<L> && detail::is_flat(form_of<L>.parts[0]);

template <index_t Rank>
concept layout_rank_in_range = Rank >= 0 && Rank <= max_leaves;

template <class Modes>
struct run_time_layout;
template <index_t... Modes>
struct run_time_layout<sequence<Modes...>> {
    using integers = tuple<decltype(long_index_t{Modes})...>;
    using type = layout<integers, integers>;
};

template <index_t Rank>
using run_time_layout_t = typename run_time_layout<make_index_sequence<Rank>>::type;

/// A static value is compared for equality, so it needs no range.
template <class Leaf>
constexpr value_range values_held_by() {
    if constexpr (builtin_integer<Leaf>) {
        return {lowest<Leaf>, detail::to_long_index(highest<Leaf>)};
    } else {
        return {};
    }
}

/// For a flat shape or stride.
template <class Leaf>
struct leaf_ranges : leaf_ranges<tuple<Leaf>> {};
template <class... Leaves>
struct leaf_ranges<tuple<Leaves...>> {
    static constexpr value_range each[sizeof...(Leaves) + 1] = {detail::values_held_by<Leaves>()...};
};

/// Stands for an `aligned` that was not given.
struct natural_alignment_t {};

template <class Promise>
inline constexpr index_t promised_bytes = 0;
template <index_t Bytes>
inline constexpr index_t promised_bytes<aligned_t<Bytes>> = Bytes;

template <class T>
concept alignment_promise = same_as<T, natural_alignment_t> || promised_bytes<T> > 0;

template <class Tensor>
dlpack_fields fields_of(const Tensor& t, uint64_t flags = 0) {
    if constexpr (plain_dlpack_tensor<Tensor>) {
        const dlpack_type type{static_cast<dlpack_code>(t.dtype.code), t.dtype.bits, t.dtype.lanes};
        const auto device_type = static_cast<index_t>(t.device.device_type);
        return {t.data, t.byte_offset, device_type, type, t.ndim, t.shape, t.strides, flags};
    } else if constexpr (requires { t.flags; }) {
        return detail::fields_of(t.dl_tensor, t.flags);
    } else {
        return detail::fields_of(t.dl_tensor);
    }
}

template <class T, class Layout, class Promise, class Tensor>
dlpack_reader read_dlpack(const Tensor& tensor) {
    using storage = dlpack_storage<T>;
    constexpr index_t bytes = promised_bytes<Promise>;
    dlpack_reader reader;
    if constexpr (requires { tensor.version.major; }) {
        if (tensor.version.major != 1) { // The other members may have moved.
            reader.expected("DLPack 1", std::to_string(tensor.version.major));
            return reader;
        }
    }
    reader.read(detail::fields_of(tensor),
                {.type = dlpack_type_of<remove_const_t<T>>,
                 .writes = writable<T>,
                 .extent_ranges = leaf_ranges<typename Layout::shape_type>::each,
                 .stride_ranges = leaf_ranges<typename Layout::stride_type>::each,
                 .shape = form_of<Layout>.parts[0],
                 .stride = form_of<Layout>.parts[1],
                 .has_64_bit_offsets = form_of<Layout>.needs_64_bits,
                 .address_multiple = (kiln::max)(bytes, index_t{alignof(typename storage::unit)}),
                 .stride_multiple = bytes == 0 ? 1 : elements_aligning<typename storage::pointer, bytes>});
    return reader;
}

} // namespace detail

/// Why `from_dlpack` would refuse these arguments: `expected elements of float32, but got float64`. Empty if
/// it would not.
template <dlpack_element T, dlpack_tensor Tensor, detail::flat_layout Like,
          detail::alignment_promise Promise = detail::natural_alignment_t>
std::string dlpack_mismatch(const Tensor& tensor, Like, Promise = {}) {
    return detail::read_dlpack<T, Like, Promise>(tensor).mismatch;
}

/// Whether `from_dlpack` would accept these arguments.
template <dlpack_element T, dlpack_tensor Tensor, detail::flat_layout Like,
          detail::alignment_promise Promise = detail::natural_alignment_t>
bool fits_dlpack(const Tensor& tensor, Like like, Promise promise = {}) {
    return kiln::dlpack_mismatch<T>(tensor, like, promise).empty();
}

/// The view of the tensor's elements, whose layout has the type of `like`. Refused unless they are `T`s, and
/// the tensor has the static extents and strides of `like`, and the alignment if one is given.
/// `from_dlpack<float>(t, row_major(0, 64_c))` takes any number of rows of 64, without gaps.
template <dlpack_element T, dlpack_tensor Tensor, detail::flat_layout Like,
          detail::alignment_promise Promise = detail::natural_alignment_t>
auto from_dlpack(const Tensor& tensor, Like, [[maybe_unused]] Promise promise = {}) {
    using storage = detail::dlpack_storage<T>;
    const detail::dlpack_reader found = detail::read_dlpack<T, Like, Promise>(tensor);
    if (!found.mismatch.empty()) {
        detail::fail("kiln::from_dlpack: {}", found.mismatch.c_str());
    }
    const typename storage::pointer first(reinterpret_cast<typename storage::unit*>(found.address));
    if constexpr (detail::promised_bytes<Promise> == 0) {
        return kiln::make_view(first, detail::layout_with<Like>(found.values));
    } else {
        return kiln::make_view(first, detail::layout_with<Like>(found.values), promise);
    }
}

// The same three, for a layout of `Rank` modes whose extents and strides are all run-time and have 64 bits.

template <dlpack_element T, index_t Rank, dlpack_tensor Tensor>
    requires detail::layout_rank_in_range<Rank>
std::string dlpack_mismatch(const Tensor& tensor) {
    return kiln::dlpack_mismatch<T>(tensor, detail::run_time_layout_t<Rank>{});
}

template <dlpack_element T, index_t Rank, dlpack_tensor Tensor>
    requires detail::layout_rank_in_range<Rank>
bool fits_dlpack(const Tensor& tensor) {
    return kiln::fits_dlpack<T>(tensor, detail::run_time_layout_t<Rank>{});
}

template <dlpack_element T, index_t Rank, dlpack_tensor Tensor>
    requires detail::layout_rank_in_range<Rank>
auto from_dlpack(const Tensor& tensor) {
    return kiln::from_dlpack<T>(tensor, detail::run_time_layout_t<Rank>{});
}

KILN_NAMES_ITS_RULE(from_dlpack, takes_a_dlpack_element_a_dlpack_tensor_and_a_rank_or_flat_layout)

} // namespace kiln
