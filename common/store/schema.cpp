#include "common/store/schema.hpp"

#include <xapian.h>

#include "common/text/tokens.hpp"

namespace priorfix::terms {
namespace {

std::string clue(std::uint64_t kind, std::uint64_t content) {
    constexpr int digits = 6;
    constexpr unsigned digit_bits = 6;
    auto hash = scramble(content * 4 + kind);
    std::string term = "H";
    for (int i = 0; i < digits; ++i, hash >>= digit_bits) term += static_cast<char>('0' + hash % (1U << digit_bits));
    return term;
}

}  // namespace

std::string key(ThreadKey key) {
    return key_prefix(key.forum) + std::to_string(key.topic);
}

std::string key_prefix(ForumId forum) {
    return 'Q' + std::to_string(forum) + ':';
}
std::string forum(ForumId forum) {
    return 'F' + std::to_string(forum);
}
std::string category(ForumId forum, std::int64_t category) {
    return 'C' + std::to_string(forum) + ':' + std::to_string(category);
}
std::string tag(std::string_view name) {
    return 'G' + term_of(name);
}
std::string user(std::string_view name) {
    return 'U' + term_of(name);
}
std::string error_type(std::string_view type) {
    return 'E' + type_term(type);
}
std::string signature(WordId signature) {
    return clue(0, signature);
}
std::string frame(WordId frame) {
    return clue(1, frame);
}
std::string pair(WordId first, WordId second) {
    return clue(2, (std::uint64_t{first} << 32U) | second);
}

}  // namespace priorfix::terms

std::string priorfix::schema::sortable(std::int64_t number) {
    return Xapian::sortable_serialise(static_cast<double>(number));
}
