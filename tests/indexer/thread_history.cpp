#include "tests/indexer/thread_history.hpp"

#include <span>

#include "common/text/strings.hpp"

namespace priorfix::history {
namespace {

using Replies = std::span<const Reply>;

/// Puts a version's and a post's values in place of their $NAMES.
std::string filled(std::string text, const Version& version, const Reply& post = {}) {
    const auto time = [](Timestamp at) { return format_timestamp(at, Precision::second); };
    const std::map<std::string, std::string> values{{"$TITLE", version.title},
                                                    {"$TAGS", version.tag.empty() ? "" : '"' + version.tag + '"'},
                                                    {"$BARRED_TAGS", '|' + version.tag + '|'},
                                                    {"$VIEWS", std::to_string(version.views)},
                                                    {"$CLOSED", version.closed ? "true" : "false"},
                                                    {"$STATE", version.closed ? "closed" : "open"},
                                                    {"$STARTED", time(version.posts.front().created_at)},
                                                    {"$LAST_POSTED", time(version.posts.back().created_at)},
                                                    {"$NOW", time(version.time)},
                                                    {"$QUESTION", version.posts.front().text},
                                                    {"$COUNT", std::to_string(version.posts.size())},
                                                    {"$REPLIES", std::to_string(version.posts.size() - 1)},
                                                    {"$ID", std::to_string(100 + post.number)},
                                                    {"$POSITION", std::to_string(post.number)},
                                                    {"$CREATED", time(post.created_at)},
                                                    {"$EDITED", time(post.edited_at)},
                                                    {"$TEXT", post.text},
                                                    {"$ACCEPTED", post.number == version.accepted ? "true" : "false"}};
    for (const auto& [name, value] : values) text = replace_all(text, name, value);
    return text;
}

std::string each(const std::string& form, const Version& version, Replies posts, std::string_view separator = ",") {
    std::vector<std::string> parts;
    for (const auto& post : posts) parts.push_back(filled(form, version, post));
    return join(parts, separator);
}

Replies replies_of(const Version& version) {
    return Replies(version.posts).subspan(1);
}

Replies later_half(const Version& version) {
    return Replies(version.posts).subspan(version.posts.size() / 2);
}

constexpr const char* discourse_post =
    R"({"id":$ID,"topic_id":1,"post_number":$POSITION,"username":"u$ID","name":"User $ID","created_at":"$CREATED",)"
    R"("updated_at":"$EDITED","cooked":"<p>$TEXT</p>","accepted_answer":$ACCEPTED})";

Files discourse_topic(const Version& version, Replies held) {
    return {{"1.json", filled(R"({"id":1,"title":"$TITLE","slug":"t","tags":[$TAGS],"views":$VIEWS,"closed":$CLOSED,)"
                              R"("created_at":"$STARTED","last_posted_at":"$LAST_POSTED","posts_count":$COUNT,)",
                              version) +
                           R"("post_stream":{"posts":[)" + each(discourse_post, version, held) + R"(],"stream":[)" +
                           each("$ID", version, version.posts) + "]}}"}};
}

Files saved_page(const Version& version, Replies held, bool names_answer) {
    const auto answer = R"(<script type="application/ld+json">{"acceptedAnswer":{"url":"/t/t/1/)" +
                        std::to_string(version.accepted) + R"("}}</script>)";
    const auto posts =
        each(R"(<div id="post_$POSITION"><span itemprop="author">u$ID</span><time itemprop="datePublished" )"
             R"(datetime="$CREATED"></time><time itemprop="dateModified" datetime="$EDITED"></time>)"
             R"(<div itemprop="articleBody"><p>$TEXT</p></div></div>)",
             version, held, "\n");
    return {{"1.html", R"(<html><head><link rel="canonical" href="/t/t/1">)" +
                           (names_answer && version.accepted != 0 ? answer : "") + "</head><body><h1>" + version.title +
                           "</h1>" + posts + "</body></html>"}};
}

