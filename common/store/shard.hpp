#pragma once

#include <xapian.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/store/catalog.hpp"
#include "common/store/record.hpp"
#include "common/store/sources.hpp"
#include "common/store/values.hpp"

namespace priorfix {

/// One Xapian database with its forums, at one revision. Not thread-safe; any read can throw Xapian::Error.
struct Shard {
    /// Throws Error unless `database` is a priorfix index in a format that this version knows.
    Shard(Xapian::Database database, std::string where);

    /// Whether its terms and values are the ones that this version makes. If not, only records can be read.
    [[nodiscard]] bool has_current_analysis() const { return analyser == std::to_string(schema::analyser_version); }

    /// Also if another major release of Xapian made its stems: it can then be searched, but must not get a mix of both.
    [[nodiscard]] bool needs_rebuild() const;

    [[nodiscard]] Sources sources() const { return unpack_sources(db.get_metadata(schema::metadata::sources)); }
    /// In ascending order.
    [[nodiscard]] std::vector<TopicId> topics_of(ForumId forum) const;
    [[nodiscard]] std::optional<Xapian::docid> find(ThreadKey key) const;
    [[nodiscard]] Xapian::Document document(Xapian::docid id) const;
    [[nodiscard]] Record record(Xapian::docid id) const;
    [[nodiscard]] Summary summary(Xapian::docid id) const;
    /// Reads nothing but the records, so it works on a damaged index. Returns how many of them could not be read.
    std::size_t for_each_record(const std::function<void(Xapian::docid, Record)>& visit) const;
    void for_each_summary(const std::function<void(const Summary&)>& visit) const;

    Xapian::Database db;
    std::string location;
    std::string analyser;
    Catalog catalog;
};

/// Opens the index in a folder. Throws Error if there is none.
[[nodiscard]] Shard open_shard(const std::string& location);

}  // namespace priorfix
