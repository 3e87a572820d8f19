#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

/// What a robots.txt says to priorfix (RFC 9309, and Crawl-delay).
class Robots {
public:
    /// An empty text allows everything.
    explicit Robots(std::string_view text = {});

    /// `path` starts at the host's root and includes the query.
    [[nodiscard]] bool allows(std::string_view path) const;
    [[nodiscard]] double crawl_delay_seconds() const { return group_.crawl_delay; }

private:
    struct Rule {
        std::string pattern;
        bool allows = false;
    };
    struct Group {
        std::vector<Rule> rules;
        double crawl_delay = 0;
    };

    Group group_;
};

}  // namespace priorfix
