#include "searcher/match/features.hpp"

#include <cmath>

#include "searcher/match/frame_similarity.hpp"
#include "searcher/match/knob.hpp"
#include "searcher/match/message_similarity.hpp"
#include "searcher/match/text_similarity.hpp"

namespace priorfix {
namespace {

void raise_to(double& best, double value) {
    best = std::max(best, value);
}

class Examiner {
public:
    explicit Examiner(const Clues& clues) : clues_(clues), index_of_(clues.words.size() * 4), frames_(clues) {
        for (std::size_t i = 1; i < clues.words.size(); ++i) index_of_[clues.words[i].id] = static_cast<WordIndex>(i);
        for (const auto& error : clues.errors) {
            messages_.emplace_back(clues, error);
            // rarity of the message as a whole
            double r = 0;
            std::vector<double> rs;
            for (const auto& p : error.pairs)
                if (p.threads > 0) rs.push_back(p.rarity);
            if (rs.empty())
                for (auto w : error.words) rs.push_back(clues.words[w].rarity);
            std::sort(rs.rbegin(), rs.rend());
            if (!rs.empty()) r = (rs[0] + rs[std::min<std::size_t>(1, rs.size() - 1)]) / 2;
            rarities_.push_back(r);
        }
    }

    [[nodiscard]] Wording translate(const std::vector<WordId>& ids) const {
        Wording wording(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i) wording[i] = index_of_.find(ids[i]);
        return wording;
    }

    [[nodiscard]] Evidence examine(const Profile& profile, const TranslatedThread& thread) const {
        Evidence evidence;
        auto& f = evidence.features;
        double best = 0;
        std::vector<double> per(messages_.size());
        for (std::size_t theirs = 0; theirs < profile.errors.size(); ++theirs) {
            const auto& error = profile.errors[theirs];
            const auto wording = translate(error.words);
            const auto stack = frames_.compare(error.frames);
            raise_to(f[Feature::frames], stack.shared);
            raise_to(f[Feature::frames_aligned], stack.aligned);
            double message = 0;
            for (std::size_t ours = 0; ours < messages_.size(); ++ours) {
                const auto& clue = clues_.errors[ours];
                const bool same_signature = clue.signature.id == error.signature;
                const double a = same_signature && clue.words.empty() ? 1 : messages_[ours].compare(wording).overall();
                raise_to(per[ours], a);
                raise_to(message, a * clue.weight * std::pow(rarities_[ours], knob("mrp", 1)));
                raise_to(f[Feature::message_info], a * a * clue.weight);
                if (same_signature) raise_to(f[Feature::signature], clue.weight * clue.signature.rarity);
                if (clue.type != 0 && clue.type == error.type) raise_to(f[Feature::type], clue.weight);
            }
            raise_to(f[Feature::message], message);
            raise_to(f[Feature::both], std::sqrt(message * stack.shared));
            if (message + stack.aligned > best) {
                best = message + stack.aligned;
                evidence.best_error = theirs;
            }
        }
        if (evidence.best_error && profile.errors[*evidence.best_error].post <= 1) f[Feature::in_opening] = best;
        for (std::size_t ours = 0; ours < messages_.size(); ++ours) {
            const double w = clues_.errors[ours].weight * std::pow(rarities_[ours], knob("mrp", 1));
            raise_to(f[Feature::message_title], w * messages_[ours].compare(thread.title).overall());
            if (ours >= 3) continue;
            for (std::size_t start = 0, end = 0; end < profile.text.size(); ++end) {
                if (profile.text[end] != line_break) continue;
                raise_to(f[Feature::message_line],
                         w * messages_[ours].compare(std::span(thread.text).subspan(start, end - start)).covered);
                start = end + 1;
            }
        }
        double sum = 0, all = 1e-9;
        for (std::size_t ours = 0; ours < messages_.size(); ++ours) {
            const double w = clues_.errors[ours].weight * rarities_[ours] * rarities_[ours];
            sum += w * per[ours];
            all += w;
        }
        f[Feature::all_messages] = sum / all;
        const double info = frames_.information() / (frames_.information() + knob("finfo", 1));
        f[Feature::frames_info] = f[Feature::frames] * info;
        f[Feature::frames_aligned] *= info;
        f[Feature::replies] = std::log1p(static_cast<double>(profile.replies)) / 3;
        f[Feature::length] = std::log1p(static_cast<double>(profile.text.size()) / 100) / 2.5;
        f[Feature::solved] = profile.solved ? 1 : 0;
        f[Feature::has_error] = profile.errors.empty() ? 0 : 1;
        if (!profile.errors.empty() && profile.errors[0].standing < Standing::plain && !per.empty())
            f[Feature::mismatch] = 1 - *std::ranges::max_element(per);
        evidence.confidence = !per.empty() && per[0] > 0.8   ? Confidence::same
                              : !per.empty() && per[0] > 0.4 ? Confidence::similar
                                                             : Confidence::weak;
        return evidence;
    }

private:
    const Clues& clues_;
    IdTable<WordIndex> index_of_;
    std::vector<MessageComparer> messages_;
    std::vector<double> rarities_;
    FrameComparer frames_;
};

}  // namespace

std::vector<Evidence> weigh_evidence(const Clues& clues, const std::vector<Candidate>& candidates) {
    const Examiner examiner(clues);
    std::vector<TranslatedThread> threads;
    std::vector<Evidence> evidence;
    for (const auto& candidate : candidates) {
        const auto& profile = candidate.profile;
        threads.push_back({examiner.translate(profile.title), examiner.translate(profile.text), profile.opening_size});
        evidence.push_back(examiner.examine(profile, threads.back()));
    }
    const auto overlaps = compare_texts(clues, threads);
    double best_words = 1e-9, best_pairs = 1e-9, best_retrieval = 1e-9;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        raise_to(best_words, overlaps[i].words);
        raise_to(best_pairs, overlaps[i].pairs);
        raise_to(best_retrieval, candidates[i].retrieval_score);
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        auto& f = evidence[i].features;
        const auto& o = overlaps[i];
        f[Feature::words] = o.words / best_words;
        f[Feature::pairs] = o.pairs / best_pairs;
        f[Feature::pairs_sat] = std::log1p(o.pairs * knob("psat", 2));
        f[Feature::opening_words] = o.opening_words / best_words;
        f[Feature::opening_pairs] = o.opening_pairs / best_pairs;
        f[Feature::title_words] = o.title_words / (o.title_words + knob("tw", 0.3));
        f[Feature::title_pairs] = o.title_pairs / (o.title_pairs + knob("tw", 0.3));
        f[Feature::title_share] = o.title_share;
        f[Feature::bm25] = candidates[i].retrieval_score / best_retrieval;
    }
    return evidence;
}

}  // namespace priorfix
