#include "common/trace/languages/python_frames.hpp"

#include "common/text/pattern.hpp"
#include "common/trace/transcript.hpp"

namespace priorfix {
namespace {

/// A forum deletes `<module>` as if it were a tag, and a notebook numbers its cells anew in every session.
Frame python_frame(std::string_view function, std::string_view path) {
    function = trim(function);
    if (function.empty() || function.starts_with("<cell line")) function = "<module>";
    const bool in_cell = contains_any(path, {"ipython-input", "ipykernel_"});
    return {std::string(before(before(function, "("), " ")), in_cell ? "" : file_name(path)};
}

std::optional<Frame> read_standard_frame(std::string_view line) {
    if (!consume(line, "File \"")) return std::nullopt;
    const auto quote = line.find("\", line ");
    if (quote == npos) return std::nullopt;
    const auto rest = line.substr(quote);
    if (!contains(rest, " in")) return Frame{"", file_name(line.substr(0, quote))};  // Where a syntax error is.
    return python_frame(after(rest, " in"), line.substr(0, quote));
}

}  // namespace

std::optional<Frame> read_python_frame(std::string_view line) {
    static const Pattern ipython_file{"File ", R"(^File (\S.*?):\d+(?:, in (.*))?$)"};
    static const Pattern ipython_cell{"In", R"(^(?:Cell|Input) In ?\[\d*\](?:, line \d+)?(?:,? in (.*))?$)"};
    static const Pattern old_ipython{
        " in ",
        R"(^(<ipython-input-[\w-]+>|(?:[~/.]|[A-Za-z]:\\).*\.(?:py[cx]?|ipynb(?: Cell \d+'?)?)) in (<[^>]*>|[\w.]*)(?:\(.*)?$)"};
    static const Pattern path_and_line{".py:", R"(^(\S+\.py):\d+:? in (\S+)$)"};
    if (auto frame = read_standard_frame(line)) return frame;
    if (!contains(line, " in ") && !starts_with_any(line, {"File ", "Cell In"})) return std::nullopt;
    if (const auto found = ipython_file.find(line)) return python_frame(found[2], found[1]);
    if (starts_with_any(line, {"Cell In", "Input In"})) {
        if (const auto found = ipython_cell.find(line)) return python_frame(found[1], "");
    }
    if (!contains_any(line, {".py", "ipy"})) return std::nullopt;
    if (const auto found = old_ipython.find(line)) return python_frame(found[2], found[1]);
    if (const auto found = path_and_line.find(line)) return python_frame(found[2], found[1]);
    return std::nullopt;
}

std::optional<Frame> read_damaged_python_frame(std::string_view line) {
    static const Pattern lost_cell{"in ", R"(^in ([\w.]*)\(.*\)$)"};
    static const Pattern wrapped{"line ", R"re(^(?:File )?(?:"?(.*?)"?, )?line \d+, in ?(\S*)$)re"};
    if (line.starts_with("in ")) {
        if (const auto found = lost_cell.find(line)) return python_frame(found[1], "");
    }
    if (const auto found = wrapped.find(line)) return python_frame(found[2], found[1]);
    return std::nullopt;
}

}  // namespace priorfix
