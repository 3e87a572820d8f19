#pragma once

#include <xapian.h>

#include <functional>
#include <string>
#include <vector>

#include "common/store/record.hpp"

namespace priorfix {

/// Reads the stored threads of a folder's current generation, and trusts nothing else in it: no count, no metadata and
/// no single table. REQUIRES: no writer is at work.
class RecordScan {
public:
    /// Throws Error if the generation does not open.
    explicit RecordScan(std::string folder);

    /// How many threads there should be.
    [[nodiscard]] std::size_t expected() const { return expected_; }

    /// In the order of their documents. Returns how many of those expected could not be read.
    std::size_t for_each(const std::function<void(Xapian::docid, Record)>& visit);

private:
    /// Runs `read`, and returns false if it met damage.
    bool survives(const std::function<void()>& read);
    void list_documents();

    std::string folder_;
    Xapian::Database db_;
    std::vector<Xapian::docid> listed_;  ///< Ascending.
    std::size_t expected_ = 0;
};

}  // namespace priorfix
