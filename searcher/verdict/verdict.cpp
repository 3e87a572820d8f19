#include "searcher/verdict/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace priorfix::verdict {
namespace {

/// Below this, neither the message nor the stack is alike enough to ask the model.
constexpr double least_likeness = 0.2;
/// A stack less distinctive than this is mostly the user's own code or the runtime's.
constexpr double telling_stack = 0.65;
constexpr double equal_stack = 0.9;
/// Two messages that both share less than this of their wording have parted ways.
constexpr double nearly_all = 0.9;
/// The information of a message that is as likely to be met by chance as not.
constexpr double middling_information = 2.5;

/// How the names that were filled into two messages differ.
struct NameDifference {
    double ours_missing = 0;  ///< Shares, from 0 to 1.
    double theirs_missing = 0;
    bool is_last_replaced = false;
    bool is_reordered = false;
};

double share_missing(const std::vector<WordId>& names, const std::vector<WordId>& words) {
    if (names.empty()) return 0;
    const auto missing =
        std::ranges::count_if(names, [&](WordId name) { return std::ranges::find(words, name) == words.end(); });
    return static_cast<double>(missing) / static_cast<double>(names.size());
}

NameDifference compare_names(const Comparison& pair) {
    const auto& ours = pair.ours->names;
    if (pair.has_same_signature()) return {};
    if (pair.theirs == nullptr) {
        if (pair.names_quoted == ours.size()) return {};
        return {.ours_missing = 1 - static_cast<double>(pair.names_quoted) / static_cast<double>(ours.size()),
                .is_last_replaced = true};
    }
    const auto& theirs = pair.theirs->names;
    NameDifference difference{share_missing(ours, pair.theirs->words), share_missing(theirs, ours)};
    if (ours.empty() || theirs.empty()) return difference;
    difference.is_last_replaced = std::ranges::find(pair.theirs->words, ours.back()) == pair.theirs->words.end();
    difference.is_reordered = ours != theirs && std::ranges::is_permutation(ours, theirs);
    return difference;
}

struct Measured {
    explicit Measured(const Comparison& comparison)
        : pair(comparison),
          names(compare_names(pair)),
          agreement(pair.has_same_signature()  ? 1
                    : pair.ours->words.empty() ? pair.stack
                                               : pair.agreement.overall()),
          has_stacks(pair.theirs != nullptr && !pair.theirs->frames.empty() && !pair.ours->frames.empty()) {}

    [[nodiscard]] double shared_information() const {
        const double shared = pair.information * pair.agreement.covered;
        return shared / (shared + middling_information);
    }
    /// In a short message, such as "No module named 'x'", the name is all that tells one failure from the next.
    [[nodiscard]] bool is_about_another_name() const {
        constexpr std::size_t short_message = 5;
        if (pair.ours->reports_missing_name && names.ours_missing > 0) return true;
        if (pair.theirs == nullptr || pair.theirs->role == ErrorRole::plain)
            return names.is_last_replaced && pair.ours->words.size() <= 2 * short_message;
        return (names.is_last_replaced || names.theirs_missing > 0) && pair.ours->words.size() <= short_message &&
               pair.theirs->words.size() <= short_message + 1;
    }
    [[nodiscard]] bool is_generic() const { return pair.ours->is_generic || pair.ours->words.empty(); }
    [[nodiscard]] bool has_other_type() const {
        return pair.theirs != nullptr && !pair.has_same_signature() && pair.ours->type != 0 && pair.theirs->type != 0 &&
               pair.ours->type != pair.theirs->type;
    }

