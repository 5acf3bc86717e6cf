// Attention, forward, for heads of 128 halves. A block keeps some queries, and passes all the keys by them.
// Its softmax is rescaled as the largest score grows, so the scores never leave the registers.
#include "tiles.hpp"

#include <cmath>

namespace example {
namespace {

constexpr int head = 128;

template <class Target>
struct attending {
    static constexpr int queries = Target::shared_bytes() > 64 * 1024 ? 128 : 64;

    // The scores are the next product's first operand. Take the instruction the way round in which they
    // agree.
    template <class Instruction, int N, int K>
    using plan_of = decltype(make_mma(Instruction{}, sequence<queries, N, K>{}, row_major(4_c, 1_c)));
    template <class Instruction>
    static constexpr bool chains = plan_of<Instruction, 64, 64>::c() == plan_of<Instruction, 64, 64>::a();
    using plain = decltype(kiln::mma_instruction<float16>(Target{}));
    using instruction = std::conditional_t<chains<plain>, plain, decltype(transposed(plain{}))>;

    static constexpr int slice = kiln::get<2>(instruction::shape());
    /// For each step. The way through shared memory takes more registers.
    static constexpr int keys = chains<instruction> ? 64 : slice;
    using scoring = plan_of<instruction, keys, slice>;
    using weighing = plan_of<instruction, head, slice>;
    using weights_as_operand = decltype(plan_of<instruction, head, keys>::a());
    static constexpr auto threads = scoring::threads();

    /// With one slice of keys, a layout that suited the reader would cost the writer too many addresses.
    using values_as_read =
        std::conditional_t<chains<instruction>,
                           decltype(permute(plan_of<instruction, head, keys>::b(), sequence<1, 0>{})),
                           in_vectors<keys, head, threads>>;
    struct nothing {};
    template <class>
    struct shared {
        staged<in_vectors<queries, head, threads>, decltype(plan_of<instruction, keys, head>::a()), Target> q;
        staged<in_vectors<keys, head, threads>, decltype(plan_of<instruction, keys, head>::b()), Target> k;
        staged<in_vectors<keys, head, threads>, values_as_read, Target> v;
        std::conditional_t<chains<instruction>, nothing,
                           staged<decltype(scoring::c()), weights_as_operand, Target>>
            weights;
    };

    static KILN_FUNCTION auto as_operand(auto t, [[maybe_unused]] auto& s, const auto& scores) {
        if constexpr (chains<instruction>) {
            auto weights = kiln::make_fragment<float16>(weights_as_operand{});
            copy(scores, weights);
            return weights;
        } else {
            store(t, scores, s.weights);
            sync_threads(t);
            return load(t, s.weights, weights_as_operand{});
        }
    }

