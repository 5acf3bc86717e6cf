// The proxy that stands for one packed element.
#pragma once

#include "kiln/packed/element.hpp"

namespace kiln {

template <packable T>
class packed_pointer;

/// Acts as a `T&`: assigning to it, from another proxy too, stores a value. It touches only the bytes that
/// its element lies in.
template <packable T>
class packed_reference {
public:
    using value_type = T;

    packed_reference(const packed_reference&) = default;

    // NOLINTBEGIN(*-explicit-constructor)
    KILN_FUNCTION operator T() const { return detail::load_element<T>(bytes_, offset_); }

    /// To `int` or `float`, as `T` converts.
    KILN_FUNCTION operator detail::exact_t<T>() const
        requires narrow_number<T>
    {
        return value();
    }
    // NOLINTEND(*-explicit-constructor)

    KILN_FUNCTION T value() const { return operator T(); }
    KILN_FUNCTION unsigned char bits() const { return static_cast<unsigned char>(detail::code_of(value())); }

    /// Where the element is.
    KILN_FUNCTION packed_pointer<T> address() const { return {bytes_, offset_}; }

    // These are const, as the standard's iterator concepts ask of a proxy.
    // NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)
    KILN_FUNCTION const packed_reference& operator=(T x) const {
        detail::store_element(bytes_, offset_, x);
        return *this;
    }
    KILN_FUNCTION const packed_reference& operator=(const packed_reference& other) const {
        return *this = other.value();
    }
    template <detail::numeric Number>
    KILN_FUNCTION const packed_reference& operator=(const Number& x) const {
        return *this = detail::to_element<T>(x);
    }
    // NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

    friend KILN_FUNCTION void swap(packed_reference a, packed_reference b) noexcept {
        const T held = a.value();
        a = b;
        b = held;
    }
    friend KILN_FUNCTION void swap(packed_reference a, T& b) noexcept {
        const T held = a.value();
        a = b;
        b = held;
    }
    friend KILN_FUNCTION void swap(T& a, packed_reference b) noexcept { swap(b, a); }

private:
    friend class packed_pointer<T>;

    KILN_FUNCTION packed_reference(unsigned char* bytes, detail::uint32_t offset)
        : bytes_(bytes), offset_(offset) {}

    unsigned char* bytes_;
    detail::uint32_t offset_;
};

template <class T>
struct detail::text<packed_reference<T>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const packed_reference<T>& x) {
        detail::write_text(sink, x.value());
    }
};

} // namespace kiln
