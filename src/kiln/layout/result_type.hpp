// Lifts a plan's result to a type. Reading a plan is slow, on nvcc in proportion to its whole size, so each
// node is read once, in one piece.
#pragma once

#include "kiln/layout/layout.hpp"
#include "kiln/layout/plan.hpp"

namespace kiln::detail {

// For KILN_PLAIN_TYPE: each names its result afresh.
KILN_HOST_DEVICE index_t plain_type(index_t*);
KILN_HOST_DEVICE long_index_t plain_type(long_index_t*);
KILN_HOST_DEVICE bool plain_type(bool*);
template <auto Value>
KILN_HOST_DEVICE constant<Value> plain_type(constant<Value>*);
template <class... Ts>
KILN_HOST_DEVICE tuple<Ts...> plain_type(tuple<Ts...>*);
template <class Shape, class Stride>
KILN_HOST_DEVICE layout<Shape, Stride> plain_type(layout<Shape, Stride>*);

/// The shape and stride types of the tuple that is node `N` of a plan. A leaf costs no class.
template <class Planned, index_t N, class Modes = make_index_sequence<Planned::plan.nodes[N].modes>>
struct lifted_tuple;

template <source_kind Kind>
struct lifted_source {
    using known = conditional_t<Kind == source_kind::number, index_t, long_index_t>;

    template <class Planned, known Value>
    using shape = constant<Value>;
    template <class Planned, known Value>
    using stride = constant<Value>;
};
template <>
struct lifted_source<source_kind::run_time> {
    template <class Planned, long_index_t>
    using shape = typename Planned::index;
    template <class Planned, long_index_t>
    using stride = typename Planned::index;
};
template <>
struct lifted_source<source_kind::tuple> {
    template <class Planned, long_index_t Place>
    using shape = typename lifted_tuple<Planned, Place>::shape;
    template <class Planned, long_index_t Place>
    using stride = typename lifted_tuple<Planned, Place>::stride;
};

template <class Planned, planned_node... Nodes>
struct lifted_modes {
    using shape = tuple<KILN_PLAIN_TYPE(
        typename lifted_source<Nodes.extent.kind>::template shape<Planned, Nodes.extent.value>)...>;
    using stride = tuple<KILN_PLAIN_TYPE(
        typename lifted_source<Nodes.stride.kind>::template stride<Planned, Nodes.stride.value>)...>;
};
template <class Planned, index_t N, index_t... Is>
struct lifted_tuple<Planned, N, sequence<Is...>>
    : lifted_modes<Planned, Planned::plan.nodes[Planned::plan.mode(N, Is)]...> {};

template <class Planned, planned_node Node>
struct lifted_node {
    using shape = typename lifted_source<Node.extent.kind>::template shape<Planned, Node.extent.value>;
    using type =
        layout<KILN_PLAIN_TYPE(shape),
               KILN_PLAIN_TYPE(
                   typename lifted_source<Node.stride.kind>::template stride<Planned, Node.stride.value>)>;
};

template <class Planned, index_t N = 0>
using lifted_layout = typename lifted_node<Planned, Planned::plan.nodes[N]>::type;

} // namespace kiln::detail
