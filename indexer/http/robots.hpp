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
        /// A pattern is a prefix in which `*` is any text, and a last `$` the end.
        Rule(std::string_view pattern, bool allowing);
        [[nodiscard]] bool matches(std::string_view path) const;

        std::vector<std::string> pieces;  ///< What stands between the stars, without percent-encoding.
        std::size_t length = 0;
        bool to_the_end;
        bool allows;
    };
    struct Group {
        std::vector<Rule> rules;
        double crawl_delay = 0;
    };

    Group group_;
};

}  // namespace priorfix
