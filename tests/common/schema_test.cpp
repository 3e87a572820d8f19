#include "common/store/schema.hpp"

#include <array>
#include <limits>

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
