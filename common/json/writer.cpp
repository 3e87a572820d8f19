#include "common/json/writer.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>

#include "common/text/unicode.hpp"

namespace priorfix::json {

struct Writer::State {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> out{buffer};
};

Writer::Writer() : state_(std::make_unique<State>()) {}
Writer::~Writer() = default;

Writer& Writer::key(std::string_view name) {
    return value(name);
}

Writer& Writer::null() {
    state_->out.Null();
    return *this;
}

Writer& Writer::value(std::string_view text) {
    state_->out.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return *this;
}

Writer& Writer::value(double number) {
    constexpr double precision = 1e4;
    if (!std::isfinite(number)) return null();  // RapidJSON would cut the output short.
    state_->out.SetMaxDecimalPlaces(6);
    state_->out.Double(std::round(number * precision) / precision);
    return *this;
}

Writer& Writer::boolean(bool truth) {
    state_->out.Bool(truth);
    return *this;
}

Writer& Writer::whole_number(std::int64_t number) {
    state_->out.Int64(number);
    return *this;
}

Writer& Writer::open(char bracket) {
    bracket == '{' ? state_->out.StartObject() : state_->out.StartArray();
    return *this;
}

Writer& Writer::close(char bracket) {
    bracket == '}' ? state_->out.EndObject() : state_->out.EndArray();
    return *this;
}

std::string Writer::str() const {
    return escape_terminal_controls({state_->buffer.GetString(), state_->buffer.GetSize()});
}

}  // namespace priorfix::json
