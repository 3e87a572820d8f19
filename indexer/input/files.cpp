#include "indexer/input/files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/error.hpp"
#include "common/io/input_file.hpp"
#include "common/text/hash.hpp"

namespace priorfix {

namespace fs = std::filesystem;

namespace {

SourceFile describe_file(const std::string& path, bool in_folder) {
    struct stat about {};
    if (stat(path.c_str(), &about) != 0 || !S_ISREG(about.st_mode)) return {path, in_folder};
    const auto stamp = hash_text(whole_path(path) + ' ' + std::to_string(about.st_size) + ' ' +
                                 std::to_string(about.st_mtim.tv_sec) + '.' + std::to_string(about.st_mtim.tv_nsec));
    return {path, in_folder, static_cast<std::uint64_t>(about.st_size),
            about.st_mtim.tv_sec * 1000 + about.st_mtim.tv_nsec / 1'000'000, static_cast<std::int64_t>(stamp)};
}

}  // namespace

std::string whole_path(const std::string& path) {
    const auto whole = fs::absolute(path).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).string();
}

std::vector<SourceFile> list_files(const std::string& path, const PathFilter& takes) {
    std::error_code failure;
    if (path == "-") return {{path}};
    if (!fs::is_directory(path, failure)) {
        if (failure) InputFile(path).read();  // Throws, with the reason.
        return {describe_file(path, false)};
    }
    std::vector<SourceFile> files;
    std::set<fs::path> listed;  // Links can lead in a circle.
    for (std::vector<fs::path> folders{path}; !folders.empty();) {
        const auto folder = std::move(folders.back());
        folders.pop_back();
        if (!listed.insert(fs::weakly_canonical(folder, failure)).second) continue;
        for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
            if (entry->path().filename().string().starts_with('.') || (takes && !takes(entry->path()))) continue;
            std::error_code broken_link;
            if (entry->is_directory(broken_link)) {
                folders.push_back(entry->path());
            } else if (entry->is_regular_file(broken_link) || broken_link) {
                files.push_back(describe_file(entry->path().string(), true));
            }
        }
        if (failure && folder == path) {
            throw Error(Fault::bad_input, "cannot list " + path + ": " + failure.message() + "; check its permissions");
        }
        if (failure) files.push_back({folder.string(), true});
    }
    std::ranges::sort(files, {}, &SourceFile::path);
    return files;
}

}  // namespace priorfix
