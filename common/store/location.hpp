#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

/// The file in an index folder that names its current generation. Xapian looks for this name.
constexpr const char* stub_name = "XAPIANDB";

constexpr const char* lock_name = "priorfix.lock";
/// Present until the first generation is published: whatever else the folder holds was never an index.
constexpr const char* first_run_name = "priorfix.first-run";
/// Present while a writer builds generations. It holds the highest number that was in use before them.
constexpr const char* building_name = "priorfix.building";
constexpr std::string_view generation_prefix = "generation-";

/// The N of "generation-N"; none for any other name.
[[nodiscard]] std::optional<std::int64_t> generation_number(std::string_view name);

/// Where one shard is.
struct Location {
    enum class Kind { folder, server, program };

    Kind kind = Kind::folder;
    std::string name;  ///< A path, HOST:PORT, or a command with its arguments.

    bool operator==(const Location&) const = default;
};

/// The shards that folders and stub files stand for, each once; see docs/shards.md. Throws Error for a faulty stub
/// file, and for a remote shard in a stub that was only found inside a folder.
[[nodiscard]] std::vector<Location> list_shards(const std::vector<std::string>& paths);

/// The database in an index folder or a replica; empty if there is no stub or it is a list of shards.
[[nodiscard]] std::string current_generation_name(const std::string& folder);

/// $PRIORFIX_DB, else $XDG_DATA_HOME/priorfix, else ~/.local/share/priorfix.
[[nodiscard]] std::string default_index_location();

}  // namespace priorfix
