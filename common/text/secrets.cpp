#include "common/text/secrets.hpp"

#include <unistd.h>

#include <algorithm>

#include "common/io/environment.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"

namespace priorfix {
namespace {

constexpr std::string_view secret_mask = "***";

/// In each, the last group that took part is the secret.
const Pattern secret_forms[] = {
    // The password in an address may itself hold "@" or "/". A lone name there is often a token.
    {"://", R"(://[^\s/:@]*:([^\s]+)@|://([^\s/:@]{16,})@)"},
    {"PRIVATE KEY", R"((?s)PRIVATE KEY-----(.+?)(?:-----END|$))"},
    {"", R"((?i)\b(?:bearer|authorization["']?\s*[:=]\s*["']?(?:basic|token|digest|bearer))\s+([\w.~+/=-]{6,}))"},
    {"", R"((?i)\b(?:set-)?cookie["']?\s*:\s*["']?([^\n"']+))"},
    // A password can be any word, so its name needs a sign or a quotation mark after it.
    {"",
     R"re((?i)(?:pass(?:word|wd|phrase)|[^a-z]pwd|[_-]pass|secret)(?:[_-]?\w*key)?\\?["']?\s*(?:=>|[:=])\s*\\?(?:b?"([^"]+)"|b?'([^']+)'|([^\s"'][^\s;&]*)))re"},
    {"", R"re((?i)\b(?:password|passphrase|secret|api[ _-]?key)\s+(?:"([^"]+)"|'([^']+)'))re"},
    {"--",
     R"re((?i)--[\w-]*(?:pass(?:word|wd|phrase)?|token|secret|api-?key|access-key)(?:["']?,?\s+|=)(?:"([^"]+)"|'([^']+)'|([^\s"'-]\S*)))re"},
    {" -",
     R"re(\b(?:mysql\w*|mariadb|sshpass|login|redis-cli)\b[^\n]*? -[pa] ?([^\s-]\S*)|\bcurl\b[^\n]*? (?:-u|--user) ?["']?[^\s:]+:([^\s"']+))re"},
    // Parsers and dictionaries speak of tokens and keys too, so these need more than a short word.
    {"",
     R"re((?i)(?:token|(?:api|access|private|account|auth|app)[ _-]?key|credentials?|-signature|[?&]sig(?:nature)?)\\?["']?\s*(?:=>?\s*\\?["']?([\w.~+/%=-]{4,})|:\s*\\?["']?([\w.~+/%=-]{8,})))re"},
    {"",
     R"(\b((?:gh[pousr]_|github_pat_|glpat-|hf_|npm_|pypi-|xox[a-z]-|[sr]k[-_]|AIza|dckr_pat_)[\w-]{16,}|(?:AKIA|ASIA)[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*))"},
    {"hooks.slack.com", R"(hooks\.slack\.com/services/([\w/]+))"},
};

const Pattern home_folder{
    "",
    R"((?i)(?:^|[^\w.~-])((?:/mnt/[a-z]|[a-z]:)?(?:/home|/var/home|/users)/[^\s/:"',;)]+|[a-z]:\\+users\\+(?:[^\\\n"']+\\|[^\s\\"']+)|/root\b))"};
const Pattern long_word{"", R"(([A-Za-z\d]{32,}))"};

/// Replaces the last group of each match, if `replace` gives something for it.
template <typename Replace>
std::string replace_matches(std::string_view text, const Pattern& pattern, Replace replace) {
    std::string kept;
    for (auto found = pattern.find(text); found; found = pattern.find(text)) {
        const auto part =
            *std::find_if(found.text.rbegin(), found.text.rend(), [](auto group) { return !group.empty(); });
        kept.append(text.data(), part.data()).append(replace(part));
        text.remove_prefix(static_cast<std::size_t>(part.data() - text.data()) + part.size());
    }
    return kept.append(text);
}

/// Such as a key that nothing introduces. A mangled name or a class's name has few digits.
bool looks_random(std::string_view word) {
    constexpr std::ptrdiff_t least_digits = 4;
    return std::ranges::count_if(word, is_digit) >= least_digits && std::ranges::any_of(word, is_letter) &&
           !word.starts_with("ZN");
}

std::string without_own_secrets(std::string text) {
    constexpr std::size_t shortest_secret = 8;
    for (auto** entry = environ; *entry != nullptr; ++entry) {
        const auto name = lowered(before(*entry, "="));
        const auto value = after(*entry, "=");
        const bool is_secret = ends_with_any(name, {"token", "secret", "password", "passwd", "_pass", "_key"});
        if (is_secret && value.size() >= shortest_secret) text = replace_all(text, value, secret_mask);
    }
    return text;
}

std::string without_own_home(std::string_view text) {
    auto home = environment("HOME");
    while (home.ends_with('/')) home.pop_back();
    std::string kept;
    while (!home.empty() && contains(text, home)) {
        kept += before(text, home);
        text = after(text, home);
        const bool is_whole_name =
            (text.empty() || !is_word_char(text.front())) && (kept.empty() || !is_word_char(kept.back()));
        kept += is_whole_name ? "~" : home;
    }
    return kept.append(text);
}

}  // namespace

std::string mask_secrets(std::string_view text) {
    auto masked = without_own_secrets(std::string(text));
    for (const auto& form : secret_forms) {
        // MySQL says whether a password was given, in the same form.
        masked = replace_matches(masked, form, [](auto secret) {
            return starts_with_any(secret, {"YES)", "NO)"}) ? secret : secret_mask;
        });
    }
    masked = replace_matches(masked, long_word, [](auto word) { return looks_random(word) ? secret_mask : word; });
    return replace_matches(without_own_home(masked), home_folder,
                           [](auto folder) { return folder.ends_with('\\') ? "~\\" : "~"; });
}

}  // namespace priorfix
