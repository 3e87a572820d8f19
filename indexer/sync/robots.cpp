#include "indexer/sync/robots.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {
namespace {

/// A pattern is a prefix in which `*` is any text, and a last `$` the end.
bool matches_pattern(std::string_view pattern, std::string_view path) {
    const bool to_the_end = pattern.ends_with('$');
    const auto pieces = split(pattern.substr(0, pattern.size() - (to_the_end ? 1 : 0)), '*');
    if (!consume(path, pieces.front())) return false;
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        if (to_the_end && i + 1 == pieces.size()) return path.ends_with(pieces[i]);
        if (!contains(path, pieces[i])) return false;
        path = after(path, pieces[i]);
    }
    return !to_the_end || path.empty();
}

}  // namespace

Robots::Robots(std::string_view text) {
    constexpr std::size_t most_bytes = 512'000;  // What the standard asks a crawler to read.
    const auto lines = replace_all(Utf8Decoder().decode(text.substr(0, most_bytes)), "\r", "\n");
    std::map<std::string, Group> by_agent;
    std::set<std::string> agents;
    bool lists_agents = false;
    for (const auto line : split(lines, '\n')) {
        const auto field = lowered(trim(before(line, ":")));
        const auto value = trim(before(after(line, ":"), "#"));
        if (field == "user-agent") {
            if (!std::exchange(lists_agents, true)) agents.clear();
            if (const auto agent = lowered(before(value, "/")); is_one_of(agent, {"*", "priorfix"}))
                agents.insert(agent);
        } else if (is_one_of(field, {"allow", "disallow", "crawl-delay"})) {
            lists_agents = false;
            for (const auto& agent : agents) {
                auto& group = by_agent[agent];
                if (field == "crawl-delay") {
                    group.crawl_delay = parse_decimal(value).value_or(0);
                } else if (!value.empty()) {
                    group.rules.push_back({std::string(value), field == "allow"});
                }
            }
        }
    }
    group_ = std::move(by_agent[by_agent.contains("priorfix") ? "priorfix" : "*"]);
}

bool Robots::allows(std::string_view path) const {
    // The longest pattern decides, and on a tie the one that allows.
    std::pair<std::size_t, bool> verdict{0, true};
    for (const auto& rule : group_.rules) {
        if (matches_pattern(rule.pattern, path)) verdict = std::max(verdict, {rule.pattern.size(), rule.allows});
    }
    return verdict.second;
}

}  // namespace priorfix
