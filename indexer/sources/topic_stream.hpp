#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "indexer/sources/byte_source.hpp"
#include "indexer/sources/ordered_work.hpp"
#include "indexer/sources/shapes.hpp"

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

/// Reads every thread in one plain file and goes on past what is broken. A file that was only found `among_others`, and
/// not named by the user, is skipped if it is plainly something else. The listener is called as `work` gets to it.
void read_topic_stream(const std::string& name, bool among_others, const ByteSource& bytes, SourceListener& listener,
                       OrderedWork& work);

}  // namespace priorfix
