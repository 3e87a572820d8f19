#include "common/store/shard_assignment.hpp"

#include "common/error.hpp"
#include "common/text/hash.hpp"
#include "common/text/strings.hpp"

namespace priorfix {

ShardAssignment ShardAssignment::parse(std::string_view text) {
    if (text.empty()) return {};
    const ShardAssignment share{parse_integer(trim(before(text, "/"))).value_or(0),
                                parse_integer(trim(after(text, "/"))).value_or(0)};
    if (share.number >= 1 && share.number <= share.count) return share;
    throw Error(Fault::usage,
                "--shard takes K/N with K from 1 to N, such as 1/2 or 2/2, not \"" + std::string(text) + '"');
}

std::string ShardAssignment::spelled() const {
    return count == 1 ? "" : std::to_string(number) + '/' + std::to_string(count);
}

bool ShardAssignment::holds(TopicId topic) const {
    return scramble(static_cast<std::uint64_t>(topic)) % static_cast<std::uint64_t>(count) ==
           static_cast<std::uint64_t>(number - 1);
}

}  // namespace priorfix
