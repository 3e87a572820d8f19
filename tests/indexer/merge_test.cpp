#include <algorithm>

#include "common/store/record.hpp"
#include "indexer/merging/merge.hpp"
#include "tests/support/catch.hpp"

using namespace priorfix;

namespace {

Post post_at(PostNumber number, Timestamp updated = 0) {
    const Timestamp created = number * 1000;
    return {.id = number + 10,
            .number = number,
            .created_at = created,
            .updated_at = std::max(created, updated),
            .cooked = updated == 0 ? "first" : "edited"};
}

Thread whole_topic(Timestamp read_at, std::vector<Post> posts, std::vector<PostNumber> accepted = {}) {
    Thread thread{.id = 1,
                  .title = "T",
                  .created_at = 1000,
                  .read_at = read_at,
                  .stream = std::vector<PostId>(),
                  .accepted = std::move(accepted)};
    for (auto& post : posts) {
        post.read_at = read_at;
        thread.stream->push_back(post.id);
    }
    thread.set_posts(std::move(posts));
    return thread;
}

Thread viewed(std::int64_t views, std::vector<Post> posts, std::vector<PostNumber> accepted = {}) {
    auto thread = whole_topic(1, std::move(posts), std::move(accepted));
    thread.views = views;
    return thread;
}

Thread some_posts(Timestamp read_at, std::vector<Post> posts) {
    Thread thread{.id = 1, .read_at = read_at, .posts_only = true};
    thread.set_posts(std::move(posts));
    return thread;
}

std::vector<PostNumber> numbers_in(const Thread& thread) {
    std::vector<PostNumber> numbers;
    for (const auto& post : thread.posts) numbers.push_back(post.number);
    return numbers;
}

using Numbers = std::vector<PostNumber>;

}  // namespace

TEST_CASE("the later edit wins, whichever is read last", "[merge]") {
    const auto edited = whole_topic(1, {post_at(1, 5000)});
    CHECK(merge_threads(edited, whole_topic(2, {post_at(1)}), Origin::saved).posts.at(0).cooked == "edited");
    CHECK(merge_threads(whole_topic(2, {post_at(1)}), edited, Origin::saved).posts.at(0).cooked == "edited");
}

TEST_CASE("any copy accepts, and only a whole one that is known to be newer un-accepts", "[merge]") {
    const auto solved =
        merge_threads(viewed(5, {post_at(1), post_at(2)}), viewed(5, {post_at(1), post_at(2)}, {2}), Origin::saved);
    CHECK(solved.accepted == Numbers{2});
    auto later = viewed(6, {post_at(1), post_at(2)});
    CHECK_FALSE(merge_threads(solved, later, Origin::saved).solved());
    CHECK_FALSE(merge_threads(later, solved, Origin::saved).solved());
    auto same_age = viewed(5, {post_at(1), post_at(2)});
    same_age.read_at = solved.read_at - 1;
    CHECK(merge_threads(solved, same_age, Origin::saved).solved());
    same_age.read_at = solved.read_at + 1;
    CHECK_FALSE(merge_threads(solved, same_age, Origin::saved).solved());
    SECTION("a scraper's copy") {
        later.views = 0;
    }
    SECTION("a file without marks") {
        later.omits.accepted = true;
    }
    SECTION("a file without a list of posts") {
        later.stream.reset();
    }
    SECTION("a list that is shorter than the topic") {
        later.posts_count = 3;
    }
    CHECK(merge_threads(solved, later, Origin::saved).accepted == Numbers{2});
}

TEST_CASE("an older copy undoes nothing", "[merge]") {
    const auto held = whole_topic(1, {post_at(1), post_at(2)}, {2});
    CHECK(fingerprint_of(merge_threads(held, whole_topic(2, {post_at(1)}), Origin::saved)) == fingerprint_of(held));
}

TEST_CASE("a post goes when a newer list lacks it, and no older copy or part brings it back", "[merge]") {
    const auto old_copy = viewed(5, {post_at(1), post_at(2), post_at(3)}, {2, 3});
    const PostNumber deleted = GENERATE(2, 3);
    const PostNumber kept = 5 - deleted;
    const auto merged = merge_threads(old_copy, viewed(6, {post_at(1), post_at(kept)}, {kept}), Origin::saved);
    CHECK(numbers_in(merged) == Numbers{1, kept});
    for (const auto& late : {old_copy, some_posts(9, {post_at(deleted)})})
        CHECK(fingerprint_of(merge_threads(merged, late, Origin::saved)) == fingerprint_of(merged));
}

