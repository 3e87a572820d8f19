#pragma once

#include <deque>
#include <functional>
#include <future>
#include <vector>

namespace priorfix {

/// Spreads work over cores, and takes up its results in the order in which it was given. The order decides which copy
/// of a thread wins and which forum it goes to, so it must not depend on the number of jobs.
class OrderedWork {
public:
    using Step = std::function<void()>;

    explicit OrderedWork(std::size_t jobs) : jobs_(jobs) {}

    /// `anywhere` runs on any thread, and then `in_order` within a later call to this object, which throws what they
    /// throw. `bytes` is how much they hold until then.
    void submit(Step anywhere, Step in_order, std::size_t bytes);
    void then(Step in_order) { submit({}, std::move(in_order), 0); }

    /// Runs all that is left.
    void finish();

private:
    /// Enough work to be worth a thread.
    struct Bundle {
        std::vector<Step> anywhere;
        std::vector<Step> in_order;
        std::size_t bytes = 0;
        std::future<void> done;
    };

    void start_bundle(std::launch where);
    void take_up_oldest();

    std::size_t jobs_;
    Bundle next_;
    std::deque<Bundle> started_;
    std::size_t started_bytes_ = 0;
};

}  // namespace priorfix
