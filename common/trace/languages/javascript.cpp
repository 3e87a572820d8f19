// The frames of V8, Firefox and Safari. Their exception lines are read in exception_line.cpp.
#include <optional>

#include "common/text/pattern.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

std::optional<Frame> read_javascript_frame(std::string_view line) {
    static const Pattern named{
        " (",
        R"(^at (?:async |new )*([^ (]+)(?: \[as \w+\])? \((?:(.*?):\d+(?::\d+)?|<anonymous>|native|index \d+)\)(?: \{)?$)"};
    static const Pattern anonymous{
        ":", R"(^at (?:async )?(\S*(?:\.[cm]?[jt]sx?|\.vue|node:\S+|<anonymous>|/\S*)):\d+:\d+(?: \{)?$)"};
    static const Pattern firefox{"@", R"(^(?:async\*)?([\w$./<*\[\]]*)@(\S+?)(?: line \d+ > \w+)*:\d+:\d+$)"};
    const auto script = [](std::string_view path) { return file_name(before(path, "?")); };
    if (line.starts_with("at ")) {
        if (const auto found = named.find(line)) return Frame{std::string(found[1]), script(found[2])};
        if (const auto found = anonymous.find(line); found && !found[1].ends_with(".rs"))
            return Frame{"", script(found[1])};
    } else if (const auto found = firefox.find(line)) {
        return Frame{std::string(before(found[1], "/<")), script(found[2])};
    }
    return std::nullopt;
}

}  // namespace

std::size_t parse_javascript(Transcript& lines, std::size_t at) {
    return read_stack(lines, at, "javascript", 12, read_javascript_frame, is_at_stack_filler);
}

}  // namespace priorfix
