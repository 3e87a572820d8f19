#pragma once

#include <string>

namespace priorfix {

/// Makes the writer of an index wait with its next commit, for as long as this lives.
///
/// Xapian keeps one old revision, so a search that outlasts two commits has to start over, and beside a busy writer a
/// slow one would never end. The claim is a shared `flock` on the folder.
class ReadingClaim {
public:
    explicit ReadingClaim(const std::string& location);
    ReadingClaim(const ReadingClaim&) = delete;
    ReadingClaim& operator=(const ReadingClaim&) = delete;
    ~ReadingClaim();

private:
    int folder_;
};

/// Returns once no claim is held, or after a time, since a search may have been suspended.
void wait_for_reading_claims(const std::string& location);

}  // namespace priorfix
