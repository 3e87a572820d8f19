#include "indexer/input/ordered_work.hpp"

#include <utility>

#include "common/limits.hpp"

namespace priorfix {
namespace {

constexpr std::size_t bundle_bytes = limits::mebibyte / 2;
constexpr std::size_t bytes_per_step = 256;

}  // namespace

void OrderedWork::submit(Step anywhere, Step in_order, std::size_t bytes) {
    if (anywhere) next_.anywhere.push_back(std::move(anywhere));
    next_.in_order.push_back(std::move(in_order));
    next_.bytes += bytes + bytes_per_step;
    if (next_.bytes < bundle_bytes) return;
    start_bundle(jobs_ > 1 ? std::launch::async : std::launch::deferred);
    // Counted in bytes, so that huge topics are not held several at a time.
    while (started_bytes_ > 2 * jobs_ * bundle_bytes) take_up_oldest();
}

void OrderedWork::finish() {
    start_bundle(std::launch::deferred);
    while (!started_.empty()) take_up_oldest();
}

void OrderedWork::start_bundle(std::launch where) {
    auto& bundle = started_.emplace_back(std::exchange(next_, {}));
    started_bytes_ += bundle.bytes;
    bundle.done = std::async(where, [steps = std::move(bundle.anywhere)] {
        for (const auto& step : steps) step();
    });
}

void OrderedWork::take_up_oldest() {
    auto bundle = std::move(started_.front());
    started_.pop_front();
    started_bytes_ -= bundle.bytes;
    bundle.done.get();
    for (const auto& step : bundle.in_order) step();
}

}  // namespace priorfix
