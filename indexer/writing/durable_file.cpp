#include "indexer/writing/durable_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"

namespace priorfix {
namespace {

void write_and_sync(const std::filesystem::path& path, int flags, std::string_view content) {
    const int descriptor = open(path.c_str(), flags | O_CLOEXEC, 0666);
    const bool done = descriptor >= 0 && cli::write_all(descriptor, content) && fsync(descriptor) == 0;
    const auto reason = cli::system_reason();
    if (descriptor >= 0) close(descriptor);
    if (!done) throw Error(Fault::system, "cannot write " + path.string() + ": " + reason);
}

}  // namespace

void sync_to_disk(const std::filesystem::path& file_or_folder) {
    write_and_sync(file_or_folder, O_RDONLY, {});
}

void replace_file(const std::filesystem::path& file, std::string_view content) {
    const auto draft = file.string() + ".new";
    write_and_sync(draft, O_WRONLY | O_CREAT | O_TRUNC, content);
    std::filesystem::rename(draft, file);
    sync_to_disk(file.parent_path());
}

}  // namespace priorfix
