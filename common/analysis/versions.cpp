#include "common/analysis/versions.hpp"

#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr std::size_t max_versions = 6;

/// These are written in any case and with any separator; other names have to look more like a product's.
bool is_well_known(std::string_view name) {
    return is_one_of(
        name, {"python", "torch", "torchvision", "torchaudio",   "libtorch", "cuda",   "cudnn", "nccl", "numpy",
               "pandas", "scipy", "tensorflow",  "transformers", "onnx",     "java",   "jdk",   "node", "npm",
               "go",     "rust",  "rustc",       "ruby",         "rails",    "php",    "julia", "mono", "gcc",
               "clang",  "cmake", "qt",          "docker",       "postgres", "ubuntu", "macos", "ios",  "android"});
}

/// Words that stand before a version without naming a product, and formats whose version says nothing of a set-up.
bool is_ordinary_word(std::string_view name) {
    static const auto ordinary = split(
        "about actual after also and any are avoid before below beta between both branch build but can chapter checkout "
        "compatibility current default download edition epoch error figure for found from get got had has have however "
        "html http install into its keep latest least less library license like link loads loss matrix minimum needs new "
        "newer newest not note now old older over past plus preview previous profile provides reach release releases "
        "replace requires revision run same says section setup shows since size software stable standard step switch "
        "system table tag target test than that the then this time try under unlike until update upgrade use uses value "
        "ver was when which while with xml you your",
        ' ');
    return name.size() < 3 || contains(name, "version") || std::ranges::binary_search(ordinary, name);
}

/// Takes the word that ends `text`.
std::string_view take_last_word(std::string_view& text) {
    auto start = text.size();
    while (start > 0 && (is_word_char(text[start - 1]) || (text[start - 1] == '.' && text.substr(start) == "js")))
        --start;
    const auto word = text.substr(start);
    text.remove_suffix(word.size());
    return word;
}

bool drop_suffix(std::string_view& text, Choices suffixes) {
    for (const auto suffix : suffixes) {
        if (!text.ends_with(suffix)) continue;
        text.remove_suffix(suffix.size());
        return true;
    }
    return false;
}

/// The name that `number` is the version of, given the text before it; empty if it is just a number.
std::string versioned_name(std::string_view preceding, std::string_view number) {
    const bool is_pinned = drop_suffix(preceding, {"==", "@"});
    const bool announced =
        is_pinned || drop_suffix(preceding, {" v", " version: ", " version ", " Version: ", " version is "});
    const bool in_words = !announced && drop_suffix(preceding, {": ", " "});
    const bool hyphenated = !announced && !in_words && drop_suffix(preceding, {"-"});
    const auto typed = take_last_word(preceding);
    auto name = lowered(typed);
    if (name == "pytorch") name = "torch";
    if (name == "node.js" || name == "nodejs") name = "node";
    if (is_well_known(name)) return name;
    if (is_ordinary_word(name) || !is_letter(name.front())) return {};
    const bool is_verb_or_adverb = ends_with_any(name, {"ing", "ed", "ly"});
    if (is_verb_or_adverb && !is_pinned && !hyphenated) return {};
    const bool three_parts = std::ranges::count(number, '.') == 2;
    const bool mid_sentence =
        preceding.size() > 1 && preceding.back() == ' ' && is_letter(preceding[preceding.size() - 2]);
    const bool is_proper_name = is_upper(typed.front()) && (three_parts || (mid_sentence && number.size() <= 5));
    const bool is_package_folder = hyphenated && three_parts && ends_with_any(preceding, {"/", "\\"});
    const bool is_comparison = announced && !three_parts && ends_with_any(preceding, {"if ", "(", "."});
    return (announced && !is_comparison) || (in_words && is_proper_name) || is_package_folder ? name : "";
}

}  // namespace

void note_versions(std::string_view line, std::vector<Version>& versions) {
    for (auto dot = line.find('.'); dot != npos && versions.size() < max_versions; dot = line.find('.', dot + 1)) {
        if (dot == 0 || dot + 1 == line.size() || !is_digit(line[dot - 1]) || !is_digit(line[dot + 1])) continue;
        auto start = dot;
        while (start > 0 && is_digit(line[start - 1])) --start;
        auto end = std::min(line.find_first_not_of("0123456789.", dot), line.size());
        while (line[end - 1] == '.') --end;
        const auto number = line.substr(start, end - start);
        const auto major_digits = dot - start;
        dot = end - 1;
        const bool is_measurement =
            starts_with_any(trim_left(line.substr(end, 8)), {"%", "GB", "GiB", "MB", "MiB", "GHz", "ms", "sec", "mm"});
        if (major_digits > 2 || std::ranges::count(number, '.') > 2 || before(after(number, "."), ".").size() > 2 ||
            is_measurement)
            continue;
        auto name = versioned_name(line.substr(0, start), number);
        if (!name.empty() && std::ranges::find(versions, name, &Version::name) == versions.end()) {
            versions.push_back({std::move(name), std::string(number)});
        }
    }
}

}  // namespace priorfix
