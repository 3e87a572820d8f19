#include "common/store/location.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "common/error.hpp"
#include "common/io/environment.hpp"
#include "common/io/input_file.hpp"
#include "common/store/folder_faults.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_stub_bytes = 65'536;
constexpr int max_stub_depth = 4;

bool is_host_and_port(std::string_view text) {
    constexpr std::int64_t highest_port = 65535;
    const auto port = parse_integer(after_last_of(text, ":")).value_or(0);
    return contains(text, ':') && !contains_any(text, {" ", "/"}) && port > 0 && port <= highest_port;
}

std::string read_stub(const fs::path& file) {
    InputFile input(file.string());
    Utf8Decoder decoder;
    std::string text;
    for (auto chunk = input.read(); !chunk.empty(); chunk = input.read()) {
        text += decoder.decode(chunk);
        if (text.size() > max_stub_bytes)
            throw Error(
                Fault::usage,
                file.string() + " is too large for a stub file; --db takes an index's folder or a list of shards");
    }
    return text;
}

/// Xapian would read the file too, but into one database that shows only its first shard's metadata.
std::vector<Location> shards_in_stub(const fs::path& file) {
    std::vector<Location> listed;
    const auto text = read_stub(file);
    std::size_t number = 0;
    for (auto line : split(text, '\n')) {
        ++number;
        line = trim(line);
        if (line.empty() || line.starts_with('#')) continue;
        const auto type = lowered(line.substr(0, line.find_first_of(" \t")));
        auto place = trim(line.substr(type.size()));
        if (is_one_of(type, {"auto", "glass"}) && !place.empty()) {
            listed.push_back({Location::Kind::folder, (file.parent_path() / place).string()});
        } else if (type == "remote" && place.size() > 1 && consume(place, ":")) {
            listed.push_back({Location::Kind::program, squeeze_spaces(place)});
        } else if (type == "remote" && is_host_and_port(place)) {
            listed.push_back({Location::Kind::server, std::string(place)});
        } else {
            throw Error(
                Fault::usage,
                file.string() + ':' + std::to_string(number) +
                    R"(: this names no shard; a stub file's lines are "auto FOLDER", "remote HOST:PORT" or "remote :COMMAND")");
        }
    }
    if (listed.empty()) throw Error(Fault::index_missing, file.string() + " names no index or shard");
    return listed;
}

bool is_same_shard(const Location& a, const Location& b) {
    std::error_code unknown;
    return a == b || (a.kind == Location::Kind::folder && a.kind == b.kind && fs::equivalent(a.name, b.name, unknown));
}

/// `found_stub` is the stub inside a folder that led here, if there was one. Anybody may have written that.
// NOLINTNEXTLINE(misc-no-recursion): bounded by max_stub_depth.
void add_shards(Location location, int depth, const fs::path& found_stub, std::vector<Location>& shards) {
    std::error_code unknown;
    if (location.kind != Location::Kind::folder && !found_stub.empty()) {
        throw Error(
            Fault::usage,
            found_stub.string() + " leads to a command or a host (" + abbreviate(location.name, 80) +
                "), which a file inside an index's folder may not; if you trust it, give --db that file itself");
    }
    if (location.kind == Location::Kind::folder) {
        const fs::path path(location.name);
        const auto stub = fs::is_directory(path, unknown) ? path / stub_name : path;
        const auto folder = stub.has_parent_path() ? stub.parent_path().string() : ".";
        if (stub.filename() == stub_name && (!current_generation_name(folder).empty() || lacks_usable_stub(folder))) {
            if (stub == path) location.name = folder;
        } else if (fs::is_regular_file(stub, unknown)) {
            if (depth == max_stub_depth)
                throw Error(Fault::usage,
                            stub.string() + " is a stub file that leads back to itself, or through too many others");
            const auto& found = found_stub.empty() && stub != path ? stub : found_stub;
            for (auto& listed : shards_in_stub(stub)) add_shards(std::move(listed), depth + 1, found, shards);
            return;
        }
    }
    if (std::ranges::none_of(shards, [&](const Location& known) { return is_same_shard(known, location); }))
        shards.push_back(std::move(location));
}

}  // namespace

std::vector<Location> list_shards(const std::vector<std::string>& paths) {
    std::vector<Location> shards;
    for (const auto& path : paths) add_shards({Location::Kind::folder, path}, 0, {}, shards);
    return shards;
}

std::optional<std::int64_t> generation_number(std::string_view name) {
    return consume(name, generation_prefix) ? parse_integer(name) : std::nullopt;
}

std::string current_generation_name(const std::string& folder) {
    std::ifstream stub(folder + '/' + stub_name);
    std::string name;
    for (std::string text; std::getline(stub, text);) {
        auto line = trim(text);
        if (line.empty() || line.starts_with('#')) continue;
        if (!name.empty() || !consume(line, "auto ") || !starts_with_any(line, {generation_prefix, "replica_"}) ||
            !parse_integer(after_last_of(line, "-_")))
            return {};
        name = line;
    }
    return name;
}

std::string default_index_location() {
    if (auto chosen = environment("PRIORFIX_DB"); !chosen.empty()) return chosen;
    if (const auto data = environment("XDG_DATA_HOME"); !data.empty()) return data + "/priorfix";
    if (const auto home = environment("HOME"); !home.empty()) return home + "/.local/share/priorfix";
    throw Error(Fault::usage, "there is no home folder for the index; name one with --db DIR");
}

}  // namespace priorfix
