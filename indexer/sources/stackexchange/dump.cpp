#include "indexer/sources/stackexchange/dump.hpp"

#include <algorithm>
#include <tuple>

#include <span>
#include "common/error.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"
#include "common/thread/numbering.hpp"
#include "indexer/sources/markup.hpp"

namespace priorfix::stackexchange {
namespace {

constexpr std::int64_t question_type = 1;
constexpr std::int64_t answer_type = 2;
constexpr std::int64_t duplicate_link_type = 3;
constexpr std::size_t sampled_links = 500;

const Pattern question_link{"/questions/", R"(https?://([a-z\d.-]+)/questions/(\d{1,12})/([a-z\d]+))"};

std::span<const Entry> under(const Entries& entries, std::int64_t key) {
    return {std::ranges::lower_bound(entries, key, {}, &Entry::key),
            std::ranges::upper_bound(entries, key, {}, &Entry::key)};
}

Timestamp time_in(Row row, const char* attribute) {
    const auto text = row.text(attribute);
    const auto time = text.empty() ? 0 : parse_timestamp(text);
    if (!time) throw Error(Fault::bad_input, "cannot read the date \"" + abbreviate(text, 40) + "\" in " + attribute);
    return *time;
}

/// Older dumps name none, and it follows from the date.
std::string license_of(Row row, Timestamp created_at) {
    if (auto named = row.text("ContentLicense"); !named.empty()) return named;
    if (created_at < parse_timestamp("2011-04-08")) return "CC BY-SA 2.5";
    return created_at < parse_timestamp("2018-05-02") ? "CC BY-SA 3.0" : "CC BY-SA 4.0";
}

/// Only the table's own name and the folder or archive that holds it count. A folder further up may hold many sites.
std::string site_in_path(const std::string& path) {
    static const Pattern site{
        "",
        R"((?:^|/)((?:[a-z\d-]+\.)+stackexchange\.com|(?:[a-z\d-]+\.)*(?:stackoverflow|askubuntu|superuser|serverfault|stackapps|mathoverflow)\.(?:com|net))\b[^/]*(?:/[^/]*)?$)"};
    return std::string(site.find(lowered(path))[1]);
}

/// "<a><b>" or "|a|b|".
std::vector<std::string> tags_in(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c == '<' || c == '>'; }, '|');
    std::vector<std::string> tags;
    for (const auto tag : split(text, '|')) {
        if (!tag.empty()) tags.emplace_back(tag);
    }
    return tags;
}

}  // namespace

void Dump::add_post(Row row) {
    const auto id = row.number("Id");
    const auto type = row.number("PostTypeId");
    // One release holds two made-up posts, to tell who copies it.
    if (id == 1'000'000'001 || id == 1'000'000'010 || id < 0) return;
    if (type == question_type) questions_.push_back({id, id, store_.add(row.tag())});
    if (type == answer_type) answers_.push_back({row.number("ParentId"), id, store_.add(row.tag())});
    if (question_links_.size() == sampled_links) return;
    if (const auto link = question_link.find(row.tag())) question_links_.emplace_back(link[0]);
}

void Dump::add_comment(Row row) {
    comments_.push_back({row.number("PostId"), row.number("Id"), store_.add(row.tag())});
}

void Dump::add_link(Row row) {
    if (row.number("LinkTypeId") != duplicate_link_type) return;
    const auto original = row.number("RelatedPostId");
    auto& known = originals_.try_emplace(row.number("PostId"), original).first->second;
    known = std::min(known, original);
}

void Dump::add_user(Row row) {
    users_.push_back({row.number("Id"), row.number("Id"), store_.add(row.text("DisplayName"))});
}

void Dump::finish_adding() {
    store_.finish_adding();
    for (auto* entries : {&questions_, &answers_, &comments_, &users_}) {
        const auto identity = [](const Entry& entry) { return std::tie(entry.key, entry.id); };
        std::ranges::sort(*entries, {}, identity);
        const auto is_repeat = [&](const Entry& a, const Entry& b) { return identity(a) == identity(b); };
        entries->erase(std::unique(entries->begin(), entries->end(), is_repeat), entries->end());
    }
    host_ = find_host();
}

/// No row names the site. The archive's name does, and so do links whose slug fits the question with their id.
std::string Dump::find_host() const {
    if (auto named = site_in_path(path_); !named.empty()) return named;
    std::map<std::string, std::size_t> votes;
    for (const auto& link : question_links_) {
        const auto parts = question_link.find(link);
        for (const auto& entry : under(questions_, parse_integer(parts[2]).value_or(0))) {
            const auto title = lowered(Row(store_.read(entry.row)).text("Title"));
            if (WordScanner(title).next() == parts[3]) ++votes[std::string(parts[1])];
        }
    }
    const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return best == votes.end() ? "" : best->first;
}