    const Comparison& pair;
    NameDifference names;
    double agreement;
    bool has_stacks;
};

struct Feature {
    const char* name;
    const char* meaning;
    double (*value)(const Measured&);
};

constexpr double flag(bool is_set) {
    return is_set ? 1 : 0;
}

constexpr auto features = std::to_array<Feature>({
    {"prior", "before anything is compared", [](const Measured&) { return 1.0; }},
    {"agreement", "the messages read alike", [](const Measured& m) { return m.agreement; }},
    {"near_identical", "they read almost the same", [](const Measured& m) { return std::pow(m.agreement, 4); }},
    {"same_signature", "the signatures are equal", [](const Measured& m) { return flag(m.pair.has_same_signature()); }},
    {"shared_information", "what they share is rare", [](const Measured& m) { return m.shared_information(); }},
    {"our_names_missing", "it lacks names in yours", [](const Measured& m) { return m.names.ours_missing; }},
    {"their_names_missing", "it has names that yours lacks", [](const Measured& m) { return m.names.theirs_missing; }},
    {"name_replaced", "it has another name in place of one of yours",
     [](const Measured& m) { return flag(m.names.ours_missing > 0 && m.names.theirs_missing > 0); }},
    {"covered", "it holds all of your message",
     [](const Measured& m) { return m.pair.has_same_signature() ? 1 : std::pow(m.pair.agreement.covered, 3); }},
    {"explained", "your message holds all of its own",
     [](const Measured& m) { return m.pair.has_same_signature() ? 1 : std::pow(m.pair.agreement.explained, 3); }},
    {"last_name_replaced", "it is about another name",
     [](const Measured& m) { return flag(m.names.is_last_replaced); }},
    {"stack", "the stacks agree", [](const Measured& m) { return m.pair.stack * m.pair.stack_distinctiveness; }},
    {"other_stack", "the stacks differ",
     [](const Measured& m) { return flag(m.has_stacks) * (1 - std::sqrt(m.pair.stack)); }},
    {"generic_unconfirmed", "a generic message without a like stack",
     [](const Measured& m) { return flag(m.is_generic()) * (1 - std::sqrt(m.pair.stack)); }},
    {"other_type", "the types differ", [](const Measured& m) { return flag(m.has_other_type()); }},
    {"only_quoted", "a sentence quotes the message", [](const Measured& m) { return flag(m.pair.theirs == nullptr); }},
    {"only_wrapper", "it is like a wrapper of yours", [](const Measured& m) { return flag(!m.pair.is_root_cause); }},
    {"other_product", "your paths name another forum's product",
     [](const Measured& m) { return flag(m.pair.is_other_product); }},
});

LinearModel model_for(std::string_view column) {
    std::vector<FeatureLabel> labels;
    labels.reserve(features.size());
    for (const auto& feature : features) labels.push_back({feature.name, feature.meaning});
    return {"verdict.tsv", column, std::move(labels)};
}

const LinearModel& same_model() {
    static const auto model = model_for("same");
    return model;
}

std::array<double, features.size()> values_of(const Measured& measured) {
    std::array<double, features.size()> values{};
    std::ranges::transform(features, values.begin(), [&](const Feature& feature) { return feature.value(measured); });
    return values;
}

bool is_worth_judging(const Comparison& pair) {
    return pair.ours != nullptr && !pair.ours->hides_cause &&
           (pair.has_same_signature() ||
            std::max(pair.agreement.overall(), pair.stack * pair.stack_distinctiveness) >= least_likeness);
}

/// A crash without a stack names no cause, but a thread that has no more to go on shows how to find one.
bool is_same_bare_crash(const Comparison& pair) {
    return pair.has_same_signature() && pair.ours->hides_cause && pair.is_root_cause && !pair.is_other_product &&
           pair.theirs->role == ErrorRole::symptom && pair.theirs->frames.empty() && pair.is_their_root_cause;
}

/// What too few labels show for the model to learn, but is never the same error.
bool cannot_be_same(const Measured& measured) {
    const bool other_bug = measured.is_generic() && measured.has_stacks && measured.pair.stack < least_likeness;
    const bool is_banner = measured.pair.theirs != nullptr && measured.pair.theirs->role == ErrorRole::banner;
    const auto& agreement = measured.pair.agreement;
    const bool each_says_more = !measured.pair.has_same_signature() && measured.pair.theirs != nullptr &&
                                agreement.covered < nearly_all && agreement.explained < nearly_all;
    const bool is_only_text = measured.pair.ours->is_guessed && measured.pair.theirs == nullptr;
    return !measured.pair.is_root_cause || is_only_text || each_says_more || measured.names.is_reordered ||
           measured.is_about_another_name() || other_bug || is_banner;
}

/// A message may be translated, and a generic one beside the user's own code has no stack to confirm it.
bool must_be_shown(const Measured& measured) {
    const auto& pair = measured.pair;
    if (!pair.is_root_cause) return false;
    if (pair.stack_distinctiveness >= telling_stack && pair.stack >= equal_stack && !measured.has_other_type())
        return true;
    const bool fails_in_own_code = pair.ours->frames.empty() || pair.ours->frames.front().threads == 0;
    return pair.has_same_signature() && !pair.is_other_product && fails_in_own_code;
}

}  // namespace

results::Confidence judge(const Comparison& comparison) {
    static const auto shown_model = model_for("shown");
    if (is_same_bare_crash(comparison)) return results::Confidence::similar;
    if (!is_worth_judging(comparison)) return results::Confidence::weak;
    const Measured measured(comparison);
    const auto values = values_of(measured);
    if (same_model().score(values) > 0 && !cannot_be_same(measured)) return results::Confidence::same;
    return must_be_shown(measured) || shown_model.score(values) > 0 ? results::Confidence::similar
                                                                    : results::Confidence::weak;
}

std::vector<Contribution> explain(const Comparison& comparison) {
    if (!is_worth_judging(comparison)) return {};
    return same_model().explain(values_of(Measured(comparison)));
}

}  // namespace priorfix::verdict
