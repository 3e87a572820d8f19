#pragma once

#include <xapian.h>

#include <string>
#include <utility>
#include <vector>

#include "common/analysis/wording.hpp"
#include "common/store/schema.hpp"

namespace priorfix {

/// A document in plain values, which cost far less to hold than Xapian's; see common/store/schema.hpp.
struct Draft {
    std::vector<std::pair<std::string, Xapian::termcount>> terms;  ///< Each once, with its wdf.
    std::vector<std::pair<Xapian::valueno, std::string>> values;

    [[nodiscard]] Xapian::Document finish() const;
};

/// Analyses a thread. Thread-safe with one lexicon for each thread.
[[nodiscard]] Draft draft_document(ForumId forum, const Thread& thread, Lexicon& lexicon);

}  // namespace priorfix
