#include "searcher/match/examiner.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace priorfix {
namespace {

// How far a message has to agree; see Agreement.
constexpr double same_agreement = 0.85;
constexpr double similar_agreement = 0.4;
constexpr double core_explained = 0.8;
/// Below this much information a message, such as "index out of range", fits many unrelated failures.
constexpr double telling_information = 2.5;
/// Such a message needs this much of the stack in common.
constexpr double confirming_frames = 0.25;
constexpr double same_frames = 0.8;
constexpr double similar_frames = 0.5;

/// The errors after these are symptoms, and not worth a pass over each thread's text.
constexpr std::size_t errors_sought_in_text = 3;

void raise_to(double& best, double value) {
    best = std::max(best, value);
}

}  // namespace

Examiner::Examiner(const Clues& clues) : clues_(clues), index_of_(clues.words.size() * 4), frames_(clues) {
    for (std::size_t i = 1; i < clues.words.size(); ++i) index_of_[clues.words[i].id] = static_cast<WordIndex>(i);
    for (const auto& error : clues.errors) messages_.emplace_back(clues, error);
}

Wording Examiner::translate(const std::vector<WordId>& ids) const {
    Wording wording(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) wording[i] = index_of_.find(ids[i]);
    return wording;
}

TranslatedThread Examiner::translate(const Profile& profile) const {
    return {translate(profile.title), translate(profile.text)};
}

Evidence Examiner::examine(const Profile& profile, const TranslatedThread& thread) const {
    Evidence evidence;
    compare_errors(profile, evidence);
    find_messages_in_text(profile, thread, evidence);
    evidence.features[Feature::replies] = std::log1p(static_cast<double>(profile.replies)) / 3;
    evidence.features[Feature::solved] =
        static_cast<double>(profile.answer) / static_cast<double>(AnswerGrade::accepted);
    return evidence;
}

Confidence Examiner::judge(const ErrorClues& ours, double agreement, double stack, const ErrorProfile* theirs) const {
    const auto& root = clues_.errors.front();
    const bool telling_stack = stack >= similar_frames && frames_.distinctiveness() >= similar_frames &&
                               (root.words.empty() || agreement >= similar_agreement / 2);
    if (agreement < similar_agreement && !telling_stack) return Confidence::weak;
    // A wrapper reads the same around any cause.
    if (&ours != &root)
        return agreement >= same_agreement && !ours.is_incidental ? Confidence::similar : Confidence::weak;
    if (root.words.empty() && root.type == 0)
        return stack >= same_frames && telling_stack ? Confidence::same : Confidence::similar;
    if (agreement < same_agreement) return Confidence::similar;

    const bool other_type = theirs != nullptr && root.type != 0 && theirs->type != 0 && root.type != theirs->type;
    const bool has_stacks = theirs != nullptr && !theirs->frames.empty() && !root.frames.empty();
    const bool same_signature = theirs != nullptr && theirs->signature == root.signature.id;
    if (messages_.front().information() >= telling_information) return Confidence::same;
    if (other_type && !same_signature) return Confidence::similar;
    const bool confirmed = has_stacks && root.signature.threads > 1 ? stack >= confirming_frames : same_signature;
    return confirmed ? Confidence::same : Confidence::similar;
}

void Examiner::compare_errors(const Profile& profile, Evidence& evidence) const {
    auto& features = evidence.features;
    double best_agreement = 0;
    double best_likeness = 0;
    for (std::size_t number = 0; number < profile.errors.size(); ++number) {
        const auto& theirs = profile.errors[number];
        const auto wording = translate(theirs.words);
        const double stack = frames_.compare(theirs.frames);
        raise_to(features[Feature::frames], stack);

        double message = 0;
        auto confidence = Confidence::weak;
        for (std::size_t i = 0; i < messages_.size(); ++i) {
            const auto& ours = clues_.errors[i];
            const bool same_signature = ours.signature.id == theirs.signature;
            const auto parts = messages_[i].compare(wording);
            const double agreement = same_signature && ours.words.empty() ? 1 : parts.overall();
            // Later releases add to a message, so theirs may be only the core of ours.
            const bool is_core =
                parts.explained >= core_explained && parts.covered >= similar_agreement / 2 && wording.size() >= 3;
            const double judged = same_signature ? 1 : std::max(agreement, is_core ? similar_agreement : 0);
            raise_to(best_agreement, agreement);
            raise_to(message, agreement * ours.weight * std::sqrt(messages_[i].rarity()));
            if (same_signature) raise_to(features[Feature::signature], ours.weight * ours.signature.rarity);
            confidence = std::min(confidence, judge(ours, judged, stack, &theirs));
        }
        raise_to(features[Feature::message], message);
        // Those who post the same error again later mostly only join the question.
        const auto post_of_best = evidence.best_error ? profile.errors[*evidence.best_error].post : theirs.post;
        const bool is_repeat = confidence == Confidence::same && theirs.post > std::max<PostNumber>(post_of_best, 1);
        if (confidence < evidence.confidence ||
            (confidence == evidence.confidence && message + stack > best_likeness && !is_repeat)) {
            evidence.confidence = confidence;
            evidence.best_error = number;
            best_likeness = message + stack;
        }
    }
    // Frames decide where the message is a common one.
    const double message_rarity = messages_.empty() ? 0 : messages_.front().rarity();
    features[Feature::frames] *= frames_.distinctiveness() * (1 - 0.6 * message_rarity);
    const bool has_clear_error = !profile.errors.empty() && profile.errors.front().standing < Standing::plain;
    features[Feature::no_other_error] = has_clear_error ? best_agreement : 1;
}

void Examiner::find_messages_in_text(const Profile& profile, const TranslatedThread& thread, Evidence& evidence) const {
    const std::span text(thread.text);
    for (std::size_t i = 0; i < std::min(messages_.size(), errors_sought_in_text); ++i) {
        const auto& message = messages_[i];
        const double weight = clues_.errors[i].weight * std::sqrt(message.rarity());
        auto found = message.find_in(text.first(profile.opening_size), message.find_in(thread.title));
        raise_to(evidence.features[Feature::message_in_question], weight * message.covered_by(found));
        found = message.find_in(text.subspan(profile.opening_size), found);
        raise_to(evidence.features[Feature::message_phrases], weight * message.covered_by(found));
        if (i > 0 || message.covered_by(found) < similar_agreement || evidence.confidence == Confidence::same) continue;

        // People quote a message inside a sentence, where no parser sees it.
        double quoted = message.covered_by(message.find_in(thread.title));
        for (std::size_t start = 0, end = 0; end < text.size(); ++end) {
            if (profile.text[end] != line_break) continue;
            raise_to(quoted, message.covered_by(message.find_in(text.subspan(start, end - start))));
            start = end + 1;
        }
        // A line's other words are not held against it, so it has to cover more.
        const auto confidence = judge(clues_.errors.front(), std::min(quoted * quoted + 0.1, quoted), 0, nullptr);
        if (confidence >= evidence.confidence) continue;
        if (evidence.confidence == Confidence::weak) evidence.best_error.reset();
        evidence.confidence = confidence;
    }
}

}  // namespace priorfix