TEST_CASE("a list does not speak for a post that came after it", "[merge]") {
    auto thread = merge_threads(viewed(5, {post_at(1), post_at(2)}), some_posts(2, {post_at(1, 9000)}), Origin::saved);
    thread = merge_threads(thread, some_posts(3, {post_at(3)}), Origin::saved);
    thread = merge_threads(thread, viewed(6, {post_at(1), post_at(2)}), Origin::saved);
    CHECK(numbers_in(thread) == Numbers{1, 2, 3});
    CHECK(thread.posts.front().cooked == "edited");
}

TEST_CASE("a whole copy that is not older undoes a removal, unless a sync came after its file", "[merge]") {
    const auto whole = whole_topic(1, {post_at(1), post_at(2), post_at(3)}, {2});
    auto damaged = whole_topic(2, {post_at(1), post_at(3)});
    SECTION("without a trace of the post") {}
    SECTION("with a note that it is hidden") {
        damaged.unshown = {
            {.id = 12, .number = 2, .kind = PostKind::withdrawn, .created_at = 2000, .updated_at = 2001}};
    }
    CHECK(fingerprint_of(merge_threads(damaged, whole, Origin::saved)) == fingerprint_of(whole));
    CHECK(numbers_in(merge_threads(damaged, whole, Origin::saved_before_sync)) == Numbers{1, 3});
}

TEST_CASE("a post that its forum hid stays hidden", "[merge]") {
    const auto hidden = whole_topic(
        1, {post_at(1), {.id = 12, .number = 2, .kind = PostKind::withdrawn, .created_at = 2000, .updated_at = 7000}});
    const auto shown = whole_topic(2, {post_at(1), post_at(2)});
    CHECK(numbers_in(merge_threads(hidden, shown, Origin::saved)) == Numbers{1});
    CHECK(numbers_in(merge_threads(shown, hidden, Origin::saved)) == Numbers{1});
}

TEST_CASE("a live copy does not undo a later edit", "[merge]") {
    auto edited = whole_topic(1, {post_at(1), post_at(2)});
    edited.posts.front().updated_at += 5;
    edited.posts.front().cooked = "edited";
    const auto merged = merge_threads(edited, whole_topic(2, {post_at(1)}), Origin::live);
    CHECK(merged.posts.front().cooked == "edited");
    CHECK(numbers_in(merged) == Numbers{1, 2});
}

TEST_CASE("the live forum deletes and restores posts without an edit", "[merge]") {
    const auto without_last =
        merge_threads(whole_topic(1, {post_at(1), post_at(2)}), whole_topic(2, {post_at(1)}), Origin::live);
    CHECK(numbers_in(without_last) == Numbers{1});
    CHECK(numbers_in(merge_threads(without_last, whole_topic(3, {post_at(1), post_at(2)}), Origin::live)) ==
          Numbers{1, 2});
}

TEST_CASE("a few posts add to a thread and wipe out nothing, in either order", "[merge]") {
    const auto a =
        merge_threads(whole_topic(1, {post_at(1), post_at(2)}, {2}), some_posts(2, {post_at(3)}), Origin::saved);
    const auto b =
        merge_threads(some_posts(1, {post_at(3)}), whole_topic(2, {post_at(1), post_at(2)}, {2}), Origin::saved);
    for (const auto& merged : {a, b}) {
        CHECK(numbers_in(merged) == Numbers{1, 2, 3});
        CHECK(merged.title == "T");
        CHECK(merged.accepted == Numbers{2});
    }
}

TEST_CASE("a record gives its thread back whole, and damage is noticed", "[store]") {
    auto thread = whole_topic(1'700'000'000'123, {post_at(1), post_at(2, 9000)}, {2});
    thread.tags = {"gpu"};
    thread.views = 7;
    thread.closed = true;
    thread.posts[1].likes = 3;
    thread.posts[1].reply_to = 1;
    thread.posts[1].links = {{"/t/x/2", "X", true, true, 4}};
    auto data = pack_record(300, thread);
    CHECK(unpack_record(data).forum == 300);
    CHECK(unpack_record(data).thread == thread);
    data[data.size() / 2] ^= 1;
    CHECK_THROWS(unpack_record(data));
}
