// One list of records, used twice: as a template argument that becomes a tuple of static types, and as a
// kernel's argument that is read at run time. Both must give the same numbers.
#include "gpu.hpp"

#include <kiln/loop.hpp>
#include <kiln/meta_data_buffer.hpp>
#include <kiln/reduce.hpp>

#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

using kiln::index_t;

namespace {

// The records: steps that map one index to another. They differ in size, and the last is empty.

struct affine {
    int scale;
    int offset;
    GPU_HOST_DEVICE constexpr int operator()(int i) const { return i * scale + offset; }
};

struct wrap {
    short period;
    GPU_HOST_DEVICE constexpr int operator()(int i) const { return i % period; }
};

struct gray_code {
    GPU_HOST_DEVICE constexpr int operator()(int i) const { return i ^ (i >> 1); }
};

/// The buffer stores no types, so each record follows one byte: its position in this list.
using kinds = kiln::tuple<affine, wrap, gray_code>;
using tags = kiln::make_index_sequence<kinds::size()>;
template <index_t Tag>
using kind = std::tuple_element_t<static_cast<std::size_t>(Tag), kinds>;

using record_list = kiln::meta_data_buffer<32>;

template <class Record>
constexpr void add(record_list& list, Record record) {
    kiln::static_for<kinds::size()>([&](auto tag) {
        if constexpr (std::is_same_v<kind<tag>, Record>) {
            list.push(static_cast<unsigned char>(tag), record);
        }
    });
}

/// Calls `f` with each record, at compile time or at run time, and the position of its tag.
template <class F>
GPU_HOST_DEVICE constexpr void for_each_record(const record_list& list, F& f) {
    for (index_t position = 0; position < list.size();) {
        const index_t start = position;
        kiln::dispatch(tags{}, list.pop<unsigned char>(position),
                       [&](auto tag) { f(list.pop<kind<tag>>(position), start); });
    }
}

/// Where each record starts. A record takes at least a byte, so these fit.
struct record_starts {
    kiln::array<index_t, record_list::capacity()> positions{};
    index_t count = 0;

    template <class Record>
    GPU_HOST_DEVICE constexpr void operator()(Record, index_t start) {
        positions[count++] = start;
    }
};

/// A record as a type.
template <class Kind, Kind Record>
struct fixed {
    GPU_HOST_DEVICE constexpr int operator()(int i) const { return Record(i); }
};

/// A tuple with one `fixed` for each record.
template <record_list List>
constexpr auto to_static() {
    constexpr auto starts = [] {
        record_starts found;
        for_each_record(List, found);
        return found;
    }();
    return kiln::generate_tuple<starts.count>([starts](auto i) {
        constexpr index_t start = starts.positions[i];
        using record = kind<List.get<unsigned char>(start)>;
        return fixed<record, List.get<record>(start + 1)>{};
    });
}

constexpr record_list steps = [] {
    record_list list;
    add(list, affine{3, 5});
    add(list, gray_code{});
    add(list, wrap{100});
    add(list, affine{-1, 99});
    return list;
}();

using static_steps = decltype(to_static<steps>());
static_assert(
    std::is_same_v<static_steps, kiln::tuple<fixed<affine, affine{3, 5}>, fixed<gray_code, gray_code{}>,
                                             fixed<wrap, wrap{100}>, fixed<affine, affine{-1, 99}>>>);
static_assert(std::is_empty_v<static_steps> && steps.size() == 22);

struct results {
    int from_types;
    int from_bytes;
};

GPU_HOST_DEVICE results apply_both(const record_list& list, int i) {
    results result{kiln::reduce(static_steps{}, i, [](int x, auto step) { return step(x); }), i};
    const auto apply = [&](auto step, index_t) { result.from_bytes = step(result.from_bytes); };
    for_each_record(list, apply);
    return result;
}

constexpr int count = 256;

#if GPU_COMPILER
__global__ void kernel(record_list list, results* out) {
    out[threadIdx.x] = apply_both(list, static_cast<int>(threadIdx.x));
}
#endif

/// Fills `all`, and says where.
std::string compute(std::vector<results>& all) {
#if GPU_COMPILER
    if (gpu::available()) {
        const gpu::buffer<results> out(count);
        kernel<<<1, count>>>(steps, out.data());
        all = out.to_host();
        return "the GPU (" + gpu::name() + ")";
    }
#endif
    for (int i = 0; i < count; ++i) {
        all.push_back(apply_both(steps, i));
    }
    return "the CPU";
}

} // namespace

int main() try {
    std::vector<results> all;
    const std::string processor = compute(all);
    for (int i = 0; i < count; ++i) {
        const int expected = 99 - ((3 * i + 5) ^ ((3 * i + 5) / 2)) % 100;
        const auto [from_types, from_bytes] = all.at(static_cast<std::size_t>(i));
        if (from_types != expected || from_bytes != expected) {
            throw std::runtime_error("index " + std::to_string(i) + " went astray on " + processor);
        }
    }
    std::cout << "Ran on " << processor << ". " << static_steps::size() << " records in " << steps.size()
              << " bytes give a plain formula's results, as types and as bytes.\n";
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << "records: " << error.what() << '\n';
    return EXIT_FAILURE;
}
