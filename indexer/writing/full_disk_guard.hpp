#pragma once

#include <functional>

namespace priorfix {

/// Xapian writes values in a destructor, so a full disk can end in `std::terminate`. While this lives, that ends the
/// program as any other full disk does: with `clear_up`, one line and exit status 2. One may live at a time.
class FullDiskGuard {
public:
    explicit FullDiskGuard(std::function<void()> clear_up);
    FullDiskGuard(const FullDiskGuard&) = delete;
    FullDiskGuard& operator=(const FullDiskGuard&) = delete;
    ~FullDiskGuard();
};

}  // namespace priorfix
