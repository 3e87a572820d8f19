#include "searcher/match/frame_similarity.hpp"

#include <cmath>

#include "searcher/match/knob.hpp"

namespace priorfix {
namespace {

std::size_t count_frames(const Clues& clues) {
    std::size_t count = 0;
    for (const auto& error : clues.errors) count += error.frames.size();
    return count;
}

}  // namespace

FrameComparer::FrameComparer(const Clues& clues) : entries_(count_frames(clues)) {
    for (const auto& error : clues.errors) {
        // Common frames, such as a runtime's own unwinding, hardly move the others away from the failure.
        double depth = 0;
        for (const auto& frame : error.frames) {
            auto& entry = entries_[frame.id];
            if (entry.weight == 0) {
                const double rarity = std::pow(frame.rarity, knob("frp", 2));
                entry = {
                    rarity * (frame.threads == 0 ? knob("funseen", 0.3) : 1) / std::pow(1 + depth, knob("fdp", 0.7)),
                    rarity, depth};
                total_ += entry.weight;
                top_total_ += entry.weight * std::exp(-depth * knob("ftop", 0.5));
            }
            depth += entry.rarity;
        }
    }
}

FrameComparer::Overlap FrameComparer::compare(const std::vector<WordId>& frames) const {
    if (total_ <= 0) return {};
    Overlap overlap;
    double depth = 0;
    for (const auto id : frames) {
        const auto& entry = entries_.find(id);
        if (entry.weight > 0) {
            overlap.shared += entry.weight / total_;
            overlap.aligned += entry.weight / top_total_ * std::exp(-std::max(depth, entry.depth) * knob("ftop", 0.5));
        }
        depth += entry.weight > 0 ? entry.rarity : knob("fother", 0.4);
    }
    return overlap;
}

}  // namespace priorfix
