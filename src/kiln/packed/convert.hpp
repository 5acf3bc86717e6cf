// Whole ranges to and from packed storage.
#pragma once

#include "kiln/packed/span.hpp"

namespace kiln {
namespace detail {

/// One interface to containers and built-in arrays.
template <class Range>
struct range_access {};

template <class Range>
    requires requires(Range& range) {
        typename Range::value_type;
        range.begin();
        range.size();
    }
struct range_access<Range> {
    using value_type = typename Range::value_type;

    KILN_CALLS_USER_CODE
    static KILN_FUNCTION auto begin(Range& range) { return range.begin(); }

    KILN_CALLS_USER_CODE
    static KILN_FUNCTION long_index_t size(Range& range) { return static_cast<long_index_t>(range.size()); }
};

template <class T, size_t N>
struct range_access<T[N]> {
    using value_type = remove_const_t<T>;

    static KILN_FUNCTION T* begin(T* range) { return range; }
    static KILN_FUNCTION long_index_t size(T*) { return N; }
};

template <class Range>
using access_to = range_access<remove_reference_t<Range>>;

/// The length that a range's type gives, or -1.
template <class Range>
inline constexpr long_index_t fixed_size = -1;
template <class T, size_t N>
inline constexpr long_index_t fixed_size<T[N]> = N;
template <class T, index_t N>
inline constexpr long_index_t fixed_size<array<T, N>> = N;
template <class T, index_t N>
inline constexpr long_index_t fixed_size<packed_array<T, N>> = N;

template <long_index_t From, long_index_t To>
struct equal_sizes_rule : rule {
    static_assert(From < 0 || To < 0 || From == To, "kiln: decode and encode need ranges of equal size");
};

template <class Range>
concept range_of_numbers = numeric<typename access_to<Range>::value_type>;

/// A range whose elements can be given `static_cast`s of a `From`.
template <class Range, class From>
concept range_that_takes = requires(Range& range, From x) {
    *access_to<Range>::begin(range) = static_cast<typename access_to<Range>::value_type>(x);
};

/// The bits of memory from the first element of a range to its last. Empty if that is unknown.
struct bit_interval {
    uint64_t first = 0;
    uint64_t end = 0;
};

template <class Iterator>
KILN_HOST_DEVICE bit_interval bits_under(const Iterator&, long_index_t) {
    return {};
}

template <class T>
KILN_HOST_DEVICE bit_interval bits_under(T* const& first, long_index_t count) {
    return {8 * reinterpret_cast<uint64_t>(first), 8 * reinterpret_cast<uint64_t>(first + count)};
}

template <class T>
KILN_HOST_DEVICE bit_interval bits_under(const packed_pointer<T>& first, long_index_t count) {
    const uint64_t start =
        8 * reinterpret_cast<uint64_t>(first.bytes()) + static_cast<uint64_t>(first.bit_offset());
    return {start, start + static_cast<uint64_t>(count) * uint64_t{bits_of<T>}};
}

template <class Range>
concept contiguous = requires(Range& range) { *range.data(); };

/// The two have the same size. Two objects of fixed size, as in a kernel's registers, are apart or the same,
/// and either is safe. Constant evaluation has no addresses to compare.
KILN_CALLS_USER_CODE
template <class Packed, class Other>
KILN_FUNCTION void refuse_overlap([[maybe_unused]] const Packed& packed, [[maybe_unused]] Other& other) {
    if constexpr (fixed_size<Packed> < 0 || fixed_size<remove_const_t<Other>> < 0) {
        if (__builtin_is_constant_evaluated()) {
            return;
        }
        const bit_interval a = detail::bits_under(packed.cbegin(), packed.size());
        bit_interval b;
        if constexpr (contiguous<Other>) {
            b = detail::bits_under(other.data(), packed.size());
        } else {
            b = detail::bits_under(range_access<Other>::begin(other), packed.size());
        }
        // In place, each element is read before it is written.
        if (a.first < b.end && b.first < a.end && (a.first != b.first || a.end != b.end)) {
            detail::fail(
                "kiln: decode and encode need ranges that do not overlap, but these of {} elements do",
                packed.size());
        }
    }
}

/// Reads elements and writes them to `out`, as `To`.
template <class T, class To, class Iterator>
struct decoder {
    Iterator out;

    /// `x` is an element, or one that is converted already.
    KILN_CALLS_USER_CODE
    template <class Number>
    KILN_FUNCTION void put(Number x) {
        *out = detail::element_as<To>(x);
        ++out;
    }

    KILN_FUNCTION void element(packed_pointer<const T> from) { put(*from); }

