#include "indexer/sources/github/shapes.hpp"

#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "indexer/sources/github/issue.hpp"

namespace priorfix::github {
namespace {

bool has(const json::Value& object, std::string_view key) {
    return !json::member(object, key).IsNull();
}

/// A milestone has a number and a title too.
bool is_issue(const json::Value& object) {
    return has(object, "number") && has(object, "title") && !has(object, "open_issues");
}

/// A GraphQL reply has them at whatever depth its query chose.
// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::json_depth.
void collect_issues(const json::Value& value, Timestamp read_at, Shape& shape) {
    if (!is_issue(value)) {
        for (const auto& item : json::items(value)) collect_issues(item, read_at, shape);
        if (!value.IsObject()) return;
        for (const auto& entry : value.GetObject()) {
            if (json::text(entry.name) != "pullRequests") collect_issues(entry.value, read_at, shape);
        }
    } else if (is_pull_request(value)) {
        ++shape.pull_requests;
    } else {
        try {
            shape.copies.push_back(Issue(value, read_at).finish());
        } catch (const Error& error) {
            shape.failures.push_back('#' + std::to_string(json::integer(value, "number")) + ": " + error.what());
        }
    }
}

Shape read_lone_comment(const json::Value& comment, Timestamp read_at) {
    const auto url = json::text(comment, "issue_url");
    const auto page = repository_in(json::text(comment, "html_url"));
    Issue issue(page.empty() ? repository_in(url) : page, parse_integer(after_last_of(url, "/")).value_or(0), read_at);
    issue.add_comment(comment);
    return {{issue.finish()}};
}

}  // namespace

bool is_pull_request(const json::Value& object) {
    static const Pattern page{"/pull/", R"(^\w+://[^/]+/[^/]+/[^/]+/pull/\d)"};
    return has(object, "pull_request") || has(object, "diff_url") || has(object, "pull_request_url") ||
           json::text(object, "__typename") == "PullRequest" || page.matches(json::text(object, "html_url")) ||
           page.matches(json::text(object, "url"));
}

std::optional<Shape> read_shape(const json::Value& object, Timestamp read_at) {
    if (has(object, "post_stream")) return std::nullopt;
    if (is_pull_request(object) || is_issue(json::member(object, "pull"))) return Shape{.pull_requests = 1};
    if (has(object, "issue_url") && object.HasMember("body") && !is_issue(object))
        return read_lone_comment(object, read_at);
    if (const auto& wrapped = json::member(object, "issue"); is_issue(wrapped) && has(object, "events")) {
        if (is_pull_request(wrapped)) return Shape{.pull_requests = 1};
        Issue issue(wrapped, read_at);
        issue.add_events(json::member(object, "events"));
        return Shape{{issue.finish()}};
    }
    if (has(object, "documentation_url") && has(object, "message")) {
        return Shape{.not_threads = "GitHub's error reply (\"" + abbreviate(json::text(object, "message"), 100) +
                                    "\"), not an issue; download it again",
                     .is_failure = true};
    }
    Shape shape;
    if (is_issue(object)) collect_issues(object, read_at, shape);
    for (const auto* key : {"data", "items", "repository", "discussions", "issues", "nodes", "edges", "node"}) {
        if (!is_issue(object)) collect_issues(json::member(object, key), read_at, shape);
    }
    if (shape.copies.empty() && shape.failures.empty() && shape.pull_requests == 0) return std::nullopt;
    return shape;
}

}  // namespace priorfix::github
