// Lifts a plan's result to a type.
#pragma once

#include "kiln/layout/layout.hpp"
#include "kiln/layout/plan.hpp"

namespace kiln::detail {

template <class Index, bool IsKnown, long_index_t Value>
struct leaf_type {
    using type = Index;
};
template <class Index, long_index_t Value>
struct leaf_type<Index, true, Value> {
    using type =
        constant<static_cast<conditional_t<Value == static_cast<index_t>(Value), index_t, long_index_t>>(
            Value)>;
};

/// The shape and stride types of node `N` of a job's plan. Only a tuple costs a class.
template <class Job, index_t N, class Modes = make_index_sequence<Job::result.nodes[N].modes>>
struct lifted_tuple;

template <bool IsLeaf>
struct node_lifter {
    template <class Job, index_t N>
    using shape = typename leaf_type<typename Job::index, Job::result.nodes[N].extent.is_known,
                                     Job::result.nodes[N].extent.value>::type;
    template <class Job, index_t N>
    using stride = typename leaf_type<typename Job::index, Job::result.nodes[N].stride.is_known,
                                      Job::result.nodes[N].stride.value>::type;
};
template <>
struct node_lifter<false> {
    template <class Job, index_t N>
    using shape = typename lifted_tuple<Job, N>::shape;
    template <class Job, index_t N>
    using stride = typename lifted_tuple<Job, N>::stride;
};

template <class Job, index_t N>
using lifted_shape = typename node_lifter<(Job::result.nodes[N].modes < 0)>::template shape<Job, N>;
template <class Job, index_t N>
using lifted_stride = typename node_lifter<(Job::result.nodes[N].modes < 0)>::template stride<Job, N>;

template <class Job, index_t... Ns>
struct lifted_modes {
    using shape = tuple<lifted_shape<Job, Ns>...>;
    using stride = tuple<lifted_stride<Job, Ns>...>;
};
template <class Job, index_t N, index_t... Is>
struct lifted_tuple<Job, N, sequence<Is...>> : lifted_modes<Job, Job::result.mode(N, Is)...> {};

template <class Job, index_t N = 0>
using lifted_layout = layout<lifted_shape<Job, N>, lifted_stride<Job, N>>;

} // namespace kiln::detail
