#include "indexer/adding/add_files.hpp"

#include <filesystem>
#include <map>

#include "common/text/strings.hpp"
#include "indexer/adding/forum_router.hpp"

namespace priorfix {
namespace {

class Adder final : public SourceListener {
public:
    Adder(const FileSource& source, const ForumChoice& choice, IndexWriter& writer, Report& report)
        : writer_(writer),
          report_(report),
          router_(writer.catalog(), choice, forum_name_from_path(source.path),
                  [this](ForumId forum, Copy copy) { store(forum, std::move(copy)); }) {}

    void on_copy(Copy copy) override {
        ++copies_;
        router_.take(std::move(copy));
    }
    void on_skipped(const std::string& message) override { report_.skip(message); }
    void on_failure(const std::string& message) override { report_.fail(message); }
    void on_file_end() override { router_.end_file(); }
    void on_bytes_read(std::uint64_t count) override { report_.progress.advance(count); }

    /// Returns how many threads, or parts of threads, it was given.
    std::size_t finish() {
        router_.end_source();
        return copies_;
    }

private:
    void store(ForumId forum, Copy copy) {
        if (!copy.withheld) return writer_.add(forum, std::move(copy.thread), Origin::saved);
        if (!writer_.remove({forum, copy.thread.id}))
            report_.skip("topic " + std::to_string(copy.thread.id) + ": private or deleted");
    }

    IndexWriter& writer_;
    Report& report_;
    ForumRouter router_;
    std::size_t copies_ = 0;
};

/// "topics/12.json" and "topics/345.json" give the same text; so do "page-1.json" and "page-2.json".
std::string series_of(const std::string& path) {
    const std::filesystem::path file(path);
    auto name = file.filename().string();
    const auto first_digit = name.find_first_of("0123456789");
    if (first_digit == npos ||
        (first_digit > 0 && is_letter(name[first_digit - 1]) && !starts_with_any(name, {"topic", "page", "post"})))
        return path;
    return (file.parent_path() / name.substr(0, first_digit)).string() + '*';
}

}  // namespace

std::vector<FileSource> find_sources(const std::vector<std::string>& paths, Report& report) {
    std::vector<FileSource> sources;
    std::map<std::string, std::size_t> by_series;
    for (const auto& path : paths) {
        try {
            auto files = list_files(path);
            const bool is_file = files.size() == 1 && !files.front().in_folder;
            const auto [series, is_new] = by_series.try_emplace(is_file ? series_of(path) : path, sources.size());
            if (is_new) {
                sources.push_back({path, std::move(files)});
            } else if (auto& source = sources[series->second]; is_file && source.path != path) {
                source.path = std::filesystem::absolute(path).parent_path().string();
                source.files.push_back(files.front());
            }
        } catch (const Error& error) {
            report.fail(error.what());
        }
    }
    return sources;
}

void add_source(const FileSource& source, const ForumChoice& choice, IndexWriter& writer, Report& report) {
    const auto failures_before = report.failures();
    Adder adder(source, choice, writer, report);
    for (const auto& file : source.files) read_source_file(file, adder);
    if (adder.finish() == 0 && report.failures() == failures_before) {
        report.fail(source.path +
                    ": no topics in it; save them from /t/ID.json, or fetch them with `priorfix-index sync URL`");
    }
}

}  // namespace priorfix