std::vector<Format> discourse_formats() {
    return {
        {"topic", [](const Version& version) { return discourse_topic(version, version.posts); }},
        {"first page",
         [](const Version& version) { return discourse_topic(version, Replies(version.posts).first(1)); }},
        {"page of posts",
         [](const Version& version) -> Files {
             return {{"1.json", R"({"id":1,"post_stream":{"posts":[)" +
                                    each(discourse_post, version, later_half(version)) + "]}}"}};
         }},
        {"single posts",
         [](const Version& version) -> Files {
             return {{"1.json", each(discourse_post, version, later_half(version), "\n")}};
         }},
        {"scraped topic",
         [](const Version& version) -> Files {
             return {{"1.json",
                      filled(R"({"id":1,"title":"$TITLE","post_stream":{"posts":[)", version) +
                          each(R"({"id":$ID,"post_number":$POSITION,"created_at":"$CREATED","cooked":"<p>$TEXT</p>"})",
                               version, version.posts) +
                          R"(],"stream":[)" + each("$ID", version, version.posts) + "]}}"}};
         }},
        {"own export",
         [](const Version& version) -> Files {
             return {{"1.json",
                      filled(R"({"topics":[{"id":1,"title":"$TITLE","views":$VIEWS,"created_at":"$STARTED","posts":[)",
                             version) +
                          each(R"({"id":$ID,"post_number":$POSITION,"created_at":"$CREATED","raw":"$TEXT"})", version,
                               version.posts) +
                          "]}]}"}};
         }},
        {"saved page", [](const Version& version) { return saved_page(version, version.posts, true); }},
        {"later saved page", [](const Version& version) { return saved_page(version, later_half(version), false); }},
        {"deleted for a moment", [](const Version& version) -> Files {
             return {
                 {"1.json",
                  filled(R"({"id":1,"title":"$TITLE","created_at":"$STARTED","deleted_at":"$NOW","post_stream":{}})",
                         version)}};
         }}};
}

constexpr const char* rest_issue =
    R"({"number":1,"title":"$TITLE","body":"$QUESTION","labels":[$TAGS],"state":"$STATE","user":{"login":"asker"},)"
    R"("html_url":"https://github.com/o/r/issues/1","created_at":"$STARTED","updated_at":"$NOW","comments":$REPLIES)";
constexpr const char* rest_comment =
    R"({"event":"commented","id":$ID,"body":"$TEXT","user":{"login":"u$ID"},"created_at":"$CREATED","updated_at":"$EDITED",)"
    R"("issue_url":"https://api.github.com/repos/o/r/issues/1"})";
constexpr const char* gh_issue =
    R"({"number":1,"title":"$TITLE","body":"$QUESTION","labels":[$TAGS],"state":"$STATE","author":{"login":"asker"},)"
    R"("url":"https://github.com/o/r/issues/1","createdAt":"$STARTED","updatedAt":"$NOW","comments":)";
constexpr const char* gh_comment = R"({"id":"IC_$ID","body":"$TEXT","author":{"login":"u$ID"},"createdAt":"$CREATED",)"
                                   R"("url":"https://github.com/o/r/issues/1#issuecomment-$ID"})";

std::string list_of(const char* comment, const Version& version) {
    return '[' + each(comment, version, replies_of(version)) + ']';
}

std::vector<Format> github_formats() {
    return {
        {"backup",
         [](const Version& version) -> Files {
             return {{"1.json",
                      filled(rest_issue, version) + R"(,"comment_data":)" + list_of(rest_comment, version) + '}'}};
         }},
        {"metadata backup",
         [](const Version& version) -> Files {
             return {{"1.json", R"({"issue":)" + filled(rest_issue, version) + R"(},"events":)" +
                                    list_of(rest_comment, version) + '}'}};
         }},
        {"issue and comments apart",
         [](const Version& version) -> Files {
             return {{"1-main.json", filled(rest_issue, version) + '}'},
                     {"1-comments.json", list_of(rest_comment, version)}};
         }},
        {"issue alone",
         [](const Version& version) -> Files {
             return {{"1.json", filled(rest_issue, version) + '}'}};
         }},
        {"gh",
         [](const Version& version) -> Files {
             return {{"1.json", filled(gh_issue, version) + list_of(gh_comment, version) + '}'}};
         }},
        {"gh with few fields",
         [](const Version& version) -> Files {
             return {{"1.json",
                      filled(R"({"number":1,"title":"$TITLE","body":"$QUESTION","createdAt":"$STARTED","comments":)",
                             version) +
                          list_of(gh_comment, version) + '}'}};
         }},
        {"graphql", [](const Version& version) -> Files {
             return {{"1.json", R"({"data":{"node":)" + filled(gh_issue, version) + R"({"nodes":)" +
                                    list_of(gh_comment, version) + "}}}}"}};
         }}};
}

