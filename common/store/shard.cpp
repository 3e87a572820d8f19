#include "common/store/shard.hpp"

#include <unistd.h>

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

void Shard::for_each_summary(const std::function<void(const Summary&)>& visit) const {
    const auto end = db.valuestream_end(schema::slot::summary);
    for (auto value = db.valuestream_begin(schema::slot::summary); value != end; ++value)
        visit(Summary::unpack(*value));
}

Shard open_shard(const std::string& location) {
    if (access((location + '/' + stub_name).c_str(), R_OK) != 0) {
        if (errno == EACCES) throw Error(Fault::system, "cannot read the index at " + location + ": permission denied");
        throw Error(Fault::index_missing, "there is no index at " + location +
                                              "; make one with `priorfix-index add PATH`, or name another with --db");
    }
    // A writer may replace the generation between reading the stub and opening what it names.
    constexpr int max_attempts = 5;
    for (int attempt = 1;; ++attempt) {
        try {
            return {Xapian::Database(location), location};
        } catch (const Xapian::DatabaseModifiedError&) {
            throw;
        } catch (const Xapian::DatabaseError& error) {
            if (attempt < max_attempts) continue;
            throw Error(Fault::index_damaged, "cannot open the index at " + location + " (" + error.get_msg() +
                                                  "); restore it from a backup, or index again into a new folder");
        }
    }
}

}  // namespace priorfix
