#include "indexer/http/robots.hpp"
#include "tests/support/catch.hpp"

namespace priorfix {

TEST_CASE("the longest rule of robots.txt decides, with wildcards", "[robots]") {
    const Robots robots("User-agent: *\nDisallow: /t/\nAllow: /t/*.json$\nDisallow: /*?api_key*\nDisallow:\n");
    CHECK(robots.allows("/latest.json?page=1"));
    CHECK(robots.allows("/t/1.json"));
    CHECK_FALSE(robots.allows("/t/1/posts.json?post_number=20"));
    CHECK_FALSE(robots.allows("/latest.json?api_key=1"));
}

TEST_CASE("a group for priorfix replaces the one for everybody", "[robots]") {
    CHECK(Robots("User-agent: *\nDisallow: /\n\nUser-agent: priorfix\nDisallow:\n").allows("/t/1.json"));
    CHECK(Robots("User-agent: other\nDisallow: /\nUser-agent: *\nDisallow: /admin\n").allows("/t/1.json"));
    CHECK_FALSE(Robots("User-agent: PriorFix/1\nUser-agent: other\nDisallow: /\n").allows("/t/1.json"));
}

TEST_CASE("an empty group for priorfix allows everything", "[robots]") {
    CHECK(Robots("User-agent: *\nDisallow: /\n\nUser-agent: priorfix\n").allows("/t/1.json"));
}

TEST_CASE("Crawl-delay does not end a list of agents", "[robots]") {
    const Robots robots("User-agent: priorfix\nCrawl-delay: 5\nUser-agent: other\nDisallow: /t/\n");
    CHECK_FALSE(robots.allows("/t/1.json"));
    CHECK(robots.crawl_delay_seconds() == 5);
    CHECK(Robots("User-agent: other\nCrawl-delay: 5\nUser-agent: *\nDisallow:\n").crawl_delay_seconds() == 0);
}

TEST_CASE("rules and paths compare whatever their percent-encoding", "[robots]") {
    const auto [rule, path, is_allowed] = GENERATE(table<std::string, std::string, bool>({
        {"/%74/", "/t/1.json", false},
        {"/c/caf\xC3\xA9", "/c/caf%C3%A9/1", false},
        {"/c/caf%c3%a9", "/c/caf%C3%A9/1", false},
        {"/*post_ids[]", "/t/1/posts.json?post_ids%5B%5D=2", false},
        {"/a%2Ab", "/a*b", false},
        {"/a%2Ab", "/axb", true},
        {"/t%2f1", "/t/1", true},
        {"/100%", "/100%", false},
    }));
    CAPTURE(rule, path);
    CHECK(Robots("User-agent: *\nDisallow: " + rule).allows(path) == is_allowed);
}

TEST_CASE("robots.txt is read as people save it", "[robots]") {
    const Robots robots("\xEF\xBB\xBFUSER-AGENT : * # all\r\n\r\ndisallow: /c/ # lists\rCrawl-delay: 1.5\r\n");
    CHECK_FALSE(robots.allows("/c/general/1"));
    CHECK(robots.crawl_delay_seconds() == 1.5);
    CHECK(Robots("<html>not found</html>").allows("/"));
}

}  // namespace priorfix
