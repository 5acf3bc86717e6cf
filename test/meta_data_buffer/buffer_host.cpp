#include "support/host.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

#if KILN_TEST_IMPORT
import kiln.meta_data_buffer;
#else
#include <kiln/meta_data_buffer.hpp>
#endif

namespace {

using kiln::meta_data_buffer;
using bytes = std::vector<unsigned char>;

/// Pushes a random `T` to both, and reads one from a random position of both.
template <class T>
void push_and_read(meta_data_buffer<29>& buffer, bytes& model, std::mt19937_64& random) {
    const auto value = static_cast<T>(random());
    const bool fits = model.size() + sizeof(T) <= 29;
    REQUIRE(buffer.try_push(value) == fits);
    for (std::size_t i = 0; fits && i < sizeof(T); ++i) {
        model.push_back(static_cast<unsigned char>(value >> (8 * i)));
    }
    REQUIRE(std::ranges::equal(buffer, model));

    const std::size_t position = random() % 32;
    const bool readable = position + sizeof(T) <= model.size();
    REQUIRE(buffer.can_read<T>(position) == readable);
    if (readable) {
        T expected = 0;
        std::memcpy(&expected, &model[position], sizeof(T));
        REQUIRE(buffer.get<T>(position) == expected);
    }
}

TEST_CASE("a buffer behaves as a vector of bytes") {
    std::mt19937_64 random(1);
    const auto actions = std::vector{push_and_read<std::uint8_t>, push_and_read<std::int16_t>,
                                     push_and_read<std::uint32_t>, push_and_read<std::int64_t>};
    meta_data_buffer<29> buffer;
    for (int round = 0; round < 200; ++round) {
        bytes model;
        buffer.clear();
        for (int step = 0; step < 12; ++step) {
            actions[random() % actions.size()](buffer, model, random);
        }
        CHECK(meta_data_buffer<29>::from_bytes(model.data(), model.size()) == buffer);
    }
}

TEST_CASE("stored bytes may be std::byte") {
    const std::vector stored{std::byte{0x34}, std::byte{0x12}};
    CHECK(meta_data_buffer<2>::from_bytes(stored.data(), stored.size()).get<short>(0) == 0x1234);
}

TEST_CASE("a buffer refuses with the rule and the values") {
    meta_data_buffer<7> buffer(1);
    int position = 2;
    CHECK_REFUSES(buffer.push('a', 2), "no room for 5 more bytes after 4 in a capacity of 7");
    CHECK_REFUSES(buffer.append(buffer), "no room for 4 more bytes after 4");
    CHECK_REFUSES(buffer.push(buffer), "no room for 12 more bytes");
    CHECK_REFUSES(buffer.get<char>(4), "cannot read 1 bytes at position 4 when the size is 4");
    CHECK_REFUSES(buffer.get<char>(-1), "at position -1 when");
    CHECK_REFUSES(buffer.get<char>(SIZE_MAX), "at position 18446744073709551615 when");
    CHECK_REFUSES(buffer.pop<int>(position), "cannot read 4 bytes at position 2");
    CHECK_REFUSES(meta_data_buffer<3>::from_bytes("abcd", 4),
                  "the count 4 must lie between 0 and the capacity 3");
    CHECK_REFUSES(meta_data_buffer<3>::from_bytes("abcd", -1), "the count -1 must");
}

TEST_CASE("a buffer has a text") {
    CHECK_REFUSES(kiln::detail::fail("{} {}", meta_data_buffer('k', short{-2}), meta_data_buffer<1>{}),
                  "[6b fe ff] []");
}

} // namespace
