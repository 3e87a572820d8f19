#include "common/store/shard.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "common/error.hpp"
#include "common/store/location.hpp"
#include "common/text/strings.hpp"

namespace priorfix {

Shard::Shard(Xapian::Database database, std::string where) : db(std::move(database)), location(std::move(where)) {
    const auto format = parse_integer(db.get_metadata(schema::metadata::format));
    if (!format) throw Error(Fault::index_missing, location + " is not a priorfix index; choose another with --db");
    if (*format > schema::format_version) {
        throw Error(Fault::index_version, "the index at " + location + " has format " + std::to_string(*format) +
                                              ", which is newer than this priorfix knows; upgrade priorfix");
    }
    analyser = db.get_metadata(schema::metadata::analyser);
    catalog = Catalog::unpack(db.get_metadata(schema::metadata::forums));
}

bool Shard::needs_rebuild() const {
    return !has_current_analysis() ||
           parse_integer(before(db.get_metadata(schema::metadata::xapian), ".")) != Xapian::major_version();
}

std::vector<TopicId> Shard::topics_of(ForumId forum) const {
    const auto prefix = terms::key_prefix(forum);
    std::vector<TopicId> topics;
    for (auto key = db.allterms_begin(prefix); key != db.allterms_end(prefix); ++key) {
        topics.push_back(parse_integer((*key).substr(prefix.size())).value_or(0));
    }
    std::ranges::sort(topics);
    return topics;
}

std::optional<Xapian::docid> Shard::find(ThreadKey key) const {
    const auto term = terms::key(key);
    const auto posting = db.postlist_begin(term);
    return posting == db.postlist_end(term) ? std::nullopt : std::optional(*posting);
}

Xapian::Document Shard::document(Xapian::docid id) const {
    return db.get_document(id, Xapian::DOC_ASSUME_VALID);
}

Record Shard::record(Xapian::docid id) const {
    return unpack_record(document(id).get_data());
}

Summary Shard::summary(Xapian::docid id) const {
    return Summary::unpack(document(id).get_value(schema::slot::summary));
}

std::size_t Shard::for_each_record(const std::function<void(Xapian::docid, Record)>& visit) const {
    const auto readable = [&](Xapian::docid id) -> std::optional<Record> {
        try {
            const auto data = document(id).get_data();
            return data.empty() ? std::nullopt : std::optional(unpack_record(data));
        } catch (const Xapian::DatabaseModifiedError&) {
            throw;
        } catch (const Xapian::Error&) {
            return std::nullopt;
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    std::size_t unread = db.get_doccount();
    for (Xapian::docid id = 1; id <= db.get_lastdocid() && unread > 0; ++id) {
        if (auto record = readable(id)) {
            --unread;
            visit(id, std::move(*record));
        }
    }
    return unread;
}

void Shard::for_each_summary(const std::function<void(const Summary&)>& visit) const {
    const auto end = db.valuestream_end(schema::slot::summary);
    for (auto value = db.valuestream_begin(schema::slot::summary); value != end; ++value)
        visit(Summary::unpack(*value));
}

Shard open_shard(const std::string& location) {
    if (access((location + '/' + stub_name).c_str(), R_OK) != 0) {
        if (errno == EACCES) throw Error(Fault::system, "cannot read the index at " + location + ": permission denied");
        throw Error(Fault::index_missing,
                    "there is no index at " + location +
                        "; make one with `priorfix-index add PATH` or `sync URL`, or name another with --db");
    }
    // A writer may publish another generation and delete this one while it is being opened. Xapian takes a missing
    // table for an empty one, so only the stub tells.
    constexpr int max_attempts = 5;
    for (int attempt = 1;;) {
        const auto generation = current_generation_name(location);
        try {
            Xapian::Database db(location);
            if (generation == current_generation_name(location)) return {std::move(db), location};
        } catch (const Xapian::DatabaseModifiedError&) {
            throw;
        } catch (const Xapian::DatabaseError& error) {
            if (generation != current_generation_name(location) || ++attempt <= max_attempts) continue;
            throw Error(Fault::index_damaged, "cannot open the index at " + location + " (" + error.get_msg() +
                                                  "); restore it from a backup, or index again into a new folder");
        }
    }
}

}  // namespace priorfix