    static KILN_FUNCTION void run(kiln::gpu_thread auto t, auto& s, auto q, auto k, auto v, auto out,
                                  int length, bool is_causal) {
        const int tiles = (length - 1) / queries + 1;
        const int first_query = (tiles - 1 - t.block() % tiles) * queries; // The longest rows start first.
        const int steps =
            ((is_causal && length - first_query > queries ? first_query + queries : length) - 1) / keys + 1;
        const auto fetch_rows = [&](auto all, int which, auto& to) {
            fetch(t, all(t.block() / tiles, kiln::whole, kiln::whole), tuple{which, 0_c}, to,
                  in_vectors<decltype(kiln::size<0>(to))::value, head, threads>{});
            commit_copies(t);
        };
        const auto arrive = [&] {
            kiln::wait_copies<0>(t);
            sync_threads(t);
        };
        const auto columns = [](auto&& of, auto i) {
            return tile(of, tuple{kiln::size<0>(of), number<slice>{}}, tuple{0_c, i});
        };

        auto result = kiln::make_fragment<float>(weighing::c());
        auto top = kiln::make_fragment<float>(kiln::reduced<1>(scoring::c()), -INFINITY);
        auto total = kiln::make_fragment<float>(top.distribution());
        fetch_rows(q, first_query / queries, s.q);
        fetch_rows(k, 0, s.k);
        for (int step = 0; step < steps; ++step) {
            arrive();
            fetch_rows(v, step, s.v);
            auto scores = kiln::make_fragment<float>(scoring::c());
            kiln::static_for<head / slice>([&](auto i) {
                multiply_add(t, scoring{}, load(t, columns(s.q, i), scoring::a()),
                             load(t, columns(s.k, i), scoring::b()), scores);
            });

            // Key `j` of this step counts for query `i` if `j < within`, and `j <= i + ahead`.
            const int within = length - step * keys;
            const int ahead = is_causal ? first_query - step * keys : keys;
            if (within < keys || ahead < keys) {
                // Each element is so far from the thread's first as thread 0's is from the tile's.
                const auto places = kiln::indices(scoring::c().shape());
                const auto first = partition(t, places, scoring::c())(0, 0);
                for_each(scores.local(), partition(places, scoring::c(), 0_c), [&](float& score, auto c) {
                    const int last_key = kiln::min(within - 1, first[0] + c[0] + ahead);
                    score = c[1] <= last_key - first[1] ? score : -INFINITY;
                });
            }
            arrive();
            if (step + 1 < steps) {
                fetch_rows(k, step + 1, s.k);
            }

            // A weight is exp((score - top) / sqrt(head)), here as a power of two. The difference comes
            // first: fused with the scale, a large score would not cancel itself.
            constexpr float scale = 0.12751743F;
            auto shrink = kiln::reduce_along<1>(t, scores, [](float a, float b) { return fmaxf(a, b); });
            for_each(top, shrink, [](float& highest, float& x) {
                const float earlier = highest;
                highest = fmaxf(earlier, x);
                x = exp2f((earlier - highest) * scale);
            });
            for_each(scores, broadcast(top, scoring::c()),
                     [](float& x, float highest) { x = exp2f((x - highest) * scale); });
            for_each(total, shrink, kiln::reduce_along<1>(t, scores, kiln::plus),
                     [](float& sum, float by, float more) { sum = sum * by + more; });
            for_each(result, broadcast(shrink, weighing::c()), [](float& x, float by) { x *= by; });

            const auto weights = as_operand(t, s, scores);
            kiln::static_for<keys / slice>([&](auto i) {
                multiply_add(t, weighing{}, tile(weights, sequence<queries, slice>{}, tuple{0_c, i}),
                             load(t, columns(permute(s.v, sequence<1, 0>{}), i), weighing::b()), result);
            });
        }
        for_each(total, [](float& sum) { sum = 1 / sum; });
        for_each(result, broadcast(total, weighing::c()), [](float& x, float by) { x *= by; });
        store(t, result,
              window(out(t.block() / tiles, kiln::whole, kiln::whole), sequence<queries, head>{},
                     tuple{first_query, 0_c}));
    }
};

} // namespace

/// Each tensor is `heads` x `length` x 128, and is refused unless it is aligned to 16 bytes. If `is_causal`,
/// a query sees only the keys up to its own.
void attention(const float16* q, const float16* k, const float16* v, float16* out, int heads, int length,
               bool is_causal) {
    const auto tensor = [&](auto* data) {
        return in_whole_vectors(data, 1LL * heads, length, number<head>{});
    };
    gpu::on_target([&]<class Target>(Target target) {
        gpu::start<attending<Target>>(target,
                                      1LL * heads * kiln::ceil_div(length, attending<Target>::queries),
                                      tensor(q), tensor(k), tensor(v), tensor(out), length, is_causal);
    });
}

} // namespace example

#ifndef KERNEL_ONLY
#include "check.hpp"

namespace {

void check(int heads, int length, bool is_causal, double reach = 2) {
    using namespace example;
    const operand<float16> q(heads * length * head, 0, uniform(-reach, reach));
    const operand<float16> k(heads * length * head, 0, uniform(-reach, reach));
    const operand<float16> v(heads * length * head, 0, uniform(-1, 1));
    const operand<float16> out(heads * length * head, 0, poison);
    attention(q.data(), k.data(), v.data(), out.data(), heads, length, is_causal);

    const auto as_floats = [&](const operand<float16>& x) {
        std::vector<float> values(static_cast<std::size_t>(heads * length) * head);
        for (int i = 0; float& value : values) {
            value = x[i++];
        }
        return values;
    };
    const std::vector<float> all[] = {as_floats(q), as_floats(k), as_floats(v)};
    const auto [queries, all_keys, values] = tuple{all[0].data(), all[1].data(), all[2].data()};
    std::vector<double> expected;
    for (int query = 0; query < heads * length; ++query) {
        const int first = query / length * length;
        std::vector<double> scores;
        double top = -HUGE_VAL;
        for (int key = first; key < (is_causal ? query + 1 : first + length); ++key) {
            double& score = scores.emplace_back();
            for (int i = 0; i < head; ++i) {
                score += double{queries[query * head + i]} * all_keys[key * head + i];
            }
            top = std::fmax(top, score);
        }
        double total = 0;
        double sums[head]{};
        for (int key = first; const double score : scores) {
            const double weight = std::exp((score - top) / std::sqrt(head));
            total += weight;
            for (int i = 0; i < head; ++i) {
                sums[i] += weight * values[key * head + i];
            }
            ++key;
        }
        for (const double sum : sums) {
            expected.push_back(sum / total);
        }
    }
    out.expect([&](int i) { return expected.begin()[i]; }, 1e-3F);
}

} // namespace

int main() {
    return example::run_checks("attention", [] {
        check(2, 0, false);
        check(2, 1, true);
        check(1, 67, false);
        check(1, 131, true);
        check(1, 9, false, 60000);
    });
}
#endif