/// Every other reply is a comment.
Files dump_without(const Version& version, const std::string& table) {
    std::vector<Reply> answers;
    std::vector<Reply> comments;
    for (const auto& post : replies_of(version)) (post.number % 2 == 0 ? answers : comments).push_back(post);
    const auto question =
        filled(R"(<row Id="1" PostTypeId="1" Title="$TITLE" Tags="$BARRED_TAGS" ViewCount="$VIEWS" Body="$TEXT" )"
               R"(CreationDate="$CREATED" LastEditDate="$EDITED" AcceptedAnswerId=")",
               version, version.posts.front()) +
        std::to_string(100 + version.accepted) + "\" />\n";
    Files files{
        {"Posts.xml",
         "<posts>\n" + question +
             each(
                 R"(<row Id="$ID" PostTypeId="2" ParentId="1" OwnerUserId="$ID" Body="$TEXT" CreationDate="$CREATED" LastEditDate="$EDITED" />)",
                 version, answers, "\n") +
             "\n</posts>"},
        {"Comments.xml", "<comments>\n" +
                             each(R"(<row Id="$ID" PostId="1" UserId="$ID" Text="$TEXT" CreationDate="$CREATED" />)",
                                  version, comments, "\n") +
                             R"(<row Id="9" PostId="9" Text="Of another question" /></comments>)"},
        {"Users.xml", "<users>\n" + each(R"(<row Id="$ID" DisplayName="User $ID" />)", version, version.posts, "\n") +
                          "\n</users>"}};
    files.erase(table);
    return files;
}

void edit_any_post(Version& version, std::mt19937& random) {
    auto& post = version.posts[random() % version.posts.size()];
    post.text += " again";
    post.edited_at = version.time;
}

}  // namespace

std::vector<Version> random_history(std::mt19937& random) {
    constexpr Timestamp day = 86'400'000;
    Version version{.time = 19'000 * day, .title = "Cold kiln", .tag = "kiln", .views = 1};
    int last_number = 0;
    const auto post = [&] {
        ++last_number;
        version.posts.push_back({last_number, version.time, version.time, "post " + std::to_string(last_number)});
    };
    post();
    std::vector<Version> versions{version};
    constexpr int changes = 12;
    for (int change = 1; change <= changes; ++change) {
        version.time += day;
        ++version.views;
        const auto any = version.posts.begin() + static_cast<std::ptrdiff_t>(random() % version.posts.size());
        const auto kind = change == changes ? 0 : random() % 9;
        if (kind < 3) post();
        if (kind == 3) edit_any_post(version, random);
        if (kind == 4) version.accepted = any->number == 1 ? 0 : any->number;
        if (kind == 5 && any->number > 1) {
            if (any->number == version.accepted) version.accepted = 0;
            version.posts.erase(any);
        }
        if (kind == 6) version.title += '!';
        if (kind == 7) version.tag = version.tag.empty() ? "glaze" : "";
        if (kind == 8) version.closed = !version.closed;
        versions.push_back(version);
    }
    return versions;
}

std::vector<Format> formats_of(SiteKind site) {
    if (site == SiteKind::discourse) return discourse_formats();
    if (site == SiteKind::github) return github_formats();
    if (site == SiteKind::notes)
        return {{"note", [](const Version& version) -> Files {
                     return {{"1.md", filled("# $TITLE\n\n$QUESTION", version)}};
                 }}};
    return {{"dump", [](const Version& version) { return dump_without(version, ""); }},
            {"dump without comments", [](const Version& version) { return dump_without(version, "Comments.xml"); }},
            {"dump without users", [](const Version& version) { return dump_without(version, "Users.xml"); }}};
}

}  // namespace priorfix::history
