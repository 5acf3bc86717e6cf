// Text for a known value, made at compile time.
#pragma once

#include "kiln/known/naming.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln {
namespace detail {

/// Such as `std::string_view`.
template <class T>
concept sized_text = requires(const T& text) {
    requires converts_to<decltype(text.data()), const char*>;
    text.size();
};

template <class T>
concept any_text = sized_text<T> || converts_to<const T&, const char*>;

KILN_CALLS_USER_CODE
template <any_text T>
KILN_FUNCTION text_range range_of_text(const T& text) {
    if constexpr (sized_text<T>) {
        return {text.data(), text.data() + text.size()};
    } else {
        const char* const first = text;
        if (!__builtin_is_constant_evaluated() && first == nullptr) {
            detail::fail("kiln: a name must not be a null pointer");
        }
        return detail::whole_text(first);
    }
}

} // namespace detail

/// What `name_of` gives. It points to text that lasts as long as the program, on the side that asked for it.
struct known_name {
    const char* text = "";
    index_t length = 0;

    KILN_FUNCTION const char* c_str() const { return text; }
    KILN_FUNCTION const char* data() const { return text; }
    KILN_FUNCTION index_t size() const { return length; }
    KILN_FUNCTION const char* begin() const { return text; }
    KILN_FUNCTION const char* end() const { return text + length; }

    /// To `std::string_view` and its like, whose headers kiln need not include.
    KILN_CALLS_USER_CODE
    template <class String>
        requires detail::sized_text<String> &&
                 detail::made_from<String, const typename String::traits_type::char_type*, detail::size_t>
    KILN_FUNCTION operator String() const { // NOLINT(*-explicit-constructor)
        return String(text, static_cast<detail::size_t>(length));
    }

    template <detail::any_text Text>
    KILN_FUNCTION bool equals(const Text& other) const {
        const detail::text_range range = detail::range_of_text(other);
        bool equal = range.last - range.first == length;
        for (index_t i = 0; equal && i < length; ++i) {
            equal = text[i] == range.first[i];
        }
        return equal;
    }

    friend KILN_FUNCTION bool operator==(const known_name& a, const known_name& b) { return a.equals(b); }
    template <detail::any_text Text>
    friend KILN_FUNCTION bool operator==(const known_name& a, const Text& b) {
        return a.equals(b);
    }
};

/// The leaves of a known value, joined by `_`, and alike on every compiler:
/// `name_of(tuple{128_c, type<float>, constant<pipe::v3>{}})` is "128_float_v3".
template <class T>
    requires(is_known_at_compile_time_v<T>)
KILN_FUNCTION known_name name_of(const T&) {
    constexpr auto name = detail::text_of<detail::known_naming<detail::remove_cvref_t<T>>>;
    static_assert(name.is_complete,
                  "kiln::name_of: a constant has a name only if it is an integer, an enumerator or a bool");
    return {detail::in_memory<name>().text, index_t{sizeof name.text} - 1};
}

template <>
struct detail::text<known_name> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const known_name& name) {
        sink.put(name.text);
    }
};

} // namespace kiln
