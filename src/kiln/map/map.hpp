// The map type.
#pragma once

#include "kiln/map/entry.hpp"
#include "kiln/map/index.hpp"
#include "kiln/map/search.hpp"

namespace kiln {
namespace detail {

/// A type that can fill a slot, vacant or not, and be moved to another.
template <class T>
concept slot_value = same_as<T, remove_cvref_t<T>> && assignable<T&, T> &&
                     (has_default_value<T> || __is_trivially_copyable(T));

template <class T>
concept equality_comparable = requires(const T& x) { static_cast<bool>(x == x); };

template <class T>
concept map_key = slot_value<T> && equality_comparable<T>;

template <class K, class Key>
concept key_for = converts_to<const K&, Key>;

/// Whether a built-in floating `x` has a value of `To`. Out of range, a conversion to find out is undefined.
template <class To, class From>
KILN_FUNCTION bool float_fits(From x) {
    if constexpr (floating_point<To>) {
        return static_cast<From>(static_cast<To>(x)) == x;
    } else if constexpr (same_as<To, bool>) {
        return x == 0 || x == 1;
    } else {
        return static_cast<From>(lowest<To>) <= x && x < 2 * static_cast<From>(highest<To> / 2 + 1) &&
               static_cast<From>(static_cast<To>(x)) == x;
    }
}

/// False if `x` is a number that the number type `To` would change.
template <class To, class From>
KILN_FUNCTION bool keeps_value([[maybe_unused]] const From& x) {
    if constexpr (same_as<To, From> || !arithmetic<To> || !arithmetic<value_t<From>>) {
        return true;
    } else if constexpr (floating_point<From>) {
        return detail::float_fits<To>(x);
    } else if constexpr (floating_point<To>) {
        const auto rounded = static_cast<To>(detail::value_of(x));
        return detail::float_fits<value_t<From>>(rounded) &&
               static_cast<value_t<From>>(rounded) == detail::value_of(x);
    } else {
        return detail::equal_values(+static_cast<To>(detail::value_of(x)), +detail::value_of(x));
    }
}

/// `x` as a `T`: itself if it is one.
KILN_CALLS_USER_CODE
template <class T, class From>
KILN_FUNCTION conditional_t<same_as<T, From>, const T&, T> as_key(const From& x) {
    if constexpr (same_as<T, From>) {
        return x; // NOLINT(*-const-ref-from-parameter): used within the caller's expression
    } else {
        return static_cast<T>(x);
    }
}

template <class Key, index_t Capacity>
using index_for = conditional_t<is_indexed<Key, Capacity>, map_index<Capacity>, no_map_index<Key>>;

} // namespace detail

KILN_BEGIN_HOLDS_USER_TYPES

/// Up to `Capacity` entries with distinct keys, in the order of their insertion.
template <detail::map_key Key, detail::slot_value Value, index_t Capacity = 128>
struct map : detail::index_for<Key, Capacity> {
    static_assert(Capacity >= 0, "kiln::map: the capacity must not be negative");
    using key_type = Key;
    using mapped_type = Value;
    using value_type = map_entry<Key, Value>;
    using size_type = index_t;
    using difference_type = detail::ptrdiff_t;
    using iterator = detail::map_iterator<Key, Value>;
    using const_iterator = const value_type*;
    using reverse_iterator = detail::reverse_iterator<iterator, value_type>;
    using const_reverse_iterator = detail::reverse_iterator<const_iterator, value_type>;
    using reference = typename iterator::reference;
    using const_reference = const value_type&;

    // Public only so that a map can be a template argument. Those compare slot by slot, so every slot from
    // `used` on is kept vacant.
    value_type slots[static_cast<detail::size_t>(Capacity > 0 ? Capacity : 1)]{};
    index_t used = 0;

    map() = default;

#if KILN_HAS_INITIALIZER_LIST
    /// Refuses a repeated key, and more entries than fit.
    KILN_CALLS_USER_CODE
    KILN_FUNCTION map(std::initializer_list<value_type> entries) {
        for (const value_type& entry : entries) {
            if (contains(entry.first)) {
                detail::fail("kiln::map: the key {} must not be repeated", entry.first);
            }
            append(entry.first, entry.second);
        }
    }
#endif

    KILN_FUNCTION index_t size() const { return used; }
    static KILN_FUNCTION index_t capacity() { return Capacity; }
    static KILN_FUNCTION index_t max_size() { return Capacity; }
    KILN_FUNCTION bool empty() const { return used == 0; }
    KILN_FUNCTION bool full() const { return used >= Capacity; }