Post Dump::read_post(Row row, const char* user_id, const char* user_name) const {
    Post post{.id = row.number("Id"),
              .username = row.text(user_name),
              .user_id = row.number(user_id),
              .created_at = time_in(row, "CreationDate"),
              .likes = std::max<std::int64_t>(row.number("Score"), 0)};
    post.updated_at = std::max(post.created_at, time_in(row, "LastEditDate"));
    post.license = license_of(row, post.created_at);
    for (const auto& user : under(users_, post.user_id)) post.username = store_.read(user.row);
    if (post.username.empty() && post.user_id != 0) post.username = "user" + std::to_string(post.user_id);
    return post;
}

void Dump::add_with_comments(Row row, Thread& thread, std::vector<Post>& posts) const {
    const auto append = [&](Post post) {
        post.number = static_cast<PostNumber>(posts.size() + 1);
        post.read_at = thread.read_at;
        posts.push_back(std::move(post));
    };
    if (const auto deleted_at = time_in(row, "DeletionDate"); deleted_at != 0)
        return append({.id = row.number("Id"),
                       .kind = PostKind::withdrawn,
                       .created_at = time_in(row, "CreationDate"),
                       .updated_at = deleted_at});
    auto post = read_post(row, "OwnerUserId", "OwnerDisplayName");
    post.cooked = checked_post_html(row.text("Body"));
    append(std::move(post));
    const auto number = posts.back().number;
    for (const auto& entry : under(comments_, row.number("Id"))) {
        const auto tag = store_.read(entry.row);
        auto comment = read_post(Row(tag), "UserId", "UserDisplayName");
        comment.id = stackexchange_comment_ids + comment.id % stackexchange_comment_ids;
        comment.reply_to = number;
        comment.cooked = render_markdown(Row(tag).text("Text"));
        append(std::move(comment));
    }
}

/// Without the table of comments, it is not known which of those that the index holds were deleted. The counts show a
/// table that somebody has shortened.
bool Dump::has_all_posts_of(const Entry& question) const {
    const auto counts_more = [&](const Entry& post, const char* attribute, const Entries& rows) {
        return Row(store_.read(post.row)).number(attribute) > std::ssize(under(rows, post.id));
    };
    const auto lacks_comments = [&](const Entry& post) { return counts_more(post, "CommentCount", comments_); };
    return is_sound && !comments_.empty() && !counts_more(question, "AnswerCount", answers_) &&
           !lacks_comments(question) && std::ranges::none_of(under(answers_, question.id), lacks_comments);
}

Copy Dump::thread_of(const Entry& question) const {
    const auto tag = store_.read(question.row);
    const Row row(tag);
    Copy copy{.thread = {.id = question.id,
                         .title = row.text("Title"),
                         .tags = tags_in(row.text("Tags")),
                         .created_at = time_in(row, "CreationDate"),
                         .read_at = now(),
                         .views = row.number("ViewCount"),
                         .closed = !row.raw("ClosedDate").empty(),
                         .site = SiteKind::stackexchange},
              .forum_url = host_.empty() ? "" : "https://" + host_,
              .forum_name = host_,
              .file = path_};
    if (const auto deleted_at = time_in(row, "DeletionDate"); deleted_at != 0) {
        copy.withdrawal = {deleted_at, copy.thread.views};
        return copy;
    }
    auto& thread = copy.thread;
    thread.posts_only = thread.title.empty();
    std::vector<Post> posts;
    add_with_comments(row, thread, posts);
    for (const auto& answer : under(answers_, question.id)) {
        if (answer.id == question.id) continue;
        if (answer.id == row.number("AcceptedAnswerId"))
            thread.accepted.push_back(static_cast<PostNumber>(posts.size() + 1));
        add_with_comments(Row(store_.read(answer.row)), thread, posts);
    }
    if (has_all_posts_of(question)) {
        thread.stream.emplace();
        for (const auto& post : posts) thread.stream->push_back(post.id);
    }
    thread.set_posts(std::move(posts));
    if (const auto original = originals_.find(question.id); original != originals_.end())
        thread.mark_duplicate_of("/questions/" + std::to_string(original->second));
    number_by_date({&thread});
    return copy;
}

std::size_t Dump::count_orphans() const {
    std::size_t placed = 0;
    for (const auto& question : questions_) {
        placed += under(comments_, question.id).size();
        for (const auto& answer : under(answers_, question.id)) placed += 1 + under(comments_, answer.id).size();
    }
    return answers_.size() + comments_.size() - std::min(placed, answers_.size() + comments_.size());
}

}  // namespace priorfix::stackexchange
