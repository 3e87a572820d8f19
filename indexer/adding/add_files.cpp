#include "indexer/adding/add_files.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "common/text/strings.hpp"
#include "indexer/adding/forum_guard.hpp"
#include "indexer/adding/forum_router.hpp"
#include "indexer/adding/post_gatherer.hpp"
#include "indexer/input/ordered_work.hpp"
#include "indexer/sources/sources.hpp"
#include "indexer/writing/topic_identity.hpp"

namespace priorfix {
namespace {

void backdate(Thread& thread, Timestamp latest) {
    thread.read_at = std::min(thread.read_at, latest);
    for (auto* posts : {&thread.posts, &thread.unshown}) {
        for (auto& post : *posts) post.read_at = std::min(post.read_at, latest);
    }
}

class Adder final : public SourceListener {
public:
    Adder(const FileSource& source, IndexWriter& writer, Report& report)
        : writer_(writer),
          report_(report),
          source_(source),
          guard_(
              writer, [this](ForumId forum, Copy copy) { store(forum, std::move(copy)); },
              [this](ForumId forum, const std::string& seen) { refuse_source(forum, seen); }),
          router_(writer.catalog(), source.choice, forum_name_from_path(source.path), source.known_forum,
                  [this](ForumId forum, Copy copy) { admit(forum, std::move(copy)); }),
          gatherer_([this](ForumId forum, Thread thread) { write(forum, std::move(thread)); }) {
        OrderedWork work(writer.jobs());
        FileReaders readers({*this, work, source.is_notes ? source.path : ""});
        std::size_t failures_before = 0;
        for (const auto& file : source.files) {
            work.then([&] {
                changed_at_ = file.changed_at;
                failures_before = report.failures();
            });
            read_source_file(file, readers);
            work.then([&] {
                if (report.failures() == failures_before) outcome.stamps.insert(file.stamp);
            });
        }
        // A dump's threads are only put together after its last file.
        work.then([&] { failures_before = report.failures(); });
        readers.finish();
        work.finish();
        if (report.failures() > failures_before) outcome.stamps.clear();
        router_.end_source();
        outcome.may_be_another_forum = !guard_.end_source();
        gatherer_.release_all();
        // A thread is judged some time after its file was read, so it is not known which files to read again.
        if (has_clashed_) outcome.stamps.clear();
        if (is_refused_) {
            categories.clear();
            return;
        }
        if (source.is_refresh || !outcome.forums_with_threads.empty()) outcome.forum = router_.source_forum();
    }

    void on_copy(Copy copy) override {
        copy.saved_at = changed_at_;
        router_.take(std::move(copy));
    }
    void on_categories(const std::vector<Category>& listed) override {
        categories.insert(categories.end(), listed.begin(), listed.end());
    }
    void on_skipped(const std::string& message) override { report_.skip(message); }
    void on_failure(const std::string& message) override { report_.fail(outcome.error = message); }
    void on_file_end() override {
        router_.end_file();
        guard_.end_file();
    }
    void on_bytes_read(std::uint64_t count) override { report_.progress.advance(count); }

    SourceOutcome outcome;
    std::vector<Category> categories;

private:
    void admit(ForumId forum, Copy copy) {
        outcome.forums_with_threads.insert(forum);
        for (const auto& category : copy.categories) writer_.catalog().at(forum).put_category(category);
        // Only now, so that every shard settles its forums from the same threads.
        if (source_.share.holds(copy.thread.id)) guard_.take(forum, std::move(copy));
    }

    void store(ForumId forum, Copy copy) {
        const ThreadKey key{forum, copy.thread.id};
        // A sync knows when it read a topic, so a file from before that must not count as the later read.
        if (writer_.is_synced(forum) && copy.saved_at > 0) backdate(copy.thread, copy.saved_at);
        if (!copy.withheld) return gatherer_.take(forum, std::move(copy.thread));
        gatherer_.release(key);
        if (const auto held = writer_.held(key); held && compare_identity(*held, copy.thread) == Identity::other)
            return refuse_topic(key, describe_clash(*held, copy.thread));
        if (!writer_.remove(key)) report_.skip("topic " + std::to_string(key.topic) + ": private or deleted");
    }

    void write(ForumId forum, Thread thread) {
        const ThreadKey key{forum, thread.id};
        try {
            if (!writer_.add(forum, std::move(thread), Origin::saved))
                report_.skip("topic " + std::to_string(key.topic) + ": the forum has since deleted it");
        } catch (const TopicClash& clash) {
            refuse_topic(key, clash.what());
        }
    }

    void refuse_topic(ThreadKey key, const std::string& seen) {
        has_clashed_ = true;
        on_failure(
            source_name() + ": " + seen +
            ", which is kept; if the copy is from another forum, add it under another --forum, or else run `priorfix-index remove " +
            writer_.catalog().at(key.forum).name + ':' + std::to_string(key.topic) + "` first");
    }

