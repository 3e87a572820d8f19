#include "common/store/open_shard.hpp"

#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <filesystem>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

unsigned shard_patience_milliseconds() {
    constexpr double usual_seconds = 5;
    constexpr double most_seconds = 3600;
    const auto chosen = environment("PRIORFIX_SHARD_TIMEOUT");
    const auto seconds = chosen.empty() ? usual_seconds : parse_decimal(trim(chosen)).value_or(0);
    if (seconds <= 0 || seconds > most_seconds)
        throw Error(Fault::usage, "PRIORFIX_SHARD_TIMEOUT takes up to 3600 seconds, not \"" + chosen + '"');
    return static_cast<unsigned>(std::ceil(seconds * 1000));
}

Xapian::Database connect_to(const Location& location) {
    const auto patience = shard_patience_milliseconds();
    const auto& name = location.name;
    if (location.kind == Location::Kind::program) {
        return Xapian::Remote::open(std::string(before(name, " ")), std::string(after(name, " ")), patience);
    }
    auto host = name.substr(0, name.rfind(':'));
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    return Xapian::Remote::open(host, static_cast<unsigned>(parse_integer(after_last_of(name, ":")).value_or(0)),
                                patience, patience);
}

}  // namespace

void throw_unreachable(const std::string& shard, const Xapian::Error& error) {
    std::string reason = error.get_error_string() != nullptr ? error.get_error_string() : error.get_msg();
    if (std::string_view(error.get_type()) == "NetworkTimeoutError")
        reason = "no reply in time; PRIORFIX_SHARD_TIMEOUT sets the seconds";
    if (contains(reason, "EOF")) reason = "it closed the connection";
    throw Error(Fault::shard_unreachable,
                "cannot use the shard " + shard + " (" + reason + "); start it, or take it out of the stub file");
}

Shard open_shard(const std::string& folder) {
    if (access((folder + '/' + stub_name).c_str(), R_OK) != 0) {
        if (errno == EACCES) throw Error(Fault::system, "cannot read the index at " + folder + ": permission denied");
        throw Error(Fault::index_missing,
                    "there is no index at " + folder +
                        "; make one with `priorfix-index add PATH` or `sync URL`, or name another with --db");
    }
    // A writer may publish another generation and delete this one while it is being opened. Xapian takes a missing
    // table for an empty one, so only the stub tells.
    constexpr int max_attempts = 5;
    for (int attempt = 1;;) {
        const auto generation = current_generation_name(folder);
        try {
            Xapian::Database db((std::filesystem::path(folder) / generation).string(), Xapian::DB_BACKEND_GLASS);
            if (generation == current_generation_name(folder)) return {std::move(db), folder};
        } catch (const Xapian::DatabaseModifiedError&) {
            throw;
        } catch (const Xapian::DatabaseError& error) {
            if (generation != current_generation_name(folder) || ++attempt <= max_attempts) continue;
            throw Error(Fault::index_damaged, "cannot open the index at " + folder + " (" + error.get_msg() +
                                                  "); restore it from a backup, or index again into a new folder");
        }
    }
}

Shard open_shard(const Location& location) {
    if (location.kind == Location::Kind::folder) return open_shard(location.name);
    try {
        Shard shard(connect_to(location), location.name);
        shard.remote.emplace();
        return shard;
    } catch (const Xapian::DatabaseModifiedError&) {
        throw;
    } catch (const Xapian::Error& error) {
        throw_unreachable(location.name, error);
    }
}

}  // namespace priorfix
