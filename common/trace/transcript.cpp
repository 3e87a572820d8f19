#include "common/trace/transcript.hpp"

#include "common/trace/banners.hpp"
#include "common/trace/exception_header.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_message_bytes = 2000;
constexpr std::size_t max_frames = 2000;
constexpr std::size_t max_blank_lines = 3;
/// How many of the latest errors a stack or a cause may belong to; keeps parsing linear.
constexpr std::size_t recent_errors = 8;

}  // namespace

std::string_view Transcript::text_before(std::size_t at) const {
    for (std::size_t back = 1; back <= std::min(at, max_blank_lines + 1); ++back) {
        if (const auto line = (*this)[at - back]; !line.empty()) return line;
    }
    return {};
}

std::size_t Transcript::skip_blank(std::size_t at) const {
    const auto limit = std::min(size(), at + max_blank_lines);
    while (at < limit && (*this)[at].empty()) ++at;
    return at;
}

std::size_t Transcript::add(ParsedError error, std::size_t first, std::size_t end) {
    unwrap_nested_exceptions(error);
    error.message = std::string(cut_at(trim(error.message), max_message_bytes));
    if (error.role < ErrorRole::banner && is_banner(error.headline())) error.role = ErrorRole::banner;
    error.first_line = first;
    error.end_line = end;
    found_.push_back({std::move(error)});
    return end;
}

Found* Transcript::headline_for(std::string_view language, std::size_t first, std::size_t reach) {
    Found* best = nullptr;
    for (std::size_t back = 1; back <= std::min(found_.size(), recent_errors); ++back) {
        Found& one = found_[found_.size() - back];
        if (one.error.end_line + reach < first) break;
        if (!one.error.frames.empty()) break;
        const bool fits = one.error.language == language ||
                          (one.error.language == "unknown" && one.error.role != ErrorRole::banner) ||
                          (one.language_is_guess && language != "native") ||
                          (one.error.language == "native" && one.error.role == ErrorRole::symptom);
        if (!fits || one.error.role == ErrorRole::warning) continue;
        // An exception line owns the stack below it, even if it only wraps another.
        const auto claim = [](const Found& headline) {
            return headline.language_is_guess ? ErrorRole::cause : headline.error.role;
        };
        if (best == nullptr || claim(one) < claim(*best)) best = &one;
    }
    return best;
}

std::size_t Transcript::add_stack(std::string_view language, std::vector<Frame> frames, std::size_t first,
                                  std::size_t end, std::size_t reach) {
    if (frames.empty()) return end;
    Found* owner = headline_for(language, first, reach);
    if (owner == nullptr)
        return add({.language = language, .frames = std::move(frames), .role = ErrorRole::stack}, first, end);

    auto& error = owner->error;
    if (error.role == ErrorRole::lone || error.role == ErrorRole::plain) error.role = ErrorRole::cause;
    error.language = language;
    error.frames = std::move(frames);
    owner->error.end_line = end;
    owner->language_is_guess = false;
    return end;
}

void Transcript::mark_as_wrappers(std::size_t at, std::size_t reach) {
    for (std::size_t back = 1; back <= std::min(found_.size(), recent_errors); ++back) {
        Found& one = found_[found_.size() - back];
        if (one.error.end_line + reach >= at) one.error.role = std::max(one.error.role, ErrorRole::wrapper);
    }
}

void Transcript::retract_from(std::size_t first) {
    while (!found_.empty() && found_.back().error.first_line >= first) found_.pop_back();
}

void push_frame(std::vector<Frame>& frames, Frame frame) {
    if (frame.function.empty() && frame.file.empty()) return;
    if (frames.size() < max_frames && (frames.empty() || frames.back() != frame)) frames.push_back(std::move(frame));
}

std::string without_brackets(std::string_view name, char open, char close) {
    std::string result;
    std::size_t depth = 0;
    for (const char c : name) {
        if (c == open && !result.ends_with("operator") && !result.ends_with("operator<")) {
            ++depth;
        } else if (depth == 0) {
            result += c;
        } else if (c == close) {
            --depth;
        }
    }
    return result;
}

std::size_t read_stack(Transcript& lines, std::size_t at, std::string_view language, std::size_t reach,
                       std::optional<Frame> (*read_frame)(std::string_view), bool (*is_filler)(std::string_view)) {
    auto first = read_frame(lines[at]);
    if (!first) return at;
    std::vector<Frame> frames;
    push_frame(frames, std::move(*first));
    std::size_t end = at + 1;
    for (std::size_t next = end; next < std::min(lines.size(), end + 2); ++next) {
        const auto line = lines[next];
        if (auto frame = read_frame(line)) {
            push_frame(frames, std::move(*frame));
            end = next + 1;
        } else if (is_filler(line)) {
            end = next + 1;
        } else if (line.ends_with(':') || line.starts_with("---") || find_exception_header(line)) {
            break;
        }
    }
    return lines.add_stack(language, std::move(frames), at, end, reach);
}

}  // namespace priorfix