    KILN_FUNCTION iterator begin() { return iterator(slots); }
    KILN_FUNCTION const_iterator begin() const { return slots; }
    KILN_FUNCTION const_iterator cbegin() const { return slots; }
    KILN_FUNCTION iterator end() { return begin() + used; }
    KILN_FUNCTION const_iterator end() const { return slots + used; }
    KILN_FUNCTION const_iterator cend() const { return end(); }
    KILN_FUNCTION reverse_iterator rbegin() { return {end()}; }
    KILN_FUNCTION const_reverse_iterator rbegin() const { return {end()}; }
    KILN_FUNCTION const_reverse_iterator crbegin() const { return {end()}; }
    KILN_FUNCTION reverse_iterator rend() { return {begin()}; }
    KILN_FUNCTION const_reverse_iterator rend() const { return {begin()}; }
    KILN_FUNCTION const_reverse_iterator crend() const { return {begin()}; }

    /// How many entries come before the one with `key`: `size()` if there is none. A number is taken at its
    /// value, so one that `Key` cannot hold is never found.
    KILN_CALLS_USER_CODE
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION index_t find_position(const K& key) const {
        return detail::keeps_value<Key>(key) ? search(detail::as_key<Key>(key)) : used;
    }

    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION iterator find(const K& key) {
        return begin() + find_position(key);
    }
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION const_iterator find(const K& key) const {
        return slots + find_position(key);
    }
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION bool contains(const K& key) const {
        return find_position(key) != used;
    }
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION index_t count(const K& key) const {
        return contains(key) ? 1 : 0;
    }

    /// Refuses a missing key.
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION Value& at(const K& key) {
        return slots[present_position(key)].second;
    }
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION const Value& at(const K& key) const {
        return slots[present_position(key)].second;
    }

    /// Adds `Value()` if the key is missing, which a full map refuses.
    KILN_CALLS_USER_CODE
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION Value& operator[](const K& key) {
        static_assert(bool{detail::has_default_value<Value>},
                      "kiln::map: [] and () need a value with a default constructor: use at or try_insert");
        const index_t position = find_position(key);
        return position == used ? append(key, detail::vacant_value<Value>()) : slots[position].second;
    }
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION Value& operator()(const K& key) {
        return (*this)[key];
    }

    /// A const map cannot add, so these are `at`.
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION const Value& operator[](const K& key) const {
        return slots[present_position(key)].second;
    }
    template <detail::key_for<Key> K = Key>
    KILN_FUNCTION const Value& operator()(const K& key) const {
        return slots[present_position(key)].second;
    }

    /// Adds the entry unless the map is full or has the key. Only then does it move from `value`.
    template <detail::converts_to<Value> From = Value, detail::key_for<Key> K = Key>
    KILN_FUNCTION bool try_insert(const K& key, From&& value) {
        if (full() || contains(key)) {
            return false;
        }
        require_fit(value);
        append(key, KILN_FORWARD(value));
        return true;
    }

    /// `(*this)[key] = value`, with no need of a default constructor. Returns whether the key is new.
    KILN_CALLS_USER_CODE
    template <detail::converts_to<Value> From = Value, detail::key_for<Key> K = Key>
    KILN_FUNCTION bool insert_or_assign(const K& key, From&& given) {
        require_fit(given);
        auto value = static_cast<Value>(KILN_FORWARD(given));
        if (const index_t position = find_position(key); position != used) {
            slots[position].second = KILN_MOVE(value);
            return false;
        }
        append(key, KILN_MOVE(value));
        return true;
    }

    /// Returns how many entries went, 0 or 1. The rest keep their order.
    template <detail::key_for<Key> K = Key>
        requires(!detail::one_of<K, iterator, const_iterator>)
    KILN_FUNCTION index_t erase(const K& key) {
        const index_t position = find_position(key);
        if (position == used) {
            return 0;
        }
        remove(position);
        return 1;
    }

    /// Returns the entry that followed. A template, so that `erase(0)` means a key.
    template <detail::one_of<iterator, const_iterator> Iterator>
    KILN_FUNCTION iterator erase(Iterator entry) {
        const difference_type position = const_iterator{entry} - cbegin();
        if (position < 0 || position >= used) {
            detail::fail("kiln::map::erase: position {} is out of range for size {}", position, used);
        }
        remove(static_cast<index_t>(position));
        return begin() + position;
    }

    KILN_CALLS_USER_CODE
    KILN_FUNCTION void clear() {
        while (used > 0) {
            slots[--used] = value_type{};
        }
        rebuild_index();
    }

private:
    using index = detail::index_for<Key, Capacity>;
    static constexpr bool has_index = detail::is_indexed<Key, Capacity>;

