#include "tests/properties/properties.hpp"

#include <map>
#include <random>

#include "common/text/strings.hpp"
#include "common/trace/parse.hpp"
#include "tests/properties/seeds.hpp"
#include "tests/support/catch.hpp"

namespace priorfix::properties {
namespace {

/// One seed with pieces cut out, repeated, taken from other seeds or replaced by any byte.
std::string mutation_of(const Strings& seeds, std::mt19937& random) {
    auto text = seeds[random() % seeds.size()];
    for (auto edits = random() % 5; edits > 0; --edits) {
        const auto& donor = seeds[random() % seeds.size()];
        const auto piece = donor.substr(random() % donor.size()).substr(0, random() % 40);
        const auto at = random() % (text.size() + 1);
        switch (random() % 4) {
            case 0:
                text.erase(at, random() % 20);
                break;
            case 1:
                text.insert(at, 1, static_cast<char>(random()));
                break;
            case 2:
                for (auto times = random() % 30; times > 0; --times) text.insert(at, piece);
                break;
            default:
                text.insert(at, piece);
        }
    }
    return text;
}

Strings signatures_in(std::string_view paste) {
    Strings signatures;
    for (const auto& error : parse_errors(paste)) signatures.push_back(error.signature);
    return signatures;
}

const std::map<std::string, void (*)(std::string_view)> checks{
    {"traces", check_paste}, {"cooked", check_cooked}, {"topics", check_topics}, {"queries", check_query}};

}  // namespace

TEST_CASE("the properties hold for damaged input", "[properties]") {
    const std::string kind = GENERATE("traces", "cooked", "topics", "queries");
    const auto seeds = seeds_of(kind);
    REQUIRE(seeds.size() > 1);
    std::mt19937 random(7);
    for (int round = 0; round < 400; ++round) {
        const auto input = mutation_of(seeds, random);
        CAPTURE(kind, input);
        REQUIRE_NOTHROW(checks.at(kind)(input));
    }
}

TEST_CASE("a log's prefix leaves the signatures unchanged", "[properties]") {
    const std::string prefix = GENERATE("[rank#]: ", "web_# | ", "2024-05-09T14:3#:00.123Z ", "[2024-05-09 14:3#:00] ",
                                        "> ", "(Worker pid=12#) ", "05-09 14:3#:00.123  100  101 E App: ");
    std::mt19937 random(7);
    for (const auto& trace : seeds_of("traces")) {
        const auto mark = replace_all(prefix, "#", std::to_string(random() % 10));
        const auto logged = replace_all(trim_right(trace), "\n", '\n' + mark).insert(0, mark);
        CAPTURE(logged);
        CHECK_FALSE(signatures_in(trace).empty());
        CHECK(signatures_in(logged) == signatures_in(trace));
    }
}

}  // namespace priorfix::properties
