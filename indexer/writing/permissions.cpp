#include "indexer/writing/permissions.hpp"

#include <sys/stat.h>

#include "common/error.hpp"
#include "common/store/location.hpp"

namespace priorfix {
namespace {

namespace fs = std::filesystem;

struct stat status_of(const fs::path& path) {
    struct stat about {};
    return stat(path.c_str(), &about) == 0 ? about : decltype(about){};
}

}  // namespace

Readers readers_of(const fs::path& file, const fs::path& index) {
    std::error_code gone;
    auto path = fs::canonical(file, gone);
    if (gone || !fs::is_regular_file(path, gone)) return {};
    const auto index_group = status_of(index).st_gid;
    auto readers = Readers::everybody();
    for (bool is_folder = false; path.has_relative_path(); path = path.parent_path(), is_folder = true) {
        const auto about = status_of(path);
        const bool others = (about.st_mode & (is_folder ? S_IXOTH : S_IROTH)) != 0;
        const bool group = (about.st_mode & (is_folder ? S_IXGRP : S_IRGRP)) != 0;
        readers = readers & Readers{group && (others || about.st_gid == index_group), group && others};
    }
    return readers;
}

void restrict_index(const fs::path& index, Readers readers) {
    const auto taken = (readers.group ? fs::perms::none : fs::perms::group_all) |
                       (readers.others ? fs::perms::none : fs::perms::others_all);
    if ((fs::status(index).permissions() & taken) == fs::perms::none) return;
    std::error_code failure;
    fs::permissions(index, taken, fs::perm_options::remove, failure);
    if (failure) {
        throw Error(Fault::system,
                    "other users could read a private source in " + index.string() +
                        ", and only its owner can change that; add it to an index of your own with --db");
    }
    // The folder's mode is what protects them, but a copy of a file keeps the file's.
    for (fs::recursive_directory_iterator entry(index, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code not_ours;
        if (!entry->is_symlink(not_ours)) fs::permissions(entry->path(), taken, fs::perm_options::remove, not_ours);
    }
    keep_permissions_of(index);
}

void keep_permissions_of(const fs::path& index) {
    auto mode = status_of(index).st_mode;
    if (const auto name = current_generation_name(index.string()); !name.empty()) {
        const auto table = status_of(index / name / "iamglass").st_mode;
        // Who may read a file may enter a folder.
        if (table != 0) mode &= table | (table & (S_IRGRP | S_IROTH)) >> 2U;
    } else {
        mode &= ~umask(S_IRWXG | S_IRWXO);
    }
    umask(~mode & (S_IRWXG | S_IRWXO));
}

}  // namespace priorfix
