#include "indexer/sources/files.hpp"

#include <algorithm>
#include <filesystem>

#include "common/io/input_file.hpp"

namespace priorfix {

namespace fs = std::filesystem;

std::vector<SourceFile> list_files(const std::string& path) {
    std::error_code failure;
    const auto size_of = [](const fs::path& file) {
        std::error_code unsized;
        const auto size = fs::file_size(file, unsized);
        return unsized ? 0 : size;
    };
    if (path == "-") return {{path}};
    if (!fs::is_directory(path, failure)) {
        if (failure) InputFile(path).read();  // Throws, with the reason.
        return {{path, false, size_of(path)}};
    }
    std::vector<SourceFile> files;
    for (fs::recursive_directory_iterator entry(path, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code broken_link;
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(broken_link) || broken_link) {
            files.push_back({entry->path().string(), true, size_of(entry->path())});
        }
    }
    if (failure)
        throw Error(Fault::bad_input, "cannot list " + path + ": " + failure.message() + "; check its permissions");
    std::ranges::sort(files, {}, &SourceFile::path);
    return files;
}

void read_source_file(const SourceFile& file, SourceListener& listener) {
    try {
        InputFile input(file.path);
        const ByteSource bytes = [&] {
            const auto chunk = input.read();
            listener.on_bytes_read(chunk.size());
            return chunk;
        };
        for_each_member(input.name(), bytes, [&](const std::string& name, bool in_archive, const ByteSource& content) {
            read_topic_stream(name, file.in_folder || in_archive, content, listener);
        });
    } catch (const Error& error) {
        if (error.fault() != Fault::bad_input) throw;
        listener.on_failure(error.what());
        listener.on_file_end();
    }
}

}  // namespace priorfix
