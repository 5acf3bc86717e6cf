// The proxy that stands for one packed element.
#pragma once

#include "kiln/packed/element.hpp"

namespace kiln {

template <packable T>
class packed_pointer;

/// Acts as a `T&`: assigning to it stores a value, and leaves the neighbours to their own threads.
///
/// Code written for true references takes `auto x = *p` for a copy. So a variable of this type cannot be
/// given another one, and as a source it is refused if its element has changed behind its back.
template <packable T>
class packed_reference {
    template <class Source>
    static constexpr bool is_proxy = detail::same_as<detail::remove_cvref_t<Source>, packed_reference>;

    template <class Source>
    static constexpr bool is_number = detail::numeric<detail::remove_cvref_t<Source>>;

    using a_proxy_is_no_copy = packed_reference; // GCC and nvcc quote this name.

public:
    using value_type = T;

    packed_reference(const packed_reference&) = default;

    /// After `auto held = std::move(*p)`, `*q = std::move(held)` stores what `*p` was.
    KILN_FUNCTION packed_reference(const packed_reference&& other) noexcept
        : bytes_(other.bytes_), offset_(other.offset_),
          seen_(other.was_moved_to_ ? other.seen_ : other.bits()), was_moved_to_(true) {}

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

    /// Const, as the standard's iterator concepts ask of a proxy.
    // NOLINTBEGIN(misc-unconventional-assign-operator, *-missing-std-forward)
    template <class Source = T>
        requires is_number<Source>
    KILN_FUNCTION const packed_reference& operator=(Source&& x) const& {
        if constexpr (!is_proxy<Source>) {
            return store(detail::to_element<T>(x));
        } else {
            return store(value_to_assign(KILN_FORWARD(x)));
        }
    }

    template <class Source = T>
        requires is_number<Source>
    KILN_FUNCTION const packed_reference& operator=(Source&& x) & {
        const T element = detail::to_element<T>(x);
        seen_ = detail::code_of(element);
        was_moved_to_ = false;
        return store(element);
    }
    // NOLINTEND(misc-unconventional-assign-operator, *-missing-std-forward)

    void operator=(a_proxy_is_no_copy) & = delete; // A proxy is no copy: `auto x = a[0].value()` is one.

    friend KILN_FUNCTION void swap(packed_reference a, packed_reference b) noexcept {
        const T held = a.value();
        a.store(b.value());
        b.store(held);
    }
    friend KILN_FUNCTION void swap(const packed_reference& a, T& b) noexcept {
        const T held = a.value();
        a.store(b);
        b = held;
    }
    friend KILN_FUNCTION void swap(T& a, const packed_reference& b) noexcept { swap(b, a); }

private:
    friend class packed_pointer<T>;
    static constexpr detail::uint32_t unseen = 256;

    KILN_FUNCTION packed_reference(unsigned char* bytes, detail::uint32_t offset)
        : bytes_(bytes), offset_(offset) {
        // Constant evaluation may be about to give a whole byte its first value.
        if (bits_of<T> < 8 || !__builtin_is_constant_evaluated()) {
            seen_ = bits();
        }
    }

    KILN_FUNCTION const packed_reference& store(T x) const {
        detail::store_element(bytes_, offset_, x);
        return *this;
    }

    /// A const proxy cannot note its own stores, and is taken at its word.
    template <class Source>
    static KILN_FUNCTION T value_to_assign(Source&& x) { // NOLINT(*-missing-std-forward)
        if (x.was_moved_to_ && !detail::lvalue_reference<Source>) {
            return detail::from_code<T>(x.seen_);
        }
        const T now = x.value();
        if (detail::writable<detail::remove_reference_t<Source>> && x.seen_ != unseen &&
            x.seen_ != detail::code_of(now)) {
            detail::fail("kiln::packed_reference: a proxy is no copy, and its element went from {} to {}; "
                         "say which is meant with value()",
                         detail::from_code<T>(x.seen_), now);
        }
        return now;
    }

    unsigned char* bytes_;
    detail::uint32_t offset_;
    detail::uint32_t seen_ = unseen; ///< the code when this was made, or last stored through
    bool was_moved_to_ = false;
};

/// `target = value`, for code that wants to show that threads share the byte.
template <packable T, detail::numeric Number>
KILN_FUNCTION void store_atomic(const packed_reference<T>& target, const Number& value) {
    target = value;
}

template <class T>
struct detail::text<packed_reference<T>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const packed_reference<T>& x) {
        detail::write_text(sink, x.value());
    }
};

} // namespace kiln
