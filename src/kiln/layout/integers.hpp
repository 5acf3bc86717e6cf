// The integers of a shape, coordinate or layout, to and from a flat array.
#pragma once

#include "kiln/layout/form.hpp"

namespace kiln::detail {

/// What a layout stores.
template <class Offset, index_t Count>
struct run_time_values {
    /// The shape's run-time leaves, then the stride's.
    Offset values[size_t{Count}];

    KILN_INLINE const Offset* first_value() const { return values; }
};

template <class Offset>
struct run_time_values<Offset, 0> {
    static KILN_INLINE const Offset* first_value() { return nullptr; }
};

/// Host code moves more values than this in a shared loop, which it need not optimise again for each type.
inline constexpr index_t most_inline_values = KILN_ON_DEVICE ? highest<index_t> : 8;

template <class Out, class In>
KILN_SHARED_ON_HOST void convert_in_a_loop(Out* out, const In* in, index_t count) {
    for (index_t i = 0; i < count; ++i) {
        out[i] = static_cast<Out>(in[i]);
    }
}

template <class Out, class In, index_t... Is>
KILN_INLINE void convert_each([[maybe_unused]] Out* out, [[maybe_unused]] const In* in, sequence<Is...>) {
    ((out[Is] = static_cast<Out>(in[Is])), ...);
}

/// A kernel's loop is inlined and unrolled. Given the expansion, nvcc would regroup the sums of offsets, and
/// multiply again for each address.
template <index_t Count, class Out, class In>
KILN_INLINE void convert_values(Out* out, const In* in) {
    if constexpr (KILN_ON_DEVICE || Count > most_inline_values) {
        detail::convert_in_a_loop(out, in, Count);
    } else {
        detail::convert_each(out, in, make_index_sequence<Count>{});
    }
}

/// Writes the run-time integers of a value in order, and the static ones too if asked, unless a layout has
/// them.
template <bool StaticToo, class Out>
struct integer_writer {
    template <builtin_integer T>
    static KILN_INLINE void write(Out*& out, T x) {
        *out++ = static_cast<Out>(detail::to_long_index(x));
    }

    template <auto V>
    static KILN_INLINE void write([[maybe_unused]] Out*& out, constant<V>) {
        if constexpr (StaticToo) {
            write(out, V);
        }
    }

    template <index_t... Values>
    static KILN_INLINE void write([[maybe_unused]] Out*& out, sequence<Values...>) {
        if constexpr (StaticToo) {
            KILN_IN_ORDER(*out++ = Values);
        }
    }

    template <class Owner, class... Leaves>
    static KILN_INLINE void write([[maybe_unused]] Out*& out,
                                  [[maybe_unused]] const leaves<Owner, Leaves...>& t) {
        ((StaticToo || !__is_empty(Leaves)
              ? write(out, static_cast<typename Leaves::plain>(static_cast<const Leaves&>(t).value))
              : void()),
         ...);
    }

    template <class T, index_t N>
    static KILN_INLINE void write(Out*& out, const array<T, N>& elements) {
        for (index_t i = 0; i < N; ++i) {
            write(out, elements[i]);
        }
    }

    template <class Offset, index_t Count>
    static KILN_INLINE void write(Out*& out, const run_time_values<Offset, Count>& l) {
        detail::convert_values<Count>(out, l.first_value());
        out += Count;
    }
};

/// The reverse: the `T` whose run-time integers come next.
template <class T>
struct integer_reader {
    template <class In>
    static KILN_INLINE T next([[maybe_unused]] const In*& in) {
        if constexpr (any_constant<T>) {
            return {};
        } else {
            return static_cast<T>(*in++);
        }
    }
};
template <class... Ts>
struct integer_reader<tuple<Ts...>> {
    template <class In>
    static KILN_INLINE tuple<Ts...> next([[maybe_unused]] const In*& in) {
        return tuple<Ts...>{integer_reader<Ts>::next(in)...};
    }
};

} // namespace kiln::detail
