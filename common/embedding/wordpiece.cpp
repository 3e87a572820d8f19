#include "common/embedding/wordpiece.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix::embedding {
namespace {

/// BERT's own list, which is not Unicode's list of ideographs.
bool is_chinese(UChar32 c) {
    constexpr auto ranges = std::to_array<std::pair<UChar32, UChar32>>({{0x3400, 0x4DBF},
                                                                        {0x4E00, 0x9FFF},
                                                                        {0xF900, 0xFAFF},
                                                                        {0x20000, 0x2A6DF},
                                                                        {0x2A700, 0x2B81F},
                                                                        {0x2B920, 0x2CEAF},
                                                                        {0x2F800, 0x2FA1F}});
    return std::ranges::any_of(ranges, [&](const auto& range) { return range.first <= c && c <= range.second; });
}

bool is_in_category(UChar32 c, std::uint32_t categories) {
    return (U_GET_GC_MASK(c) & categories) != 0;
}

bool is_dropped(UChar32 c) {
    if (c == '\t' || c == '\n' || c == '\r') return false;
    return c == 0xFFFD || is_in_category(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK);
}

bool is_a_word_alone(UChar32 c) {
    return is_chinese(c) || is_in_category(c, c < 0x80 ? U_GC_P_MASK | U_GC_S_MASK : U_GC_P_MASK);
}

}  // namespace

WordPiece::WordPiece(std::string tokenizer_json) : description_(std::move(tokenizer_json)) {
    const auto& root = description_.root();
    const auto& model = json::member(root, "model");
    const auto& normalizer = json::member(root, "normalizer");
    const auto& vocabulary = json::member(model, "vocab");
    if (json::text(normalizer, "type") != "BertNormalizer" || !vocabulary.IsObject())
        throw Error(Fault::bad_input, "it is not a WordPiece tokenizer like BERT's, which is the only kind that works");
    vocabulary_.reserve(vocabulary.MemberCount());
    for (auto entry = vocabulary.MemberBegin(); entry != vocabulary.MemberEnd(); ++entry)
        vocabulary_.emplace(json::text(entry->name), json::integer(entry->value));
    for (const auto& token : json::items(root, "added_tokens")) {
        const auto content = json::text(json::member(token, "content"));
        vocabulary_.emplace(content, json::integer(token, "id"));
        if (!content.empty()) special_tokens_.push_back(content);
    }
    continuation_ = json::text(model, "continuing_subword_prefix");
    longest_word_ = static_cast<std::size_t>(json::integer(model, "max_input_chars_per_word"));
    unknown_ = id_of(json::text(model, "unk_token"));
    const bool is_like_roberta = !vocabulary_.contains("[CLS]");
    start_ = id_of(is_like_roberta ? "<s>" : "[CLS]");
    end_ = id_of(is_like_roberta ? "</s>" : "[SEP]");
    lowers_case_ = json::flag(normalizer, "lowercase");
    strips_accents_ =
        json::member(normalizer, "strip_accents").IsNull() ? lowers_case_ : json::flag(normalizer, "strip_accents");
}

std::int64_t WordPiece::id_of(std::string_view token) const {
    const auto entry = vocabulary_.find(token);
    if (entry == vocabulary_.end()) throw Error(Fault::bad_input, "its vocabulary lacks " + std::string(token));
    return entry->second;
}

TokenIds WordPiece::tokenize(std::string_view text, std::size_t most) const {
    TokenIds ids{start_};
    while (!text.empty() && ids.size() < most) {
        auto plain = text;
        std::string_view special;
        for (const auto token : special_tokens_) {
            if (!contains(plain, token)) continue;
            plain = before(plain, token);
            special = token;
        }
        add_words(normalise(plain), most, ids);
        if (!special.empty()) ids.push_back(id_of(special));
        text.remove_prefix(plain.size() + special.size());
    }
    ids.resize(std::min(ids.size(), most - 1));
    ids.push_back(end_);
    return ids;
}

/// Leaves words with spaces between them.
std::string WordPiece::normalise(std::string_view text) const {
    icu::UnicodeString kept;
    for (std::size_t at = 0; at < text.size();) {
        const auto c = static_cast<UChar32>(next_character(text, at));
        if (!is_dropped(c)) kept.append(u_isUWhiteSpace(c) != 0 ? ' ' : c);
    }
    UErrorCode status = U_ZERO_ERROR;
    if (strips_accents_) kept = icu::Normalizer2::getNFDInstance(status)->normalize(kept, status);
    std::string words;
    for (std::int32_t at = 0; at < kept.length(); at = kept.moveIndex32(at, 1)) {
        const auto c = kept.char32At(at);
        if (strips_accents_ && is_in_category(c, U_GC_MN_MASK)) continue;
        const std::string_view gap = is_a_word_alone(c) ? " " : "";
        append_character(words += gap, static_cast<char32_t>(lowers_case_ ? u_tolower(c) : c));
        words += gap;
    }
    return words;
}

void WordPiece::add_words(std::string_view text, std::size_t most, TokenIds& ids) const {
    for (const auto word : split(text, ' ')) {
        if (ids.size() >= most) return;
        std::size_t characters = 0;
        for (std::size_t at = 0; at < word.size(); ++characters) next_character(word, at);
        characters > longest_word_ ? ids.push_back(unknown_) : add_pieces(word, ids);
    }
}

/// The longest known piece, again and again. If one is lacking, the whole word is unknown.
void WordPiece::add_pieces(std::string_view word, TokenIds& ids) const {
    const auto earlier = ids.size();
    while (!word.empty()) {
        const auto prefix = ids.size() == earlier ? "" : continuation_;
        auto piece = prefix + std::string(word);
        while (piece.size() > prefix.size() && !vocabulary_.contains(piece)) piece.pop_back();
        if (piece.size() == prefix.size()) {
            ids.resize(earlier);
            return ids.push_back(unknown_);
        }
        ids.push_back(id_of(piece));
        word.remove_prefix(piece.size() - prefix.size());
    }
}

}  // namespace priorfix::embedding
