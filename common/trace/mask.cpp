#include "common/trace/mask.hpp"

#include <array>

#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"

namespace priorfix {
namespace {

constexpr std::string_view path_ends = " \t\n'\"`,;()[]<>{}|";
constexpr std::size_t max_path_bytes = 400;

bool starts_absolute_path(std::string_view text) {
    const bool drive = text.size() > 2 && is_letter(text[0]) && text[1] == ':' && contains("/\\", text[2]);
    return drive || starts_with_any(text, {"~/", "./", "../", ".\\", "..\\", "\\\\"}) ||
           (text.size() > 1 && text[0] == '/' && (is_word_char(text[1]) || text[1] == '.'));
}

bool has_extension(std::string_view name) {
    const auto dot = name.rfind('.');
    return dot != npos && dot + 1 < name.size() && is_letter(name[dot + 1]);
}

/// The JVM writes com/google/gson/Gson.
bool is_class_name(std::string_view text) {
    static const Pattern name{
        "/",
        R"(^L?(?:com|org|net|io|javax?|jakarta|sun|androidx?|kotlinx?|scala|[a-z]{2})/(?:[a-z_][a-z\d_]*/)*[A-Z][\w$]*$)"};
    return name.matches(text);
}

bool is_path(std::string_view text) {
    if (starts_absolute_path(text)) return true;
    const auto separators = std::ranges::count_if(text, [](char c) { return c == '/' || c == '\\'; });
    return separators >= 2 || (separators == 1 && has_extension(after_last_of(text, "/\\")));
}

/// A missing library or header is the whole point of its message.
bool names_a_dependency(std::string_view name) {
    return contains(name, ".so.") || ends_with_any(lowered(name), {".so", ".dll", ".dylib", ".a", ".lib", ".pyd", ".h",
                                                                   ".hpp", ".cuh", ".cmake", ".jar"});
}

std::string_view run_of_path_characters(std::string_view text) {
    text = text.substr(0, max_path_bytes);
    text = text.substr(0, text.find_first_of(path_ends));
    while (!text.empty() && contains(".:!?", text.back())) text.remove_suffix(1);
    return text;
}

/// "C:\Program Files (x86)\App\x.txt" goes on past its spaces.
std::size_t extend_over_spaces(std::string_view text, std::size_t size) {
    constexpr std::size_t longest_gap = 24;
    while (size < std::min(text.size(), max_path_bytes) && text[size] == ' ' &&
           !has_extension(after_last_of(text.substr(0, size), "/\\"))) {
        const auto gap = text.substr(size, longest_gap);
        const auto separator = gap.find_first_of("/\\");
        if (separator == npos || gap[separator - 1] == ' ' || gap.find_first_of(":'\",.") < separator) break;
        size += separator + std::max<std::size_t>(1, run_of_path_characters(text.substr(size + separator)).size());
    }
    return size;
}

bool is_unit(std::string_view word) {
    return is_one_of(lowered(word),
                     {"b", "byte", "bytes", "kb", "mb", "gb", "tb", "kib", "mib", "gib", "tib", "ms", "s"});
}

/// A generated id mixes cases and digits, and spells no syllable.
bool is_random_id(std::string_view word) {
    constexpr std::size_t shortest_id = 10;
    static const Pattern syllable{"", "[a-z]{4}|[A-Z]{5}|^[A-Z][a-z]{2}[0-9A-Z]"};
    return word.size() >= shortest_id && std::ranges::any_of(word, is_digit) && std::ranges::any_of(word, is_upper) &&
           std::ranges::any_of(word, is_lower) && !syllable.matches(word);
}

/// Each captures a name that is the user's own.
const std::array own_names{
    Pattern{
        "",
        R"((?:ENOTFOUND|EAI_AGAIN|(?:resolve|connect to|[Uu]nknown) host(?:name)?:?|host name|dial tcp: lookup|server at|host ?=) ?['"]?([A-Za-z][\w-]*(?:\.[\w-]+)*))"},
    Pattern{"", R"((?:(?:for|[Uu]nknown) user|^(?:FATAL: )?role) ['"]([\w.@\\-]+(?:'@'[\w.%-]+)?)['"])"},
    Pattern{"@", R"((?:^|[ '"<(])([\w.+-]+@[a-z][\w-]*\.[a-z][a-z.]*[a-z]))"},
    Pattern{" for ", R"((?:loading state_dict for|size mismatch for) ([\w.]+):)"},
    Pattern{"__main__", R"(get attribute '(\w+)' on <module '__main__')"},
    Pattern{"tmp", R"(\b(tmp[a-z\d_]{8})\b)"},
    Pattern{
        ":",
        R"(\b((?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [\d ,]+:[\d:]+|\d{4}-\d\d-\d\dT[\d:.]+Z?))"},
};

std::string mask_own_names(std::string_view message) {
    std::string masked(message);
    for (const auto& pattern : own_names) {
        std::string done;
        std::string_view rest = masked;
        while (const auto found = pattern.find(rest)) {
            done.append(rest.data(), found[1].data()).append("<name>");
            rest.remove_prefix(static_cast<std::size_t>(found[1].data() - rest.data()) + found[1].size());
        }
        if (!done.empty()) masked = done.append(rest);
    }
    return masked;
}

/// A message that was logged as a string spells its line breaks, unlike a Windows path such as C:\new.
std::string without_escaped_breaks(std::string_view message) {
    return contains(message, ":\\") ? std::string(message) : replace_all(message, "\\n", " ");
}

/// Python names a method's class in these messages only since 3.10.
std::string without_class_of_method(std::string message) {
    static const Pattern call{"() ", R"(^([\w.<>]+\.)\w+\(\) (?:takes|missing|got) )"};
    if (const auto found = call.find(message)) message.erase(0, found[1].size());
    return message;
}

class Masker {
public:
    explicit Masker(std::string_view message)
        : rest_(message),
          about_a_module_(contains_any(message, {"find module", "resolve", "load such file", "find package"})) {}

