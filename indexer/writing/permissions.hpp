#pragma once

#include <filesystem>

/// An index holds the text of its sources, so it must not be open to more people than a private one of them is.
namespace priorfix {

/// Who besides its owner can read a file. By default nobody.
struct Readers {
    bool group = false;  ///< That of the index.
    bool others = false;

    [[nodiscard]] static Readers everybody() { return {true, true}; }
    [[nodiscard]] Readers operator&(Readers rest) const { return {group && rest.group, others && rest.others}; }
};

/// Goes by the modes of the file and of every folder above it. Nobody, for a pipe or a file that is gone.
[[nodiscard]] Readers readers_of(const std::filesystem::path& file, const std::filesystem::path& index);

/// Takes the rights to an index, and to all that is in it, from all but its owner and `readers`. Throws Error.
void restrict_index(const std::filesystem::path& index, Readers readers);

/// Sets this process's umask, so that the files it writes into an index are for the same people as those there.
void keep_permissions_of(const std::filesystem::path& index);

}  // namespace priorfix