    /// Takes as many of `count` elements as it can in long blocks, and gives that number. A block is spread
    /// to a byte for each element, then converted: host compilers vectorise both loops.
    KILN_FUNCTION long_index_t blocks([[maybe_unused]] const unsigned char* from,
                                      [[maybe_unused]] long_index_t count) {
        if constexpr (KILN_ON_DEVICE || may_straddle<T>) {
            return 0;
        } else {
            constexpr index_t block = 64;
            constexpr index_t per_byte = 8 / bits_of<T>;
            for (long_index_t left = count / block; left > 0; --left, from += block / per_byte) {
                unsigned char codes[block];
                for (index_t i = 0; i < block / per_byte; ++i) {
                    for (index_t k = 0; k < per_byte; ++k) {
                        codes[i * per_byte + k] = static_cast<unsigned char>(from[i] >> k * bits_of<T>);
                    }
                }
                for (const unsigned char code : codes) {
                    put(detail::from_code<T>(code));
                }
            }
            return count / block * block;
        }
    }

    template <index_t... Bytes, index_t... Elements>
    KILN_FUNCTION void word(const unsigned char* from, sequence<Bytes...>, sequence<Elements...>) {
        const word_for<T> codes = (... | (word_for<T>{from[Bytes]} << 8 * Bytes));
        const T elements[] = {detail::from_code<T>(static_cast<uint32_t>(codes >> Elements * bits_of<T>))...};
        if constexpr (converts_in_pairs<T, To>) {
            const auto halves = detail::elements_as<array<To, sizeof...(Elements)>>(
                array{elements[Elements]...}, sequence<Elements...>{});
            (put(halves.data()[Elements]), ...);
        } else {
            (put(elements[Elements]), ...);
        }
    }
};

/// Reads numbers from `in`, as elements.
template <class T, class From, class Iterator>
struct encoder {
    Iterator in;

    KILN_CALLS_USER_CODE
    KILN_FUNCTION T take() {
        const T x = detail::to_element<T, From>(*in);
        ++in;
        return x;
    }
};

} // namespace detail

/// `out[i] = static_cast<U>(packed[i])` for each `i`, where `U` is `out`'s element type; an integer `U`
/// saturates a float. The sizes must be equal, and the ranges must not overlap.
KILN_CALLS_USER_CODE
template <packed_range Packed, detail::range_that_takes<typename Packed::value_type> Out>
KILN_FUNCTION void decode(const Packed& packed, Out&& out) {
    using target = detail::access_to<Out>;
    static_assert(detail::equal_sizes_rule<detail::fixed_size<Packed>,
                                           detail::fixed_size<detail::remove_cvref_t<Out>>>{}
                      .holds);
    if (packed.size() != target::size(out)) {
        detail::fail("kiln::decode: {} packed elements do not match an output of size {}", packed.size(),
                     target::size(out));
    }
    detail::refuse_overlap(packed, out);
    detail::decoder<typename Packed::value_type, typename target::value_type, decltype(target::begin(out))>
        decoder{target::begin(out)};
    detail::visit_words(packed.cbegin(), packed.size(), decoder);
}

/// `packed[i] = static_cast<T>(in[i])` for each `i`. The sizes must be equal, and the ranges must not
/// overlap. Bits outside `packed` keep their values.
KILN_CALLS_USER_CODE
template <class In, packed_range Packed>
    requires detail::range_of_numbers<const In> &&
             detail::range_that_takes<Packed, typename detail::access_to<Packed>::value_type>
KILN_FUNCTION void encode(const In& in, Packed&& packed) {
    using source = detail::access_to<const In>;
    static_assert(
        detail::equal_sizes_rule<detail::fixed_size<In>, detail::fixed_size<detail::remove_cvref_t<Packed>>>{}
            .holds);
    if (source::size(in) != packed.size()) {
        detail::fail("kiln::encode: an input of size {} does not match {} packed elements", source::size(in),
                     packed.size());
    }
    detail::refuse_overlap(packed, in);
    // An array that is written whole has no neighbour in its bytes.
    using access = detail::conditional_t<detail::fixed_size<detail::remove_cvref_t<Packed>> >= 0,
                                         detail::private_byte, detail::shared_byte>;
    using element = typename detail::access_to<Packed>::value_type;
    using encoder = detail::encoder<element, typename source::value_type, decltype(source::begin(in))>;
    detail::packer<element, access, encoder> visitor{{source::begin(in)}};
    detail::visit_words(packed.begin(), packed.size(), visitor);
}

/// The elements as an array of `U`: `decode<float>(a)[i] == float(a[i])`.
KILN_CALLS_USER_CODE
template <class U, class T, index_t N>
    requires detail::range_that_takes<array<U, N>, T>
KILN_FUNCTION array<U, N> decode(const packed_array<T, N>& packed) {
    array<U, N> result{};
    kiln::decode(packed, result);
    return result;
}

/// The numbers as a packed array of `T`: `encode<T>(a)[i] == T(a[i])`.
template <packable T, detail::numeric U, index_t N>
KILN_FUNCTION packed_array<T, N> encode(const array<U, N>& in) {
    packed_array<T, N> result;
    kiln::encode(in, result);
    return result;
}

KILN_NAMES_ITS_RULE(decode, writes_to_a_range_that_takes_the_elements)
KILN_NAMES_ITS_RULE(encode, writes_to_a_range_that_takes_the_elements)

} // namespace kiln
