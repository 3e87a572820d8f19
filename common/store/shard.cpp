#include "common/store/shard.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "common/error.hpp"
#include "common/store/location.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

class ScreenDecider final : public Xapian::MatchDecider {
public:
    explicit ScreenDecider(const Screen& screen) : screen_(screen) {}
    bool operator()(const Xapian::Document& document) const override { return screen_(document); }

private:
    const Screen& screen_;
};

}  // namespace

Record read_record(const Xapian::Database& db, Xapian::docid id) {
    const auto document = db.get_document(id, Xapian::DOC_ASSUME_VALID);
    // Format 1 also allows it as the document's data.
    const auto packed = document.get_value(schema::slot::record);
    return unpack_record(packed.empty() ? document.get_data() : packed);
}

std::string damage_met_by(const std::function<void()>& read) {
    try {
        read();
        return {};
    } catch (const Xapian::DatabaseModifiedError&) {
        throw;
    } catch (const Xapian::Error& error) {
        return error.get_description();
    } catch (const Error& error) {
        if (error.fault() != Fault::index_damaged && error.fault() != Fault::bad_input) throw;
        return "a stored value cannot be read";
    } catch (const std::length_error&) {
        return impossible_length;
    }
}

Shard::Shard(Xapian::Database database, std::string where) : db(std::move(database)), location(std::move(where)) {
    const auto format = parse_integer(db.get_metadata(schema::metadata::format));
    if (!format) throw Error(Fault::index_missing, location + " is not a priorfix index; choose another with --db");
    if (*format > schema::format_version) {
        throw Error(Fault::index_version, "the index at " + location + " has format " + std::to_string(*format) +
                                              ", which is newer than this priorfix knows; upgrade priorfix");
    }
    analyser = db.get_metadata(schema::metadata::analyser);
    catalog = Catalog::unpack(db.get_metadata(schema::metadata::forums));
    if (!has_current_analysis()) mark_private_forums(sources(), catalog);
}

bool Shard::is_of_earlier_version() const {
    return parse_integer(analyser) < schema::analyser_version;
}

bool Shard::is_ours_to_write() const {
    struct stat about {};
    const bool is_replica = !generation_number(current_generation_name(location));
    return !remote && !is_replica && stat(location.c_str(), &about) == 0 &&
           (geteuid() == 0 || geteuid() == about.st_uid) && access(location.c_str(), W_OK) == 0;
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
    const auto fetched = remote ? value(id, schema::slot::record) : "";
    return fetched.empty() ? read_record(db, id) : unpack_record(fetched);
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

Xapian::MSet Shard::best_matches(const Xapian::Query& query, std::size_t count, Sorting sorting, Skipping skipping,
                                 const Screen& screen) const {
    Xapian::Enquire enquire(db);
    enquire.set_weighting_scheme(Xapian::TfIdfWeight("nnn"));
    enquire.set_query(query);
    sorting.slot ? enquire.set_sort_by_value(*sorting.slot, sorting.descending)
                 : enquire.set_sort_by_relevance_then_value(schema::slot::created, sorting.descending);
    const ScreenDecider decider(screen);
    return enquire.get_mset(0, static_cast<Xapian::doccount>(count), skipping == Skipping::none ? db.get_doccount() : 0,
                            nullptr, screen && !remote ? &decider : nullptr);
}

bool Shard::has_sound_counts() const {
    std::size_t threads = 0;
    for (const auto& forum : catalog.forums) threads += db.get_termfreq(terms::forum(forum.id));
    auto beyond = db.valuestream_begin(schema::slot::summary);
    const auto end = db.valuestream_end(schema::slot::summary);
    if (beyond != end) beyond.skip_to(db.get_lastdocid() + 1);
    return threads == db.get_doccount() && beyond == end;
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
