#include "indexer/http/robots.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {
namespace {

/// Undoes percent-encoding, so that all spellings of a path compare equal. An encoded slash is not a slash.
std::string decoded_path(std::string_view path) {
    std::string decoded;
    while (!path.empty()) {
        unsigned byte = 0;
        const bool is_escape =
            path.size() >= 3 && path[0] == '%' && std::from_chars(&path[1], &path[1] + 2, byte, 16).ptr == &path[1] + 2;
        if (is_escape && byte == '/') {
            decoded += "%2F";
        } else {
            decoded += is_escape ? static_cast<char>(byte) : path[0];
        }
        path.remove_prefix(is_escape ? 3 : 1);
    }
    return decoded;
}

}  // namespace

Robots::Rule::Rule(std::string_view pattern, bool allowing) : to_the_end(pattern.ends_with('$')), allows(allowing) {
    for (const auto piece : split(pattern.substr(0, pattern.size() - (to_the_end ? 1 : 0)), '*'))
        pieces.push_back(decoded_path(piece));
    length = decoded_path(pattern).size();
}

bool Robots::Rule::matches(std::string_view path) const {
    if (!consume(path, pieces.front())) return false;
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        if (to_the_end && i + 1 == pieces.size()) return path.ends_with(pieces[i]);
        if (!contains(path, pieces[i])) return false;
        path = after(path, pieces[i]);
    }
    return !to_the_end || path.empty();
}

Robots::Robots(std::string_view text) {
    constexpr std::size_t most_bytes = 512'000;  // What the standard asks a crawler to read.
    const auto lines = replace_all(Utf8Decoder().decode(text.substr(0, most_bytes)), "\r", "\n");
    std::map<std::string, Group> by_agent;
    std::set<Group*> current;
    bool lists_agents = false;
    for (const auto line : split(lines, '\n')) {
        const auto field = lowered(trim(before(line, ":")));
        const auto value = trim(before(after(line, ":"), "#"));
        if (field == "user-agent") {
            if (!std::exchange(lists_agents, true)) current.clear();
            const auto agent = lowered(value.substr(0, value.find_first_of("/ \t")));
            if (is_one_of(agent, {"*", "priorfix"})) current.insert(&by_agent[agent]);
        } else if (field == "crawl-delay") {
            // It is not in the standard, so it does not end a list of agents.
            for (auto* group : current) group->crawl_delay = parse_decimal(value).value_or(0);
        } else if (is_one_of(field, {"allow", "disallow"})) {
            lists_agents = false;
            for (auto* group : current) {
                if (!value.empty()) group->rules.emplace_back(value, field == "allow");
            }
        }
    }
    group_ = std::move(by_agent[by_agent.contains("priorfix") ? "priorfix" : "*"]);
}

bool Robots::allows(std::string_view path) const {
    const auto decoded = decoded_path(path);
    // The longest pattern decides, and on a tie the one that allows.
    std::pair<std::size_t, bool> verdict{0, true};
    for (const auto& rule : group_.rules) {
        if (rule.matches(decoded)) verdict = std::max(verdict, {rule.length, rule.allows});
    }
    return verdict.second;
}

}  // namespace priorfix
