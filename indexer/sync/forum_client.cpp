#include "indexer/sync/forum_client.hpp"

#include <algorithm>
#include <thread>

#include "common/cli/terminal.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr int max_redirects = 5;
constexpr int attempts_when_failing = 5;
/// Doubling from a second, these outlast a limit that counts by the minute.
constexpr int attempts_when_limited = 9;
constexpr std::int64_t longest_wait_seconds = 600;
constexpr std::int64_t default_timeout_seconds = 60;

/// Discourse allows an address 200 requests a minute, shared with its user's browser, and a user key 20. All admin keys
/// of a site share 60, of which this takes under a third.
double default_pause_seconds(const ApiKey& key) {
    return key.secret.empty() ? 0.5 : 3.3;
}

std::vector<std::string> request_headers(const ApiKey& key) {
    auto headers = key.headers();
    headers.emplace_back("Accept: application/json, */*;q=0.1");
    return headers;
}

/// What a Discourse error reply says; empty for any other body.
struct ErrorBody {
    std::string text;
    std::int64_t wait_seconds = 0;

    explicit ErrorBody(const std::string& body) {
        try {
            const json::Document document(body);
            if (const auto errors = json::items(document.root(), "errors"); !errors.empty())
                text = json::text(errors.front());
            wait_seconds = json::integer(json::member(document.root(), "extras"), "wait_seconds");
        } catch (const json::SyntaxError&) {
            if (!contains(body, '<')) text = trim(body);
        }
    }
};

}  // namespace

json::Document ForumReply::take_json() {
    if (!ok()) throw Error(Fault::forum_unusable, problem);
    try {
        return json::Document(std::move(body));
    } catch (const json::SyntaxError&) {
        throw Error(
            Fault::forum_unusable,
            "the reply is not JSON; it may be a login or maintenance page, or this is not the address of a Discourse forum");
    }
}

ForumClient::ForumClient(const std::string& url, const ForumAccess& access, ApiKey key, std::function<void()> on_wait)
    : origin_(origin_of(url)),
      folder_(path_of(url)),
      key_(std::move(key)),
      on_wait_(std::move(on_wait)),
      http_(std::chrono::seconds(access.timeout_seconds > 0 ? access.timeout_seconds : default_timeout_seconds),
            on_wait_),
      pause_(access.pause_microseconds > 0 ? Seconds(std::chrono::microseconds(access.pause_microseconds))
                                           : Seconds(default_pause_seconds(key_))) {
    if (origin_.empty()) throw Error(Fault::forum_unusable, "this is not a valid address");
    if (access.ignores_robots) return;
    const auto reply = follow("/robots.txt", {});
    if (reply.kind == ForumReply::Kind::failed) throw Error(Fault::forum_unusable, reply.problem);
    // Its rules are on a host that the user did not ask for, and unknown rules do not mean "allowed".
    if (reply.status / 100 == 3) {
        throw Error(Fault::forum_unusable, "cannot read its robots.txt: " + reply.problem +
                                               ", or if its operators allow it, give --ignore-robots");
    }
    if (reply.ok()) robots_ = Robots(reply.body);
    if (const Seconds delay(robots_.crawl_delay_seconds()); delay > pause_) {
        pause_ = std::min(delay, Seconds(longest_wait_seconds));
        postpone(pause_);
    }
}

ForumReply ForumClient::follow(std::string path, const ApiKey& key) {
    using Kind = ForumReply::Kind;
    for (int redirects = 0; redirects <= max_redirects; ++redirects) {
        if (!robots_.allows(path)) {
            return {.kind = Kind::barred,
                    .problem = "robots.txt disallows " + key_.redact(before(path, "?")) +
                               "; if the forum's operators allow it, give --ignore-robots"};
        }
        // Outside a subfolder install's folder, another application answers.
        auto reply = ask_until_answered(path, path.starts_with(folder_ + '/') ? key : ApiKey{});
        if (reply.status == 200)
            return {Kind::ok, reply.status, std::move(reply.body), "", reply.cached, redirects > 0};
        if (reply.location.empty()) {
            return {.kind = reply.status / 100 == 4 ? Kind::refused : Kind::failed,
                    .status = reply.status,
                    .problem = describe(reply)};
        }
        const auto origin = origin_of(reply.location);
        if (origin != origin_ && origin != "https://" + std::string(after(origin_, "://"))) {
            return {.kind = Kind::refused,
                    .status = reply.status,
                    .problem = "it redirects to " + key_.redact(before(reply.location, "?")) +
                               ", which was not contacted; if the forum has moved, give that address"};
        }
        origin_ = origin;
        path = path_of(reply.location);
    }
    return {.kind = Kind::failed, .problem = "it redirects in a circle"};
}

HttpReply ForumClient::ask_until_answered(const std::string& path, const ApiKey& key) {
    for (int attempt = 1;; ++attempt) {
        wait_until(next_request_);
        postpone(pause_ * slowdown_);
        ++requests_;
        auto reply = http_.get(origin_ + path, request_headers(key));
        const bool is_limited = reply.status == 429;
        const bool may_pass = (reply.status == 0 && !reply.is_final) || reply.status == 408 || reply.status >= 500;
        slowdown_ = std::clamp(slowdown_ * (is_limited ? 1.5 : 0.995), 1.0, 8.0);
        if (!is_limited && (!may_pass || attempt >= attempts_when_failing)) return reply;

        const auto asked = std::max(reply.retry_after_seconds, is_limited ? ErrorBody(reply.body).wait_seconds : 0);
        if (asked > longest_wait_seconds || attempt >= attempts_when_limited) {
            throw ForumClosed("the forum wants no more requests for " +
                              (asked > 0 ? counted(static_cast<std::uint64_t>(asked), "second") : "now") +
                              "; sync again later, perhaps with a lower --rate");
        }
        const auto first_delay = is_limited ? Seconds(1) : std::clamp(2 * pause_, Seconds(0.05), Seconds(2));
        const auto delay = asked > 0 ? Seconds(asked) : first_delay * (1U << static_cast<unsigned>(attempt - 1));
        if (asked > 5) cli::warn("waiting " + std::to_string(asked) + " s, as the forum asks");
        postpone(delay);
    }
}

std::string ForumClient::describe(const HttpReply& reply) const {
    if (reply.status == 0) return reply.failure;
    const auto said = abbreviate(squeeze_spaces(key_.redact(ErrorBody(reply.body).text)), 120);
    auto problem = "HTTP " + std::to_string(reply.status) + (said.empty() ? "" : " (\"" + said + "\")");
    if (reply.status != 401 && reply.status != 403) return problem;
    return problem + (has_key() ? "; check the API key and its user name"
                                : "; the forum needs a login or blocks crawlers, so give an API key with --key-file");
}

void ForumClient::postpone(Seconds delay) {
    next_request_ = std::max(next_request_, Clock::now() + std::chrono::duration_cast<Clock::duration>(delay));
}

void ForumClient::wait_until(Clock::time_point time) {
    while (Clock::now() < time) {
        on_wait_();
        std::this_thread::sleep_until(std::min(time, Clock::now() + std::chrono::milliseconds(250)));
    }
}

}  // namespace priorfix
