#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "indexer/input/byte_source.hpp"
#include "indexer/input/ordered_work.hpp"
#include "indexer/sources/copy.hpp"

namespace priorfix {

/// Receives what reading a source finds.
class SourceListener {
public:
    virtual ~SourceListener() = default;
    /// May refuse it by throwing Error with `Fault::bad_input` or `Fault::usage`.
    virtual void on_copy(Copy copy) = 0;
    virtual void on_categories(const std::vector<Category>& categories) = 0;
    /// Something in a folder or archive that was never meant as a thread, such as a README.
    virtual void on_skipped(const std::string& message) = 0;
    /// Something that could not be read. The message names the file, the position and the remedy.
    virtual void on_failure(const std::string& message) = 0;
    virtual void on_file_end() {}
    virtual void on_bytes_read(std::uint64_t /*count*/) {}
};

/// A file with its packing undone.
struct PlainFile {
    std::string name;
    bool among_others =
        false;  ///< It was only found in a folder or archive, so it is skipped if it is plainly something else.
    Timestamp changed_at = 0;
    std::string start;  ///< Its first few thousand bytes, as UTF-8.
    ByteSource bytes;   ///< From its start.
    std::string path_in_archive;
};

/// What the readers of one source share.
struct ReadingContext {
    SourceListener& listener;  ///< It is called as `work` gets to it.
    OrderedWork& work;
    std::string notes_root;  ///< If the source was added as notes: its path.

    void skip(std::string message) const {
        work.then([&to = listener, text = std::move(message)] { to.on_skipped(text); });
    }
    void fail(std::string message) const {
        work.then([&to = listener, text = std::move(message)] { to.on_failure(text); });
    }
    /// Runs `make` on any core, and passes on its copy. An Error that it throws is reported as being at `place`.
    void deliver(std::string place, std::function<Copy()> make, std::size_t bytes) const;
};

/// Reads one kind of file, and goes on past what is broken.
class FileReader {
public:
    explicit FileReader(const ReadingContext& shared) : context(shared) {}
    virtual ~FileReader() = default;
    [[nodiscard]] virtual bool claims(const PlainFile& file) const = 0;
    virtual void read(const PlainFile& file) = 0;
    /// After the source's last file.
    virtual void finish() {}

protected:
    const ReadingContext& context;
};

/// All of a file as UTF-8. Throws Error if it is longer than `max_bytes`.
[[nodiscard]] std::string read_whole_text(const PlainFile& file, std::size_t max_bytes);

}  // namespace priorfix
