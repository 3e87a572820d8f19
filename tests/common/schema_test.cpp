#include "common/store/schema.hpp"

#include <array>
#include <limits>
#include <random>

#include "common/store/bytes.hpp"
#include "tests/support/catch.hpp"

using namespace priorfix;

TEST_CASE("sortable values sort by number, then by topic, and give both back", "[store]") {
    constexpr std::array<std::int64_t, 7> ascending{
        0, 1, 255, 256, 65'536, 1'700'000'000'000, std::numeric_limits<std::int64_t>::max()};
    std::string previous;
    for (const auto number : ascending) {
        for (const auto topic : ascending) {
            const ThreadKey key{300, topic};
            const auto value = schema::sortable(number) + schema::sortable(key);
            CHECK(previous < value);
            CHECK(schema::sorted_number(value) == number);
            CHECK(schema::key_ending(value) == key);
            previous = value;
        }
    }
}

TEST_CASE("Running text comes back whole, and its repeats take less room") {
    std::mt19937 generator(1);
    for (const std::uint32_t distinct : {1U, 40U, 600U, 1U << 24U}) {
        for (const std::size_t size : {0U, 1U, 9U, 1100U}) {
            std::vector<priorfix::WordId> ids(size);
            for (auto& id : ids) id = static_cast<priorfix::WordId>(generator() % distinct);
            const auto bytes = priorfix::ByteWriter().repeating_words(ids).number(7).take();
            priorfix::ByteReader reader(bytes);
            CHECK(reader.repeating_words() == ids);
            CHECK(reader.number() == 7);
            if (distinct == 40 && size == 1100) CHECK(bytes.size() < size * 3 / 2);
        }
    }
}
