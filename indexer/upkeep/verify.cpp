#include "indexer/upkeep/verify.hpp"

#include <unistd.h>

#include <filesystem>
#include <optional>
#include <sstream>

#include "common/error.hpp"
#include "common/store/open_shard.hpp"
#include "common/store/record_scan.hpp"
#include "common/store/shard.hpp"
#include "common/text/strings.hpp"
#include "indexer/merging/merge.hpp"
#include "indexer/writing/generations.hpp"

namespace priorfix {
namespace {

/// Reads every posting and every termlist, which must add up to the same.
bool tables_agree(const Xapian::Database& db) {
    std::uint64_t postings = 0;
    for (auto term = db.allterms_begin(); term != db.allterms_end(); ++term) {
        for (auto posting = db.postlist_begin(*term); posting != db.postlist_end(*term); ++posting) ++postings;
    }
    std::uint64_t terms = 0;
    for (auto id = db.postlist_begin(""); id != db.postlist_end(""); ++id) {
        for (auto term = db.termlist_begin(*id); term != db.termlist_end(*id); ++term) ++terms;
    }
    return postings == terms;
}

void verify_tables(const std::string& folder, Report& report) {
    const auto generation = std::filesystem::path(folder) / current_generation_name(folder);
    std::ostringstream details;
    std::size_t faults = 0;
    const auto damage = damage_met_by([&] {
        // Xapian's own check opens the tables for writing, though it writes nothing.
        if (access((generation / "postlist.glass").c_str(), W_OK) == 0) {
            faults = Xapian::Database::check(generation.string(), 0, &details);
        } else if (!tables_agree(open_database(folder))) {
            faults = 1;
        }
    });
    if (!damage.empty()) report.fail("Xapian's tables are damaged: " + damage);
    if (faults > 0) report.fail("Xapian finds " + counted(faults, "fault") + " in its tables");
}

/// Empty if nothing is. It may also throw.
std::string what_is_wrong(const Shard& shard, Xapian::docid id, const Record& record) {
    const ThreadKey key{record.forum, record.thread.id};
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
}

/// What lies outside Xapian's own check: the metadata, the counts, and that no table is missing.
std::optional<Shard> open_and_verify(const std::string& folder, Report& report) {
    std::optional<Shard> shard;
    const auto damage = damage_met_by([&] {
        shard = open_shard(folder);
        for (const auto& source : shard->sources()) static_cast<void>(shard->catalog.at(source.forum));
    });
    if (!damage.empty()) {
        report.fail("the list of forums and sources cannot be read");
        return std::nullopt;
    }
    std::string fault;
    const auto met = damage_met_by([&] { fault = unnoticed_damage(*shard); });
    if (!fault.empty() || !met.empty()) report.fail(fault + met);
    return shard;
}

}  // namespace

std::size_t verify_index(const std::string& folder, Report& report) {
    RecordScan records(folder);
    report.progress.start("Checking the tables", 0);
    auto shard = open_and_verify(folder, report);
    verify_tables(folder, report);

    report.progress.start("Checking the threads", records.expected());
    std::size_t readable = 0;
    const auto unreadable = records.for_each([&](Xapian::docid id, const Record& record) {
        ++readable;
        report.progress.advance(1);
        if (!shard) return;
        std::string problem;
        const auto damage = damage_met_by([&] { problem = what_is_wrong(*shard, id, record); });
        if (!damage.empty()) shard = open_shard(folder);
        if (!problem.empty() || !damage.empty())
            report.fail("topic " + std::to_string(record.thread.id) + ": " + problem + damage);
    });
    if (unreadable > 0) report.fail(counted(unreadable, "stored thread") + " cannot be read");
    report.progress.clear();
    return readable;
}

}  // namespace priorfix
