#include "common/json/reader.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>

#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"

namespace priorfix::json {
namespace {

/// Whether `text` starts with an escaped surrogate whose second hex digit is one of `digits`.
bool starts_with_surrogate(std::string_view text, std::string_view digits) {
    return text.size() >= 6 && text.starts_with("\\u") && to_lower(text[2]) == 'd' &&
           contains(digits, to_lower(text[3]));
}

/// Discourse cuts excerpts in the middle of an emoji, and RapidJSON would refuse the whole document for it.
void replace_lone_surrogates(std::string& text) {
    constexpr std::size_t escape_size = 6;
    if (!contains(text, "\\u")) return;
    for (auto at = text.find('\\'); at != npos; at = text.find('\\', at + 2)) {
        const auto rest = std::string_view(text).substr(at);
        if (starts_with_surrogate(rest, "89ab") && starts_with_surrogate(rest.substr(escape_size), "cdef")) {
            at += escape_size;
        } else if (starts_with_surrogate(rest, "89abcdef")) {
            text.replace(at, escape_size, "\\uFFFD");
        }
    }
}

// NOLINTBEGIN(readability-identifier-naming): RapidJSON's handler concept fixes these names.
/// Builds a document and stops at a depth that RapidJSON would follow until the stack ends.
class DepthGuard {
public:
    explicit DepthGuard(rapidjson::Document& target) : target_(target) {}
    bool Null() { return target_.Null(); }
    bool Bool(bool value) { return target_.Bool(value); }
    bool Int(int value) { return target_.Int(value); }
    bool Uint(unsigned value) { return target_.Uint(value); }
    bool Int64(std::int64_t value) { return target_.Int64(value); }
    bool Uint64(std::uint64_t value) { return target_.Uint64(value); }
    bool Double(double value) { return target_.Double(value); }
    bool RawNumber(const char* text, unsigned size, bool copy) { return target_.RawNumber(text, size, copy); }
    bool String(const char* text, unsigned size, bool copy) { return target_.String(text, size, copy); }
    bool Key(const char* text, unsigned size, bool copy) { return target_.Key(text, size, copy); }
    bool StartObject() { return ++depth_ <= limits::json_depth && target_.StartObject(); }
    bool StartArray() { return ++depth_ <= limits::json_depth && target_.StartArray(); }
    bool EndObject(unsigned size) { return depth_-- > 0 && target_.EndObject(size); }
    bool EndArray(unsigned size) { return depth_-- > 0 && target_.EndArray(size); }

private:
    rapidjson::Document& target_;
    std::size_t depth_ = 0;
};
// NOLINTEND(readability-identifier-naming)

std::string describe_syntax_error(rapidjson::ParseErrorCode code) {
    if (code == rapidjson::kParseErrorTermination) {
        return "JSON nested deeper than the limit of " + std::to_string(limits::json_depth) + " levels";
    }

    std::string reason = rapidjson::GetParseError_En(code);
    reason.front() = to_lower(reason.front());
    if (reason.back() == '.') reason.pop_back();
    return "broken JSON (" + reason + ")";
}

}  // namespace

Document::Document(std::string text) : text_(std::move(text)) {
    // RapidJSON's own check would double the time of parsing.
    if (const auto at = find_invalid_utf8(text_); at != npos) throw SyntaxError("text that is not UTF-8", at);
    replace_lone_surrogates(text_);
    rapidjson::ParseResult result;
    auto parse = [&](rapidjson::Document& target) {
        // Python writes NaN for a missing number.
        constexpr unsigned flags =
            rapidjson::kParseInsituFlag | rapidjson::kParseNanAndInfFlag | rapidjson::kParseTrailingCommasFlag;
        rapidjson::InsituStringStream stream(text_.data());
        DepthGuard guard(target);
        result = rapidjson::Reader().Parse<flags>(stream, guard);
        return !result.IsError();
    };
    document_.Populate(parse);
    if (result.IsError()) throw SyntaxError(describe_syntax_error(result.Code()), result.Offset());
}

const Value& member(const Value& object, std::string_view key) {
    static const Value null;
    if (!object.IsObject()) return null;
    for (const auto& entry : object.GetObject()) {
        if (text(entry.name) == key) return entry.value;
    }
    return null;
}

std::span<const Value> items(const Value& array) {
    return array.IsArray() ? std::span<const Value>(array.Begin(), array.Size()) : std::span<const Value>();
}

std::string_view text(const Value& value) {
    return value.IsString() ? std::string_view(value.GetString(), value.GetStringLength()) : std::string_view();
}

std::int64_t integer(const Value& value) {
    constexpr double largest_exact = 9e15;
    if (value.IsNull()) return 0;
    if (value.IsInt64()) return value.GetInt64();
    if (value.IsDouble() && std::abs(value.GetDouble()) < largest_exact) return std::llround(value.GetDouble());
    return parse_integer(trim(text(value))).value_or(0);
}

bool flag(const Value& object, std::string_view key) {
    const auto& value = member(object, key);
    if (value.IsNull() || value.IsBool()) return value.IsTrue();
    return integer(value) == 1 || lowered(text(value)) == "true";
}

std::string spelled(const Value& value) {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer writer(buffer);
    value.Accept(writer);
    return {buffer.GetString(), buffer.GetSize()};
}

}  // namespace priorfix::json