    void refuse_source(ForumId forum, const std::string& seen) {
        has_clashed_ = is_refused_ = true;
        on_failure(source_name() + ": these are not the threads of \"" + writer_.catalog().at(forum).name +
                   "\": " + seen + ". They were left out; add them under another name with --forum");
    }

    [[nodiscard]] std::string source_name() const { return source_.path == "-" ? "standard input" : source_.path; }

    IndexWriter& writer_;
    Report& report_;
    const FileSource& source_;
    ForumGuard guard_;
    ForumRouter router_;
    PostGatherer gatherer_;
    Timestamp changed_at_ = 0;
    bool has_clashed_ = false;
    bool is_refused_ = false;
};

/// "topics/12.json" and "topics/345.json" give the same text; so do "page-1.json" and "page-2.json".
std::string series_of(const std::string& path) {
    if (auto dump = dump_of(path); !dump.empty()) return dump;
    const std::filesystem::path file(path);
    auto name = file.filename().string();
    const auto first_digit = name.find_first_of("0123456789");
    if (first_digit == npos ||
        (first_digit > 0 && is_letter(name[first_digit - 1]) && !starts_with_any(name, {"topic", "page", "post"})))
        return path;
    return (file.parent_path() / name.substr(0, first_digit)).string() + '*';
}

/// A list of categories does not say whose they are, so they go with the threads beside them.
std::optional<ForumId> forum_of_categories(const ForumChoice& choice, const std::set<ForumId>& forums_of_run,
                                           Catalog& catalog) {
    if (choice.is_given()) return settle_forum(catalog, choice, "", "");
    if (forums_of_run.size() == 1) return *forums_of_run.begin();
    return catalog.forums.size() == 1 ? std::optional(catalog.forums.front().id) : std::nullopt;
}

void remove_deleted_notes(const FileSource& source, ForumId forum, IndexWriter& writer) {
    const auto folder = whole_path(source.path) + '/';
    for (const auto& listed : writer.threads_of(forum)) {
        const ThreadKey key{forum, listed.id};
        const auto note = writer.has_seen(key) ? std::nullopt : writer.held(key);
        if (!note || !note->file.starts_with(folder)) continue;
        std::error_code failure;
        static_cast<void>(std::filesystem::file_size(note->file, failure));
        if (failure == std::errc::no_such_file_or_directory) writer.remove(key);
    }
}

std::uint64_t total_bytes(const std::vector<FileSource>& sources) {
    std::uint64_t bytes = 0;
    for (const auto& source : sources) {
        for (const auto& file : source.files) bytes += file.size;
    }
    return bytes;
}

}  // namespace

std::vector<FileSource> find_sources(const std::vector<std::string>& paths, const ForumChoice& choice, Report& report) {
    std::vector<FileSource> sources;
    std::map<std::string, std::size_t> by_series;
    for (const auto& path : paths) {
        try {
            auto files = list_files(path);
            const bool is_file = files.size() == 1 && !files.front().in_folder;
            const auto [series, is_new] = by_series.try_emplace(is_file ? series_of(path) : path, sources.size());
            if (is_new) {
                sources.push_back({path, std::move(files), {path}, choice});
            } else if (auto& source = sources[series->second]; is_file && source.path != path) {
                source.path = std::filesystem::absolute(path).parent_path().string();
                source.files.push_back(files.front());
                source.given_paths.push_back(path);
            }
        } catch (const Error& error) {
            report.fail(error.what());
        }
    }
    return sources;
}

std::vector<SourceOutcome> add_sources(const std::vector<FileSource>& sources, IndexWriter& writer, Report& report) {
    report.progress.start("Indexing", total_bytes(sources));
    std::vector<SourceOutcome> outcomes;
    std::map<std::size_t, std::vector<Category>> categories_by_source;
    std::set<ForumId> forums;
    for (const auto& source : sources) {
        Adder adder(source, writer, report);
        auto& outcome = outcomes.emplace_back(std::move(adder.outcome));
        if (outcome.forum && source.is_notes) remove_deleted_notes(source, *outcome.forum, writer);
        if (outcome.forum) forums.insert(*outcome.forum);
        if (!adder.categories.empty()) {
            categories_by_source[outcomes.size() - 1] = std::move(adder.categories);
        } else if (outcome.forums_with_threads.empty() && outcome.error.empty() && !source.is_refresh) {
            report.fail(
                outcome.error =
                    source.path +
                    (source.is_notes
                         ? ": no Markdown files in it"
                         : ": no topics in it; save them from /t/ID.json, or fetch them with `priorfix-index sync URL`"));
        }
    }
    for (const auto& [at, categories] : categories_by_source) {
        auto& forum = outcomes[at].forum;
        if (!forum) forum = forum_of_categories(sources[at].choice, forums, writer.catalog());
        if (!forum) {
            report.fail(sources[at].path + ": it lists categories but not whose; name the forum with --forum");
            continue;
        }
        for (const auto& category : categories) writer.catalog().at(*forum).put_category(category);
        report.named_categories += categories.size();
    }
    return outcomes;
}

}  // namespace priorfix
