#include "common/store/shard.hpp"

#include <algorithm>

#include "common/error.hpp"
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

std::size_t Shard::threads_holding(const std::string& term) const {
    return remote ? remote->frequency(db, term) : db.get_termfreq(term);
}

std::string Shard::value(Xapian::docid id, Xapian::valueno slot) const {
    return remote ? remote->value(db, id, slot) : db.get_document(id, Xapian::DOC_ASSUME_VALID).get_value(slot);
}

Record Shard::record(Xapian::docid id) const {
    // Format 1 also allows it as the document's data.
    const auto packed = value(id, schema::slot::record);
    return unpack_record(packed.empty() ? db.get_document(id, Xapian::DOC_ASSUME_VALID).get_data() : packed);
}

Summary Shard::summary(Xapian::docid id) const {
    return Summary::unpack(value(id, schema::slot::summary));
}

void Shard::prefetch(const std::vector<std::string>& terms) const {
    if (remote) remote->fetch_frequencies(db, terms);
}

void Shard::prefetch(Xapian::valueno slot, const std::vector<ThreadKey>& keys) const {
    if (remote) remote->fetch_values(db, slot, keys);
}

Xapian::MSet Shard::best_matches(const Xapian::Query& query, std::size_t count, Sorting sorting,
                                 Skipping skipping) const {
    Xapian::Enquire enquire(db);
    enquire.set_weighting_scheme(Xapian::TfIdfWeight("nnn"));
    enquire.set_query(query);
    sorting.is_by_relevance() ? enquire.set_sort_by_relevance_then_value(sorting.slot, sorting.descending)
                              : enquire.set_sort_by_value(sorting.slot, sorting.descending);
    return enquire.get_mset(0, static_cast<Xapian::doccount>(count),
                            skipping == Skipping::none ? db.get_doccount() : 0);
}

std::size_t Shard::for_each_record(const std::function<void(Xapian::docid, Record)>& visit) const {
    const auto readable = [&](Xapian::docid id) -> std::optional<Record> {
        try {
            return record(id);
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
        if (auto found = readable(id)) {
            --unread;
            visit(id, std::move(*found));
        }
    }
    return unread;
}

void Shard::for_each_summary(const std::function<void(const Summary&)>& visit) const {
    if (remote) {
        const auto found = values_of_matches(db, Xapian::Query(std::string()), schema::slot::summary);
        for (auto hit = found.begin(); hit != found.end(); ++hit) visit(Summary::unpack(hit.get_sort_key()));
        return;
    }
    const auto end = db.valuestream_end(schema::slot::summary);
    for (auto packed = db.valuestream_begin(schema::slot::summary); packed != end; ++packed)
        visit(Summary::unpack(*packed));
}

}  // namespace priorfix
