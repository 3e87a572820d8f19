#include "common/store/withdrawals.hpp"

#include "common/text/strings.hpp"

namespace priorfix {

std::string Withdrawal::pack() const {
    return join({std::to_string(at), std::to_string(views), std::to_string(saved_at)}, " ");
}

std::optional<Withdrawal> Withdrawal::unpack(std::string_view text) {
    const auto time = parse_integer(before(text, " "));
    if (!time) return std::nullopt;
    const auto rest = after(text, " ");
    return Withdrawal{*time, parse_integer(before(rest, " ")).value_or(0), parse_integer(after(rest, " ")).value_or(0)};
}

std::string withdrawal_key(ThreadKey key) {
    return schema::metadata::gone_prefix + terms::key(key);
}

std::map<TopicId, Withdrawal> withdrawals_of(const Xapian::Database& db, ForumId forum) {
    const auto prefix = schema::metadata::gone_prefix + terms::key_prefix(forum);
    std::map<TopicId, Withdrawal> withdrawals;
    for (auto key = db.metadata_keys_begin(prefix); key != db.metadata_keys_end(prefix); ++key) {
        const auto topic = parse_integer((*key).substr(prefix.size())).value_or(0);
        withdrawals[topic] = Withdrawal::unpack(db.get_metadata(*key)).value_or(Withdrawal());
    }
    return withdrawals;
}

}  // namespace priorfix