    std::string run() {
        while (!rest_.empty()) {
            if (mask_location() || mask_quoted() || mask_value()) continue;
            const auto word = rest_.substr(0, word_size(rest_));
            const auto last_part = after_last_of(word, "_");
            if (is_random_id(last_part)) {
                copy(word.size() - last_part.size());
                replace(last_part.size(), "<hex>");
            } else {
                copy(std::max<std::size_t>(word.size(), 1));
            }
        }
        return std::move(out_);
    }

private:
    static std::size_t word_size(std::string_view text) {
        return static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_char) - text.begin());
    }

    void copy(std::size_t size) {
        out_ += rest_.substr(0, size);
        rest_.remove_prefix(size);
    }

    bool replace(std::size_t size, std::string_view placeholder) {
        rest_.remove_prefix(size);
        // Shapes, addresses and lists of process ids differ in length too.
        for (const std::string_view separator : {", ", ",", " x ", ".", ":", "-", "/", " ", "*", "//", " + ", " - "}) {
            if (out_.ends_with(separator) &&
                std::string_view(out_).substr(0, out_.size() - separator.size()).ends_with(placeholder)) {
                out_.resize(out_.size() - separator.size());
                return true;
            }
        }
        out_ += placeholder;
        return true;
    }

    bool replace_path(std::size_t size) {
        const auto path = rest_.substr(0, size);
        if (about_a_module_ && !starts_absolute_path(path)) return false;
        const auto name = after_last_of(path, "/\\");
        if (!names_a_dependency(name)) return replace(size, "<path>");
        if (name.size() == size) return false;
        rest_.remove_prefix(size - name.size());
        return true;
    }

    bool mask_location() {
        if (!out_.empty() && !contains(path_ends, out_.back()) && !contains("=:", out_.back())) return false;
        const auto run = run_of_path_characters(rest_);
        if (contains(run, "://")) return replace(run.size(), "<url>");
        if (is_class_name(run)) return replace(run.size(), replace_all(run, "/", "."));
        if (!is_path(run) || (!starts_absolute_path(run) && run.find_first_of("=:") < run.find_first_of("/\\")))
            return false;
        return replace_path(starts_absolute_path(run) ? extend_over_spaces(rest_, run.size()) : run.size());
    }

    /// The size of the quotation that starts `text`, with its quotes; 0 if there is none.
    static std::size_t quotation_size(std::string_view text) {
        if (text.empty() || (text[0] != '"' && text[0] != '\'')) return 0;
        const auto close = text.substr(0, max_path_bytes).find(text[0], 1);
        return close == npos ? 0 : close + 1;
    }

    bool mask_quoted() {
        const auto size = quotation_size(rest_);
        if (size == 0 || (!out_.empty() && is_word_char(out_.back()))) return false;
        std::size_t list_size = size;
        std::size_t items = 1;
        for (; rest_.substr(list_size).starts_with(", "); ++items) {
            const auto next = quotation_size(rest_.substr(list_size + 2));
            if (next == 0) break;
            list_size += 2 + next;
        }
        if (items > 2 || out_.ends_with("in state_dict: ")) return replace(list_size, "<list>");

        const auto content = rest_.substr(1, size - 2);
        const bool names_a_file =
            ends_with_any(out_, {"or directory: ", "Permission denied: ", "File exists: ", ", open "});
        if (!names_a_file && (!starts_absolute_path(content) || contains(content, ": "))) return false;
        copy(1);
        replace_path(content.size());
        return true;
    }

    [[nodiscard]] bool is_http_status(std::string_view word) const {
        return word.size() == 3 && contains("45", word[0]) && rest_.size() > 5 && rest_[3] == ' ' &&
               is_upper(rest_[4]) && is_lower(rest_[5]) && !is_unit(rest_.substr(4, word_size(rest_.substr(4))));
    }

    /// torch.compile names the sizes in a shape s0, s1 and so on.
    [[nodiscard]] bool is_symbolic_size(std::string_view word) const {
        return word.size() > 1 && word[0] == 's' && std::ranges::all_of(word.substr(1), is_digit) &&
               ends_with_any(out_, {"[", "(", "*", ", ", "+ ", "size "});
    }

    bool mask_value() {
        const bool signed_number = rest_.size() > 1 && rest_[0] == '-' && is_digit(rest_[1]) &&
                                   (out_.empty() || (!is_word_char(out_.back()) && out_.back() != '>'));
        const auto text = rest_.substr(signed_number ? 1 : 0);
        const auto word = text.substr(0, word_size(text));
        const auto size = word.size() + (signed_number ? 1 : 0);
        constexpr std::size_t uuid_size = 36;
        if (word.size() == 8 && text.size() >= uuid_size && text[8] == '-' && text[13] == '-' && text[23] == '-') {
            return replace(size - word.size() + uuid_size, "<hex>");
        }
        if (is_symbolic_size(word)) return replace(size, "<n>");
        const bool all_digits = std::ranges::all_of(word, is_digit);
        if (word.empty() || (!is_digit(word[0]) && !is_noise(word))) return false;
        if (word.size() <= 10 && (announces_code(out_) || is_http_status(word))) {
            copy(size);
            return true;
        }
        if (!all_digits && (is_noise(word) || (word.starts_with("0x") && word.size() < 5)))
            return replace(size, "<hex>");

        const auto suffix = word.substr(std::min(word.find_first_not_of("0123456789x"), word.size()));
        if (word.starts_with("0x") || (!suffix.empty() && !is_unit(suffix) && !is_one_of(suffix, {"e", "L", "u32"})))
            return false;
        replace(size, "<n>");
        const auto unit = rest_.starts_with(' ') ? rest_.substr(1, word_size(rest_.substr(1))) : std::string_view();
        if (is_unit(unit) || is_unit(suffix)) {
            if (!is_unit(suffix)) rest_.remove_prefix(1 + unit.size());
            out_.replace(out_.size() - 3, 3, "<size>");
        }
        return true;
    }

    std::string_view rest_;
    bool about_a_module_;
    std::string out_;
};

}  // namespace

bool announces_code(std::string_view preceding) {
    const bool vendor_code = preceding.size() > 3 && preceding.back() == '-' &&
                             std::ranges::all_of(preceding.substr(preceding.size() - 4, 3), is_upper);  // ORA-00942
    if (vendor_code) return true;
    for (int skipped = 0; skipped < 3 && !preceding.empty() && contains(" :=(#[-'", preceding.back()); ++skipped) {
        preceding.remove_suffix(1);
    }
    constexpr std::size_t longest_announcement = 8;
    const auto end = lowered(preceding.substr(preceding.size() - std::min(preceding.size(), longest_announcement)));
    return ends_with_any(end, {"errno", "error", "code", "status", "signal", "http", "hresult", "returned", "exit"});
}

std::string mask_message(std::string_view message) {
    // One replacement can expose another, as when a path's last part is a number.
    constexpr int max_rounds = 6;
    std::string masked = squeeze_spaces(message);
    for (int round = 0; round < max_rounds; ++round) {
        const auto plain = mask_own_names(without_class_of_method(squeeze_spaces(without_escaped_breaks(masked))));
        auto again = Masker(plain).run();
        if (again == masked) break;
        masked = squeeze_spaces(again);
    }
    return masked;
}

}  // namespace priorfix
