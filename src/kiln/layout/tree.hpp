// Layouts as operations see them: nested modes, laid flat in preorder.
#pragma once

#include "kiln/layout/form.hpp"
#include "kiln/layout/staged/term.hpp"

namespace kiln::detail {

/// A leaf, or a tuple whose modes follow it. A bare integer `n` is the leaf `n:1`.
template <class V>
struct node {
    V extent;
    V stride;
    /// -1 for a leaf.
    index_t modes;
    /// How many nodes this one spans, itself included.
    index_t span;
    /// A tuple outside any layout, such as a coordinate or a list of tiles.
    bool is_list;

    KILN_FUNCTION bool is_leaf() const { return modes < 0; }
    KILN_FUNCTION index_t rank() const { return modes < 0 ? 1 : modes; }
    KILN_FUNCTION const node* begin() const { return this; }
    KILN_FUNCTION const node* end() const { return this + span; }

    /// A leaf is its own only mode.
    KILN_FUNCTION const node& operator[](index_t i) const {
        const node* mode = modes < 0 ? this : this + 1;
        for (; i > 0; --i) {
            mode += mode->span;
        }
        return *mode;
    }

    KILN_FUNCTION V size() const {
        V result = 1;
        for (const node* n = this; n != this + span; ++n) {
            if (n->modes < 0) {
                result = detail::cheap_product(result, n->extent);
            }
        }
        return result;
    }
};

inline constexpr index_t max_nodes = 6 * max_leaves;

/// A class of its own, so that room costs nothing until it is used: constant evaluation visits each element
/// of an array that is initialised, or is a direct member of a class with a constructor.
template <class V>
struct node_room {
    node<V> nodes[max_nodes];
};

KILN_FUNCTION void require_room_for(index_t nodes) {
    if (nodes > max_nodes) {
        detail::fail("kiln::layout: the limit is 32 leaves, and this result would have far more");
    }
}

/// Builds nodes. With leaves alone, it is a flat list of modes.
template <class V>
struct tree : node_room<V> {
    using value_type = V;
    using node_room<V>::nodes;
    index_t count = 0;

    KILN_FUNCTION const node<V>& root() const { return nodes[0]; }
    KILN_FUNCTION const node<V>* begin() const { return nodes; }
    KILN_FUNCTION const node<V>* end() const { return nodes + count; }

    KILN_FUNCTION void add_leaf(const V& extent, const V& stride) {
        if (count == max_nodes) {
            detail::require_room_for(count + 1);
        }
        nodes[count++] = {extent, stride, -1, 1, false};
    }

    /// Begins a tuple, which `close` ends.
    KILN_FUNCTION index_t open() {
        add_leaf(0, 0);
        return count - 1;
    }

    KILN_FUNCTION void close(index_t opened) {
        index_t modes = 0;
        for (index_t i = opened + 1; i < count; i += nodes[i].span) {
            ++modes;
        }
        nodes[opened].modes = modes;
        nodes[opened].span = count - opened;
    }

    KILN_FUNCTION void add(const node<V>& mode) { add_nodes(&mode, mode.span); }

    KILN_FUNCTION void add_nodes(const node<V>* first, index_t length) {
        detail::require_room_for(count + length);
        for (index_t i = 0; i < length; ++i) {
            nodes[count++] = first[i];
        }
    }

    KILN_FUNCTION void add_modes(const node<V>& parent, index_t first, index_t last) {
        for (index_t i = first; i < last; ++i) {
            add(parent[i]);
        }
    }

    /// The modes in a range of nodes, as one tuple.
    KILN_FUNCTION void add_tuple(const node<V>* first, const node<V>* last) {
        const index_t opened = open();
        add_nodes(first, static_cast<index_t>(last - first));
        close(opened);
    }

    KILN_FUNCTION void add_leaves(const node<V>& mode) {
        for (const node<V>& n : mode) {
            if (n.modes < 0) {
                add_leaf(n.extent, n.stride);
            }
        }
    }

    /// A flat list as one mode: a tuple, its only leaf, or `1:0`.
    KILN_FUNCTION void add_flat(const tree& list) {
        if (list.count <= 1) {
            add_leaf(list.count == 0 ? V{1} : list.nodes[0].extent,
                     list.count == 0 ? V{0} : list.nodes[0].stride);
            return;
        }
        add_tuple(list.begin(), list.end());
    }
};

/// Turns forms into nodes. The run-time integers become the registers of `program`, in the order of
/// `integer_writer`.
template <class V>
struct form_reader {
    tree<V>& out;
    recording* program;
    index_t next_register = 0;

    KILN_FUNCTION V value(const form& f, [[maybe_unused]] index_t& next) const {
        if constexpr (same_as<V, term>) {
            if (f.kind == form_kind::run_time) {
                return {next++, program};
            }
        }
        return f.value;
    }

    KILN_FUNCTION void read_modes(const form& shape, const form& stride, index_t& next_stride) {
        if (shape.kind != form_kind::tuple) {
            out.add_leaf(value(shape, next_register), value(stride, next_stride));
            return;
        }
        const index_t opened = out.open();
        for (index_t i = 0; i < shape.value; ++i) {
            read_modes(shape.parts[i], stride.parts[i], next_stride);
        }
        out.close(opened);
    }

    KILN_FUNCTION void read(const form& f) {
        if (f.kind == form_kind::layout) {
            index_t next_stride = next_register + f.parts[0].run_time_integers;
            read_modes(f.parts[0], f.parts[1], next_stride);
            next_register = next_stride;
        } else if (f.kind == form_kind::tuple) {
            const index_t opened = out.open();
            for (index_t i = 0; i < f.value; ++i) {
                read(f.parts[i]);
            }
            out.close(opened);
            out.nodes[opened].is_list = true;
        } else {
            out.add_leaf(value(f, next_register), 1);
        }
    }
};

} // namespace kiln::detail
