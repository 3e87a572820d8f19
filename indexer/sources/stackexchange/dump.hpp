#pragma once

#include <map>
#include <string>
#include <vector>

#include "indexer/input/scratch_store.hpp"
#include "indexer/sources/copy.hpp"
#include "indexer/sources/stackexchange/rows.hpp"

namespace priorfix::stackexchange {

/// Where a row is kept, under the id that it is looked up by.
struct Entry {
    std::int64_t key = 0;
    std::int64_t id = 0;
    StoredBytes row;
};

using Entries = std::vector<Entry>;

/// The tables of one site. Rows come in any order, so threads are only put together at the end.
class Dump {
public:
    /// `path` is that of one of its files, which may name the site.
    explicit Dump(std::string path) : path_(std::move(path)) {}

    void add_post(Row row);
    void add_comment(Row row);
    void add_link(Row row);
    void add_user(Row row);
    void finish_adding();

    // These are thread-safe. REQUIRES: `finish_adding` was called.
    [[nodiscard]] const Entries& questions() const { return questions_; }
    /// Throws Error for a faulty row.
    [[nodiscard]] Copy thread_of(const Entry& question) const;
    /// The answers and comments whose question is not in the dump.
    [[nodiscard]] std::size_t count_orphans() const;
    [[nodiscard]] const std::string& path() const { return path_; }

    /// Every table was read without a fault. Otherwise any thread may lack posts.
    bool is_sound = true;

private:
    [[nodiscard]] Post read_post(Row row, const char* user_id, const char* user_name) const;
    void add_with_comments(Row row, Thread& thread, std::vector<Post>& posts) const;
    [[nodiscard]] bool has_all_posts_of(const Entry& question) const;
    [[nodiscard]] std::string find_host() const;

    std::string path_;
    std::string host_;
    ScratchStore store_;
    Entries questions_;
    Entries answers_;   ///< By question.
    Entries comments_;  ///< By post.
    Entries users_;
    std::map<TopicId, TopicId> originals_;
    std::vector<std::string> question_links_;
};

}  // namespace priorfix::stackexchange
