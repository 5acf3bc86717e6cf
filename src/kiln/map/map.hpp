// The map type.
#pragma once

#include "kiln/map/entry.hpp"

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

template <class Value>
struct default_value_rule : rule {
    static_assert(has_default_value<Value>,
                  "kiln::map: [] and () need a value with a default constructor: use at or try_insert");
};

} // namespace detail

KILN_BEGIN_HOLDS_USER_TYPES

/// Up to `Capacity` entries with distinct keys, in the order of their insertion. A search is linear.
template <detail::map_key Key, detail::slot_value Value, index_t Capacity = 128>
struct map {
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

#if KILN_HOSTED || KILN_NVCC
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

    /// How many entries come before the one with `key`: `size()` if there is none.
    KILN_CALLS_USER_CODE
    KILN_FUNCTION index_t find_position(const Key& key) const {
        // The static bound lets a kernel unroll the search of a small map.
        for (index_t i = 0; i < Capacity && i < used; ++i) {
            if (slots[i].first == key) {
                return i;
            }
        }
        return used;
    }

    KILN_FUNCTION iterator find(const Key& key) { return begin() + find_position(key); }
    KILN_FUNCTION const_iterator find(const Key& key) const { return slots + find_position(key); }
    KILN_FUNCTION bool contains(const Key& key) const { return find_position(key) != used; }
    KILN_FUNCTION index_t count(const Key& key) const { return contains(key) ? 1 : 0; }

    /// Refuses a missing key.
    KILN_FUNCTION Value& at(const Key& key) { return slots[present_position(key)].second; }
    KILN_FUNCTION const Value& at(const Key& key) const { return slots[present_position(key)].second; }

    /// Adds `Value()` if the key is missing, which a full map refuses.
    KILN_CALLS_USER_CODE
    KILN_FUNCTION Value& operator[](const Key& key) {
        static_assert(detail::default_value_rule<Value>{}.holds);
        const index_t position = find_position(key);
        return position == used ? append(key, detail::vacant_value<Value>()) : slots[position].second;
    }
    KILN_FUNCTION Value& operator()(const Key& key) { return (*this)[key]; }

    /// A const map cannot add, so these are `at`.
    KILN_FUNCTION const Value& operator[](const Key& key) const { return at(key); }
    KILN_FUNCTION const Value& operator()(const Key& key) const { return at(key); }

    /// Adds the entry unless the map is full or has the key. Only then does it move from `value`.
    template <detail::converts_to<Value> From = Value>
    KILN_FUNCTION bool try_insert(const Key& key, From&& value) {
        if (full() || contains(key)) {
            return false;
        }
        append(key, KILN_FORWARD(value));
        return true;
    }

    /// `(*this)[key] = value`, with no need of a default constructor. Returns whether the key is new.
    KILN_CALLS_USER_CODE
    KILN_FUNCTION bool insert_or_assign(const Key& key, Value value) {
        if (const index_t position = find_position(key); position != used) {
            slots[position].second = KILN_MOVE(value);
            return false;
        }
        append(key, KILN_MOVE(value));
        return true;
    }

    /// Returns how many entries went, 0 or 1. The rest keep their order.
    KILN_FUNCTION index_t erase(const Key& key) {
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

    KILN_FUNCTION void clear() {
        while (used > 0) {
            remove(used - 1);
        }
    }

private:
    KILN_CALLS_USER_CODE
    KILN_FUNCTION index_t present_position(const Key& key) const {
        const index_t position = find_position(key);
        if (position == used) {
            detail::fail("kiln::map: the key {} is not among the {} present", key, used);
        }
        return position;
    }

    /// The entry is whole before the map changes, so a constructor that throws leaves no trace.
    KILN_CALLS_USER_CODE
    template <class From>
    KILN_FUNCTION Value& append(const Key& key, From&& value) {
        if (full()) {
            detail::fail("kiln::map: no room for the key {} in a full map of capacity {}", key, Capacity);
        }
        slots[used] = value_type{key, static_cast<Value>(KILN_FORWARD(value))};
        return slots[used++].second;
    }

    KILN_CALLS_USER_CODE
    KILN_FUNCTION void remove(index_t position) {
        for (index_t next = position + 1; next < Capacity && next < used; ++next) {
            slots[next - 1] = KILN_MOVE(slots[next]);
        }
        slots[--used] = value_type{};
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
