#include "indexer/writing/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <optional>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/store/location.hpp"
#include "common/store/open_shard.hpp"
#include "common/store/shard.hpp"
#include "common/text/strings.hpp"
#include "indexer/writing/durable_file.hpp"

namespace priorfix {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = "priorfix.lock";
constexpr std::string_view generation_prefix = "generation-";

std::optional<std::int64_t> generation_number(std::string_view name) {
    return consume(name, generation_prefix) ? parse_integer(name) : std::nullopt;
}

/// The generation that a stub of ours names; empty for any other file.
std::string generation_in_stub(const fs::path& folder) {
    auto name = current_generation_name(folder.string());
    return generation_number(name) ? name : "";
}

}  // namespace

IndexFolder::IndexFolder(const std::string& path, IfMissing if_missing) : path_(path) {
    check_ownership(if_missing);
    std::error_code failure;
    fs::create_directories(path_, failure);
    lock_ = open((path_ / lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_ < 0) {
        throw Error(Fault::system, "cannot write to " + path + ": " +
                                       (failure ? failure.message() : cli::system_reason()) +
                                       "; choose another folder with --db");
    }
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0) {
        close(lock_);
        throw Error(Fault::index_busy, "another priorfix-index is writing " + path +
                                           ", so this run changes nothing; try again when it has finished");
    }
    if (const auto name = generation_in_stub(path_); !name.empty()) {
        current_ = path_ / name;
        last_number_ = generation_number(name).value_or(0);
    }
    remove_other_generations();
}

IndexFolder::~IndexFolder() {
    remove_other_generations();
    close(lock_);
}

void IndexFolder::check_ownership(IfMissing if_missing) const {
    std::error_code failure;
    if (fs::is_regular_file(path_, failure) ||
        (access((path_ / stub_name).c_str(), R_OK) == 0 && generation_in_stub(path_).empty() &&
         fs::file_size(path_ / stub_name) > 0)) {
        throw Error(
            Fault::usage,
            path() +
                " is no index's own folder; a stub file or a replica can only be read, so give --db the folder of one shard");
    }
    if (if_missing == IfMissing::fail || fs::exists(path_ / stub_name, failure)) {
        static_cast<void>(open_shard(path()));  // Refuses what is missing, foreign or newer before anything is touched.
        return;
    }
    if (!fs::exists(path_, failure) || (fs::is_directory(path_) && fs::is_empty(path_))) return;
    if (fs::exists(path_ / lock_name, failure)) {
        // Only a first run that was killed leaves no stub, and it got no further than an empty first generation.
        for (const auto& entry : fs::directory_iterator(path_)) {
            if (generation_number(entry.path().filename().string()).value_or(0) < 2) continue;
            throw Error(Fault::index_damaged, path() + " has lost its " + stub_name + " file; write \"auto " +
                                                  entry.path().filename().string() + "\" into it");
        }
        return;
    }
    throw Error(Fault::usage,
                path() + " holds other files and no priorfix index; choose an empty or new folder with --db");
}

fs::path IndexFolder::new_generation() {
    return path_ / (std::string(generation_prefix) + std::to_string(++last_number_));
}

void IndexFolder::publish(const fs::path& generation) {
    for (const auto& file : fs::directory_iterator(generation)) sync_to_disk(file.path());
    sync_to_disk(generation);
    replace_file(path_ / stub_name, "auto " + generation.filename().string() + '\n');
    current_ = generation;
    remove_other_generations();
}

void IndexFolder::remove_other_generations() const noexcept {
    // The stub decides, since publishing can fail after it was replaced.
    const auto current = generation_in_stub(path_);
    std::error_code failure;
    if (current.empty() && (fs::exists(path_ / stub_name, failure) || failure)) return;
    // A search that has one open keeps reading it; the space comes back when that search ends.
    for (fs::directory_iterator entry(path_, failure), end; !failure && entry != end; entry.increment(failure)) {
        std::error_code left_for_next_time;
        const auto name = entry->path().filename();
        if (generation_number(name.string()) && name != current) fs::remove_all(entry->path(), left_for_next_time);
    }
}

}  // namespace priorfix
