#pragma once

#include "indexer/sync/list_walker.hpp"

namespace priorfix {

struct MirrorOptions {
    bool rechecks_all = false;
    bool allows_mass_removal = false;
};

/// Brings the index's copy of one live forum up to date, without the last commit. Returns the bookmark for the next
/// run. A topic that fails goes to the report. Throws Error if the forum fails; what was fetched until then is kept.
[[nodiscard]] Bookmark mirror_forum(const Source& source, const ListPage& front_page, const MirrorOptions& options,
                                    ForumClient& client, LiveCategories& categories, IndexWriter& writer,
                                    Report& report);

}  // namespace priorfix
