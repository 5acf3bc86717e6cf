// The integers of a shape, coordinate or layout, to and from a flat array.
#pragma once

#include "kiln/layout/form.hpp"

namespace kiln::detail {
namespace exposed {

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

} // namespace exposed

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

template <class T>
concept has_run_time_integers = form_of<T>.run_time_integers > 0;

template <class T>
concept foreign_tuple = form_of<T>.is(form_kind::tuple) && !requires { typename T::outline; };

/// Element `Position` of a tuple that is not kiln's. nvcc would drop a kernel's call of `std::get`, which is
/// a host function, in silence: so pairs and arrays are read without it.
KILN_CALLS_USER_CODE
template <size_t Position, class T>
KILN_INLINE auto foreign_element(const T& t) {
    constexpr auto length = static_cast<size_t>(form_of<T>.value);
    using element = tuple_element_t<T, Position>;
    if constexpr (length == 2 && Position == 0 && requires { typename T::first_type; }) {
        return t.first;
    } else if constexpr (length == 2 && requires { typename T::second_type; }) {
        return t.second;
    } else if constexpr (!KILN_CALLS_HOST_CONSTEXPR && requires { t.data(); } &&
                         sizeof(T) == length * sizeof(element)) {
        return __builtin_bit_cast(array<element, index_t{length}>, t).elements[Position];
    } else {
        if (!KILN_CALLS_HOST_CONSTEXPR && !__builtin_is_constant_evaluated()) {
            detail::fail("kiln: a kernel needs nvcc's --expt-relaxed-constexpr to read a std::tuple");
        }
        if constexpr (requires { t.template get<Position>(); }) {
            return t.template get<Position>();
        } else {
            return get<Position>(t);
        }
    }
}

/// Writes the run-time integers of a value in order, and the static ones too if asked, unless a layout has
/// them.
template <bool StaticToo, class Out>
struct integer_writer {
    KILN_CALLS_USER_CODE
    template <class T>
        requires(form_of<T>.is_integer())
    static KILN_INLINE void write([[maybe_unused]] Out*& out, [[maybe_unused]] T x) {
        if constexpr (form_of<T>.is(form_kind::run_time)) {
            *out++ = static_cast<Out>(detail::to_long_index(static_cast<value_t<T>>(x)));
        } else if constexpr (StaticToo) {
            constexpr long_index_t value = form_of<T>.value;
            *out++ = value;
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
        ((StaticToo || has_run_time_integers<remove_cvref_t<typename Leaves::type>>
              ? write(out, static_cast<typename Leaves::plain>(static_cast<const Leaves&>(t).value))
              : void()),
         ...);
    }

    template <class T, index_t N, index_t... Is>
    static KILN_INLINE void write([[maybe_unused]] Out*& out, [[maybe_unused]] const array<T, N>& a,
                                  sequence<Is...>) {
        (write(out, a.elements[Is]), ...);
    }

    template <class T, index_t N>
    static KILN_INLINE void write(Out*& out, const array<T, N>& a) {
        if constexpr (KILN_UNROLLS_EARLY) {
            for (index_t i = 0; i < N; ++i) {
                write(out, a[i]);
            }
        } else {
            write(out, a, make_index_sequence<N>{});
        }
    }

    template <foreign_tuple T, index_t... Is>
    static KILN_INLINE void write([[maybe_unused]] Out*& out, [[maybe_unused]] const T& t, sequence<Is...>) {
        (write(out, detail::foreign_element<size_t{Is}>(t)), ...);
    }

    template <foreign_tuple T>
    static KILN_INLINE void write(Out*& out, [[maybe_unused]] const T& t) {
        if constexpr (index_sequence<T>) {
            write(out, native_t<T>{});
        } else {
            write(out, t, make_index_sequence<form_of<T>.value>{});
        }
    }

    template <class Offset, index_t Count>
    static KILN_INLINE void write(Out*& out, const run_time_values<Offset, Count>& l) {
        detail::convert_values<Count>(out, l.first_value());
        out += Count;
    }

    template <class Swizzle, class Layout, class Origin>
    static KILN_INLINE void write(Out*& out, const swizzled_layout<Swizzle, Layout, Origin>& l) {
        write(out, l.strided());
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