    template <class From>
    static KILN_FUNCTION void require_fit([[maybe_unused]] const From& value) {
        if constexpr (detail::builtin_integer<Value>) {
            if (!detail::keeps_value<Value>(value)) {
                detail::fail("kiln::map: the value {} must fit the type of the values", value);
            }
        }
    }

    KILN_CALLS_USER_CODE
    KILN_FUNCTION index_t search(const Key& key) const {
        if constexpr (has_index) {
            const auto found = static_cast<index_t>(this->buckets[this->bucket_for(slots, key)]);
            return found == 0 ? used : found - 1;
        } else {
            if constexpr (detail::searched_by_bytes<Key>) {
                if (__builtin_is_constant_evaluated()) {
                    return detail::search_by_bytes(slots, used, key,
                                                   make_index_sequence<detail::key_words<Key>::count>{});
                }
            }
            // The static bound lets a kernel unroll the search of a small map.
            for (index_t i = 0; i < Capacity && i < used; ++i) {
                if (slots[i].first == key) {
                    return i;
                }
            }
            return used;
        }
    }

    KILN_FUNCTION void add_to_index([[maybe_unused]] index_t position) {
        if constexpr (has_index) {
            this->buckets[this->bucket_for(slots, slots[position].first)] =
                static_cast<typename index::link>(position + 1);
        }
    }

    KILN_FUNCTION void rebuild_index() {
        if constexpr (has_index) {
            static_cast<index&>(*this) = index{};
            for (index_t i = 0; i < used; ++i) {
                add_to_index(i);
            }
        }
    }

    KILN_CALLS_USER_CODE
    template <class K>
    KILN_FUNCTION index_t present_position(const K& key) const {
        const index_t position = find_position(key);
        if (position == used) {
            detail::fail("kiln::map: the key {} is not among the {} present", key, used);
        }
        return position;
    }

    /// The entry is whole before the map changes, so a constructor that throws leaves no trace.
    KILN_CALLS_USER_CODE
    template <class K, class From>
    KILN_FUNCTION Value& append(const K& given, From&& value) {
        if (!detail::keeps_value<Key>(given)) {
            detail::fail("kiln::map: the key {} must be a value of the type of the keys", given);
        }
        const Key& key = detail::as_key<Key>(given);
        if (!(key == key)) { // NOLINT(misc-redundant-expression): a NaN could be neither found nor erased
            detail::fail("kiln::map: the key {} must equal itself", key);
        }
        if (full()) {
            detail::fail("kiln::map: no room for the key {} in a full map of capacity {}", key, Capacity);
        }
        slots[used] = value_type{key, static_cast<Value>(KILN_FORWARD(value))};
        add_to_index(used);
        return slots[used++].second;
    }

    KILN_CALLS_USER_CODE
    KILN_FUNCTION void remove(index_t position) {
        for (index_t next = position + 1; next < Capacity && next < used; ++next) {
            slots[next - 1] = KILN_MOVE(slots[next]);
        }
        slots[--used] = value_type{};
        rebuild_index();
    }
};

KILN_END_HOLDS_USER_TYPES

/// Whether both give the same keys the same values, whatever their orders and capacities.
KILN_CALLS_USER_CODE
template <class Key, detail::equality_comparable Value, index_t M, index_t N>
KILN_FUNCTION bool operator==(const map<Key, Value, M>& a, const map<Key, Value, N>& b) {
    if (a.size() != b.size()) {
        return false;
    }
    for (const auto& [key, value] : a) {
        const auto* const match = b.find(key);
        if (match == b.end() || !(match->second == value)) {
            return false;
        }
    }
    return true;
}

template <class Key, class Value, index_t Capacity>
struct detail::invariant<map<Key, Value, Capacity>> {
    KILN_CALLS_USER_CODE
    template <class Check>
    static KILN_FUNCTION bool holds(const map<Key, Value, Capacity>& m, Check is_valid) {
        bool all = 0 <= m.used && m.used <= Capacity;
        for (index_t i = 0; all && i < m.used; ++i) {
            all = is_valid(m.slots[i]);
        }
        // Each key equals itself, and no earlier one.
        for (index_t i = 0; all && i < m.used; ++i) {
            all = m.find_position(m.slots[i].first) == i;
        }
        return all;
    }
};

template <class Key, class Value, index_t Capacity>
struct detail::text<map<Key, Value, Capacity>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const map<Key, Value, Capacity>& m) {
        sink.put("{");
        for (index_t i = 0; i < m.size(); ++i) {
            sink.put(i == 0 ? "" : ",");
            detail::write_text(sink, m.begin()[i]);
        }
        sink.put("}");
    }
};

} // namespace kiln
