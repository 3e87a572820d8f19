#include "common/sites/site.hpp"

#include <array>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

/// In the order of `SiteKind`.
constexpr std::array sites{&discourse_site, &github_site, &stackexchange_site, &notes_site};

}  // namespace

const Site& site_of(SiteKind kind) {
    return *sites.at(static_cast<std::size_t>(kind));
}

SiteKind site_named(std::string_view name) {
    for (std::size_t at = 0; at < sites.size(); ++at) {
        if (name.empty() || sites.at(at)->name == name) return static_cast<SiteKind>(at);
    }
    throw Error(Fault::bad_input,
                "a thread is from \"" + abbreviate(name, 40) + "\", which this priorfix does not know; upgrade it");
}

std::optional<TopicLink> parse_topic_link(std::string_view url) {
    for (const auto* site : sites) {
        if (auto link = site->parse_link(url)) return link;
    }
    return std::nullopt;
}

}  // namespace priorfix
