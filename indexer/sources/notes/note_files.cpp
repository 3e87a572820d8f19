#include "indexer/sources/notes/note_files.hpp"

#include <algorithm>
#include <set>

#include "common/text/strings.hpp"
#include "indexer/sources/notes/git_ignore.hpp"

namespace priorfix {
namespace {

namespace fs = std::filesystem;

class NotesFolder {
public:
    explicit NotesFolder(const fs::path& folder) : root_(fs::weakly_canonical(fs::absolute(folder))), git_(root_) {}

    /// If not, it notes why.
    bool takes(const std::string& path, LeftOutPaths& left_out) const {
        const auto reason = reason_to_leave_out(whole_path(path));
        if (!reason.empty()) left_out[path] = reason;
        return reason.empty();
    }

private:
    /// Empty if it is taken.
    [[nodiscard]] std::string reason_to_leave_out(const fs::path& path) const {
        std::error_code broken_link;
        const auto place = fs::weakly_canonical(path.parent_path(), broken_link) / path.filename();
        const auto target = fs::weakly_canonical(place, broken_link);
        if (auto reason = reason_at(place); !reason.empty() || broken_link || target == place) return reason;
        if (target.lexically_relative(root_).begin()->string() == "..")
            return "it is a link that leaves the folder; to add what it leads to, name it alone";
        if (is_named_like_markdown(place.string()) && !is_named_like_markdown(target.string()))
            return "it is a link to a file that is not Markdown";
        return target == root_ ? "it is a link to the folder itself" : reason_at(target);
    }

    [[nodiscard]] std::string reason_at(const fs::path& place) const {
        std::error_code unknown;
        if (is_hidden_or_dependency(place.lexically_relative(root_).string()) ||
            fs::exists(place / "pyvenv.cfg", unknown))
            return "it is hidden, or a folder of dependencies";
        return git_.ignores(place) ? "git ignores it" : "";
    }

    fs::path root_;
    GitIgnore git_;
};

}  // namespace

bool is_named_like_markdown(std::string_view path) {
    auto name = lowered(path);
    if (ends_with_any(name, {".gz", ".bz2", ".xz", ".zst"})) name.resize(name.rfind('.'));
    return ends_with_any(name, {".md", ".markdown", ".mdx", ".mdown"});
}

bool is_hidden_or_dependency(std::string_view path) {
    return std::ranges::any_of(split(path, '/'), [](std::string_view name) {
        return (name.starts_with('.') && name != ".") ||
               is_one_of(name, {"node_modules", "bower_components", "vendor", "third_party", "third-party", "venv",
                                "site-packages", "dist-packages", "Pods", "__MACOSX"});
    });
}

std::vector<SourceFile> list_notes(const std::string& path, LeftOutPaths& left_out) {
    if (std::error_code unknown; !fs::is_directory(path, unknown)) return list_files(path);
    const NotesFolder folder(path);
    return list_files(path, [&](const fs::path& found) { return folder.takes(found.string(), left_out); });
}

LeftOutPaths left_out_of_globs(const std::vector<std::string>& paths) {
    std::map<fs::path, std::set<std::string>> by_folder;
    for (const auto& path : paths) by_folder[fs::path(whole_path(path)).parent_path()].insert(path);
    LeftOutPaths left_out;
    for (const auto& [parent, named] : by_folder) {
        if (std::error_code unknown; named.size() == 1 || !fs::is_directory(parent, unknown)) continue;
        const NotesFolder folder(parent);
        for (const auto& path : named) folder.takes(path, left_out);
    }
    return left_out;
}

}  // namespace priorfix
