#include "tests/properties/seeds.hpp"

#include <fstream>

namespace priorfix::properties {

std::vector<std::string> seeds_of(const std::string& kind) {
    std::ifstream file(PRIORFIX_TESTS "/properties/seeds/" + kind + ".txt");
    std::vector<std::string> seeds(1);
    for (std::string line; std::getline(file, line);)
        (line == "----" ? seeds.emplace_back() : seeds.back() += line + '\n');
    return seeds;
}

}  // namespace priorfix::properties
