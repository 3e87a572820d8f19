#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace priorfix {

struct Version {
    std::string name;    ///< In lower case, such as "torch".
    std::string number;  ///< Such as "1.4.0".
    bool operator==(const Version&) const = default;
};

/// Adds the versions that a line names, in words ("PyTorch 1.4"), as a requirement ("numpy==1.21") or in a path
/// ("python3.6/"). The first of each name is kept, and only a few in all.
void note_versions(std::string_view line, std::vector<Version>& versions);

}  // namespace priorfix
