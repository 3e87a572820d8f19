#include "indexer/upkeep/verify.hpp"

#include <sstream>

#include "common/error.hpp"
#include "common/store/open_shard.hpp"
#include "common/store/shard.hpp"
#include "common/text/strings.hpp"
#include "indexer/writing/merge.hpp"

namespace priorfix {
namespace {

void verify_tables(const IndexFolder& folder, Report& report) {
    std::ostringstream details;
    try {
        if (const auto faults = Xapian::Database::check(folder.current_generation().string(), 0, &details);
            faults > 0) {
            report.fail("Xapian finds " + counted(faults, "fault") + " in its tables");
        }
    } catch (const Xapian::Error& error) {
        report.fail("Xapian's tables are damaged: " + error.get_msg());
    }
}

/// Empty if nothing is.
std::string what_is_wrong(const Shard& shard, Xapian::docid id, const Record& record) {
    const ThreadKey key{record.forum, record.thread.id};
    try {
        static_cast<void>(shard.catalog.at(record.forum));
        if (shard.find(key) != id || shard.db.get_termfreq(terms::key(key)) != 1)
            return "its key does not lead to it alone";
        if (!shard.has_current_analysis()) return {};

        const auto summary = shard.summary(id);
        const auto profile = Profile::unpack(shard.value(id, schema::slot::profile));
        const auto digest = Digest::unpack(shard.value(id, schema::slot::digest));
        const bool agrees = summary.key == key && summary.fingerprint == fingerprint_of(record.thread) &&
                            profile.key == key && profile.errors.size() == digest.errors.size();
        return agrees ? "" : "its analysis is that of another text";
    } catch (const Xapian::Error& error) {
        return error.get_msg();
    } catch (const Error&) {
        return "its forum or its analysis cannot be read";
    }
}

}  // namespace

std::size_t verify_index(const IndexFolder& folder, Report& report) {
    report.progress.start("Checking the tables", 0);
    verify_tables(folder, report);

    const auto shard = open_shard(folder.path());
    report.progress.start("Checking the threads", shard.db.get_doccount());
    const auto unreadable = shard.for_each_record([&](Xapian::docid id, const Record& record) {
        report.progress.advance(1);
        if (const auto problem = what_is_wrong(shard, id, record); !problem.empty())
            report.fail("topic " + std::to_string(record.thread.id) + ": " + problem);
    });
    if (unreadable > 0) report.fail(counted(unreadable, "stored thread") + " cannot be read");
    for (const auto& source : shard.sources()) static_cast<void>(shard.catalog.at(source.forum));
    report.progress.clear();
    return shard.db.get_doccount() - unreadable;
}

}  // namespace priorfix
