// Runs the operations of the algebra on layouts of any form, and hands the results to checks that are not
// templates. Each check also fixes what is accepted, so forms that pass agree with one another.
#pragma once

#include "support/host.hpp"

#include "algebra/reference.hpp"
#include "support/layouts.hpp"

#if KILN_TEST_IMPORT
import kiln.algebra;
#else
#include <kiln/algebra.hpp>
#endif

namespace kiln_test {

/// Nothing, for a refusal.
using result = std::optional<model>;

void check_coalesce(const model& a, const model& r, bool must_be_shortest);
void check_complement(const model& a, whole size, const result& r);
void check_inverses(const model& a, const model& right, const result& left);
void check_composition(const model& a, const model& b, const result& r);
void check_divide(const model& a, const model& tile, const result& r);
void check_product(const model& block, const model& pattern, const result& r);
void check_zipped_product(const model& block, const model& pattern, const model& r, bool is_blocked);

/// Counts results, so that a test can show that it met both kinds.
struct tally {
    int accepted = 0;
    int refused = 0;

    result operator()(result r) {
        ++(r ? accepted : refused);
        return r;
    }
};

/// An operation that is refused at compile time must not be instantiated.
template <class Answer>
concept may_be_yes = !std::is_same_v<std::remove_const_t<Answer>, kiln::bool_constant<false>>;

template <class A, class Size>
void try_alone(const A& a, Size size, tally& seen) {
    result complement;   // NOLINT(misc-const-correctness): set unless refused statically
    result left_inverse; // NOLINT(misc-const-correctness): set unless refused statically
    if constexpr (may_be_yes<decltype(kiln::has_complement(a, size))>) {
        complement = kiln::has_complement(a, size) ? model_of(kiln::complement(a, size)) : result{};
    }
    if constexpr (may_be_yes<decltype(kiln::has_left_inverse(a))>) {
        left_inverse = kiln::has_left_inverse(a) ? model_of(kiln::left_inverse(a)) : result{};
    }
    check_coalesce(model_of(a), model_of(kiln::coalesce(a)), std::is_empty_v<A>);
    check_complement(model_of(a), size, seen(complement));
    check_inverses(model_of(a), model_of(kiln::right_inverse(a)), left_inverse);
}

template <class A, class B>
void try_composition(const A& a, const B& b, tally& seen) {
    result r; // NOLINT(misc-const-correctness): set unless refused statically
    if constexpr (may_be_yes<decltype(kiln::is_composable(a, b))>) {
        r = kiln::is_composable(a, b) ? model_of(kiln::composition(a, b)) : result{};
    }
    check_composition(model_of(a), model_of(b), seen(r));
}

template <class A, class B>
void try_divide(const A& a, const B& b, tally& seen) {
    result r; // NOLINT(misc-const-correctness): set unless refused statically
    if constexpr (may_be_yes<decltype(kiln::is_divisible(a, b))>) {
        r = kiln::is_divisible(a, b) ? model_of(kiln::logical_divide(a, b)) : result{};
    }
    check_divide(model_of(a), model_of(b), seen(r));
}

template <class A, class B>
void try_product(const A& a, const B& b, tally& seen) {
    result r; // NOLINT(misc-const-correctness): set unless refused statically
    if constexpr (may_be_yes<decltype(kiln::has_product(a, b))>) {
        r = kiln::has_product(a, b) ? model_of(kiln::logical_product(a, b)) : result{};
    }
    check_product(model_of(a), model_of(b), seen(r));
}

} // namespace kiln_test
