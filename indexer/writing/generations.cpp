#include "indexer/writing/generations.hpp"

#include <xapian.h>

#include <filesystem>
#include <map>
#include <utility>

#include "common/error.hpp"
#include "common/store/open_shard.hpp"
#include "common/store/shard.hpp"
#include "common/store/sources.hpp"
#include "common/text/strings.hpp"
#include "indexer/writing/segments.hpp"

namespace priorfix {
namespace {

namespace fs = std::filesystem;
using Metadata = std::map<std::string, std::string>;

fs::path write_empty_database(IndexFolder& folder, Metadata metadata) {
    metadata[schema::metadata::format] = std::to_string(schema::format_version);
    metadata[schema::metadata::analyser] = std::to_string(schema::analyser_version);
    metadata[schema::metadata::xapian] = Xapian::version_string();
    auto path = folder.new_generation();
    Xapian::WritableDatabase db(path.string(), Xapian::DB_CREATE | Xapian::DB_BACKEND_GLASS);
    for (const auto& [key, value] : metadata) db.set_metadata(key, value);
    db.commit();
    return path;
}

Metadata metadata_of(const Xapian::Database& db) {
    Metadata metadata;
    for (auto key = db.metadata_keys_begin(); key != db.metadata_keys_end(); ++key)
        metadata[*key] = db.get_metadata(*key);
    return metadata;
}

/// Makes the next sync look at everything, and so bring back what was lost.
void forget_what_was_read(std::string& packed_sources) {
    auto sources = unpack_sources(packed_sources);
    for (auto& source : sources) {
        source.file_stamps.clear();
        source.bookmark = {};
    }
    packed_sources = pack_sources(sources);
}

}  // namespace

void publish_empty_generation(IndexFolder& folder) {
    folder.publish(write_empty_database(folder, {}));
}

void compact_index(IndexFolder& folder) {
    folder.publish(Segments(folder, 1).merge_with(folder.current_generation()));
}

Rebuilt rebuild_index(IndexFolder& folder, std::size_t jobs, IfUnreadable if_unreadable) {
    const auto shard = open_shard(folder.path());
    Segments segments(folder, jobs);
    Progress progress;
    progress.start("Rebuilding", shard.db.get_doccount());

    Rebuilt rebuilt;

    rebuilt.lost = shard.for_each_record([&](Xapian::docid /*id*/, Record record) {
        ++rebuilt.threads;
        progress.advance(1);
        segments.add(std::move(record));
    });
    if (rebuilt.lost > 0 && if_unreadable == IfUnreadable::fail) {
        throw Error(Fault::index_damaged,
                    counted(rebuilt.lost, "stored thread") +
                        " cannot be read, so nothing was changed; `priorfix-index rebuild --salvage` keeps the rest");
    }

    progress.start("Writing the index", 0);
    auto metadata = metadata_of(shard.db);
    if (rebuilt.lost > 0) forget_what_was_read(metadata[schema::metadata::sources]);
    folder.publish(segments.merge_with(write_empty_database(folder, std::move(metadata))));
    return rebuilt;
}

}  // namespace priorfix
