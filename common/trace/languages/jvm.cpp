// The frames of Java, Kotlin and Scala. Their exception lines are read in exception_line.cpp.
#include <optional>

#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

/// "lambda$main$0" and "Outer$1" are numbered by the compiler.
std::string without_counters(std::string_view name) {
    std::string result;
    for (const char c : name) {
        if (!is_digit(c) || !result.ends_with('$')) result += c;
    }
    return result;
}

std::optional<Frame> read_jvm_frame(std::string_view line) {
    if (!consume(line, "at ")) return std::nullopt;
    auto name = before(line, "(");
    const auto place = before(after(line, "("), ")");
    const auto file = before(place, ":");
    const bool is_jvm_place =
        starts_with_any(place, {"Native Method", "Unknown Source", "SourceFile", "<generated>"}) ||
        ends_with_any(file, {".java", ".kt", ".kts", ".scala", ".groovy", ".clj"});
    name = trim_right(name);
    if (!is_jvm_place || !contains(name, '.') || contains(name, ' ')) return std::nullopt;
    return Frame{without_counters(after_last_of(name, "/")), std::string(contains(file, '.') ? file : "")};
}

}  // namespace

std::size_t parse_jvm(Transcript& lines, std::size_t at) {
    return read_stack(lines, at, "jvm", 12, read_jvm_frame, is_at_stack_filler);
}

}  // namespace priorfix
