#include "indexer/adding/add_files.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "common/text/strings.hpp"
#include "indexer/adding/forum_router.hpp"

namespace priorfix {
namespace {

/// What a source held besides its threads.
struct SourceRest {
    std::string path;
    std::optional<ForumId> forum;  ///< None if it had no threads.
    std::vector<Category> categories;
};

class Adder final : public SourceListener {
public:
    Adder(const FileSource& source, const ForumChoice& choice, IndexWriter& writer, Report& report)
        : writer_(writer),
          report_(report),
          router_(writer.catalog(), choice, forum_name_from_path(source.path),
                  [this](ForumId forum, Copy copy) { store(forum, std::move(copy)); }) {}

    void on_copy(Copy copy) override { router_.take(std::move(copy)); }
    void on_categories(const std::vector<Category>& categories) override {
        categories_.insert(categories_.end(), categories.begin(), categories.end());
    }
    void on_skipped(const std::string& message) override { report_.skip(message); }
    void on_failure(const std::string& message) override { report_.fail(message); }
    void on_file_end() override { router_.end_file(); }
    void on_bytes_read(std::uint64_t count) override { report_.progress.advance(count); }

    SourceRest finish(const std::string& path) {
        router_.end_source();
        return {path, router_.source_forum(), std::move(categories_)};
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
    std::vector<Category> categories_;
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

/// A list of categories does not say whose they are, so they go with the threads beside them.
void name_categories(const SourceRest& source, const std::set<ForumId>& forums_of_run, const ForumChoice& choice,
                     Catalog& catalog, Report& report) {
    auto forum = source.forum;
    if (!forum && choice.is_given()) forum = settle_forum(catalog, choice, "", "");
    if (!forum && forums_of_run.size() == 1) forum = *forums_of_run.begin();
    if (!forum && catalog.forums.size() == 1) forum = catalog.forums.front().id;
    if (!forum) return report.fail(source.path + ": it lists categories but not whose; name the forum with --forum");
    for (const auto& category : source.categories) catalog.at(*forum).put_category(category);
    report.named_categories += source.categories.size();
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

void add_sources(const std::vector<FileSource>& sources, const ForumChoice& choice, IndexWriter& writer,
                 Report& report) {
    std::vector<SourceRest> with_categories;
    std::set<ForumId> forums;
    for (const auto& source : sources) {
        const auto failures_before = report.failures();
        Adder adder(source, choice, writer, report);
        for (const auto& file : source.files) read_source_file(file, adder);
        auto rest = adder.finish(source.path);
        if (rest.forum) forums.insert(*rest.forum);
        if (!rest.categories.empty()) {
            with_categories.push_back(std::move(rest));
        } else if (!rest.forum && report.failures() == failures_before) {
            report.fail(source.path +
                        ": no topics in it; save them from /t/ID.json, or fetch them with `priorfix-index sync URL`");
        }
    }
    for (const auto& source : with_categories) name_categories(source, forums, choice, writer.catalog(), report);
}

}  // namespace priorfix
