#include "common/store/folder_faults.hpp"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xapian.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <limits>
#include <tuple>

#include "common/error.hpp"
#include "common/store/location.hpp"
#include "common/store/schema.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

namespace fs = std::filesystem;

std::string owner_of(const fs::path& path) {
    struct stat about {};
    if (stat(path.c_str(), &about) != 0) return "another user";
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> texts{};
    getpwuid_r(about.st_uid, &entry, texts.data(), texts.size(), &found);
    return found != nullptr ? found->pw_name : "user " + std::to_string(about.st_uid);
}

/// A generation without threads has only its metadata, in a block or two.
bool may_hold_threads(const fs::path& generation) {
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(generation, absent)) {
        if (file.path().stem() == "termlist" && file.file_size(absent) > 0 && !absent) return true;
        constexpr std::uintmax_t bytes_of_metadata = 16'384;
        if (file.file_size(absent) > bytes_of_metadata && !absent) return true;
    }
    return false;
}

/// 0 for a generation that does not open, and for a segment, which has no metadata.
std::size_t threads_in(const fs::path& generation) {
    try {
        const Xapian::Database db(generation.string(), Xapian::DB_BACKEND_GLASS);
        return db.get_metadata(schema::metadata::format).empty() ? 0 : db.get_doccount();
    } catch (const Xapian::Error&) {
        return 0;
    }
}

}  // namespace

bool lacks_usable_stub(const std::string& folder) {
    const auto stub = fs::path(folder) / stub_name;
    if (access(stub.c_str(), R_OK) != 0) return errno == ENOENT;
    if (const auto named = current_generation_name(folder); !named.empty())
        return generation_number(named) && access((fs::path(folder) / named).c_str(), F_OK) != 0 && errno == ENOENT;
    if (!fs::is_regular_file(stub)) return false;
    // Beside a writer's lock, a stub that leads nowhere is ours and cut short. Elsewhere it may be anybody's file.
    const bool is_ours = access((fs::path(folder) / lock_name).c_str(), F_OK) == 0;
    std::ifstream file(stub);
    for (std::string line; std::getline(file, line);) {
        std::erase(line, '\0');  // A crash can leave a file's blocks filled with zeros.
        const auto place = trim(after(trim(line), " "));
        const bool leads_somewhere = lowered(trim(line)).starts_with("remote") ||
                                     (!place.empty() && access((fs::path(folder) / place).c_str(), F_OK) == 0);
        if (leads_somewhere || (!is_ours && !trim(line).empty())) return false;
    }
    return true;
}

std::string generation_to_recover(const std::string& folder) {
    std::tuple<std::size_t, std::int64_t, std::string> best;
    std::string with_tables;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
        const auto name = entry.path().filename().string();
        const auto number = generation_number(name);
        if (!number) continue;
        require_access(entry.path(), Access::read);
        if (may_hold_threads(entry.path())) with_tables = name;
        best = std::max(best, {threads_in(entry.path()), *number, name});
    }
    if (std::get<0>(best) > 0) return std::get<2>(best);
    if (with_tables.empty() || fs::exists(fs::path(folder) / first_run_name, absent)) return {};
    throw Error(Fault::index_damaged, folder + " has lost its " + stub_name + " file, and no thread can be read in " +
                                          with_tables + "; restore it from a backup, or index again into a new folder");
}

std::string newer_generation(const std::string& folder, const std::string& current) {
    // Those above this number are the work of a writer that was killed.
    std::int64_t last_published = 0;
    if (!(std::ifstream(fs::path(folder) / building_name) >> last_published))
        last_published = std::numeric_limits<std::int64_t>::max();
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
        auto name = entry.path().filename().string();
        const auto number = generation_number(name);
        if (number > generation_number(current) && number <= last_published && threads_in(entry.path()) > 0)
            return name;
    }
    return {};
}

void require_access_to(const fs::path& path, Access access) {
    std::error_code unknown;
    const int mode = R_OK | (access == Access::write ? W_OK : 0) | (fs::is_directory(path, unknown) ? X_OK : 0);
    if (::access(path.c_str(), mode) == 0 || errno == ENOENT || errno == ENOTDIR) return;
    const auto problem = (access == Access::write ? "cannot write to " : "cannot read ") + path.string();
    if (errno == EROFS) throw Error(Fault::system, problem + ": its file system is read-only");
    throw Error(Fault::system,
                problem + ": permission denied, and it belongs to " + owner_of(path) +
                    "; run this as its owner, or change the index's owner or mode with chown -R or chmod -R");
}

void require_access(const fs::path& folder, Access access) {
    require_access_to(folder, access);
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) require_access_to(entry.path(), access);
}

}  // namespace priorfix
