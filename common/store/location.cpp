#include "common/store/location.hpp"

#include <cstdlib>
#include <fstream>

#include "common/error.hpp"

namespace priorfix {

std::string current_generation_name(const std::string& location) {
    std::ifstream stub(location + '/' + stub_name);
    std::string type;
    std::string name;
    stub >> type >> name;
    return type == "auto" ? name : "";
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string default_index_location() {
    if (auto chosen = environment("PRIORFIX_DB"); !chosen.empty()) return chosen;
    if (const auto data = environment("XDG_DATA_HOME"); !data.empty()) return data + "/priorfix";
    if (const auto home = environment("HOME"); !home.empty()) return home + "/.local/share/priorfix";
    throw Error(Fault::usage, "there is no home folder for the index; name one with --db DIR");
}

}  // namespace priorfix
