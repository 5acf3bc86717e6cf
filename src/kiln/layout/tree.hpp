// Layouts as the algorithms see them: nested modes, laid flat in preorder.
#pragma once

#include "kiln/layout/soundness.hpp"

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
            result = n->modes < 0 ? detail::cheap_product(result, n->extent) : result;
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

/// Builds nodes. With leaves alone, it is a flat list of modes.
template <class V>
struct tree : node_room<V> {
    using node_room<V>::nodes;
    index_t count = 0;

    KILN_FUNCTION const node<V>& root() const { return nodes[0]; }
    KILN_FUNCTION const node<V>* begin() const { return nodes; }
    KILN_FUNCTION const node<V>* end() const { return nodes + count; }

    KILN_FUNCTION void add_leaf(const V& extent, const V& stride) {
        if (count == max_nodes) {
            detail::fail("kiln::layout: the limit is 32 leaves, and this result would have far more");
        }
        nodes[count] = {extent, stride, -1, 1, false};
        ++count;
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

    KILN_FUNCTION void add(const node<V>& mode) {
        for (const node<V>& n : mode) {
            add_leaf(n.extent, n.stride);
            if (n.modes >= 0) {
                nodes[count - 1] = n;
            }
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
        for (; first != last; first += first->span) {
            add(*first);
        }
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

/// An algorithm's result, and whether its preconditions hold.
template <class V>
struct outcome : tree<V> {
    truth_t<V> is_lawful{true};

    KILN_FUNCTION void require(const truth_t<V>& condition) { is_lawful = is_lawful && condition; }

    /// A result that is one integer.
    KILN_FUNCTION void add_value(const V& value) { this->add_leaf(value, 0); }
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

/// The offset of `mode` at one integer, split with the first leaf fastest. The last leaf takes all that
/// remains.
template <class V>
KILN_FUNCTION V offset_of(const node<V>& mode, V index) {
    tree<V> list;
    list.add_leaves(mode);
    V offset = 0;
    for (const node<V>& n : list) {
        const bool is_last = &n + 1 == list.end();
        offset =
            offset + detail::cheap_product(is_last ? index : detail::remainder(index, n.extent), n.stride);
        index = is_last ? index : detail::quotient(index, n.extent);
    }
    return offset;
}

template <class V>
KILN_FUNCTION void swap_if(const truth_t<V>& swaps, V& a, V& b) {
    const V first = detail::select(swaps, b, a);
    b = detail::select(swaps, a, b);
    a = first;
}

/// Leaves in stable order of stride.
template <class V>
struct sorted_leaves : tree<V> {
    /// For each, the step that it makes in the layout's one-integer coordinate.
    V steps[max_leaves];

    template <class Nodes>
    KILN_FUNCTION explicit sorted_leaves(const Nodes& source) {
        V step = 1;
        for (const node<V>& n : source) {
            if (n.is_leaf() && !detail::is_surely(n.extent, 1)) {
                steps[this->count] = step;
                step = detail::cheap_product(step, n.extent);
                this->add_leaf(n.extent, n.stride);
                sink_last();
            }
        }
    }

    KILN_FUNCTION void sink_last() {
        node<V>* const leaves = this->nodes;
        for (index_t i = this->count - 1; i > 0; --i) {
            const truth_t<V> swaps = leaves[i].stride < leaves[i - 1].stride;
            if (detail::is_surely(swaps, 0)) {
                break;
            }
            detail::swap_if(swaps, leaves[i].extent, leaves[i - 1].extent);
            detail::swap_if(swaps, leaves[i].stride, leaves[i - 1].stride);
            detail::swap_if(swaps, steps[i], steps[i - 1]);
        }
    }
};

} // namespace kiln::detail
