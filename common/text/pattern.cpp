#include "common/text/pattern.hpp"

#include <re2/re2.h>

#include <stdexcept>

#include "common/text/strings.hpp"

namespace priorfix {

const re2::RE2& Pattern::compiled() const {
    std::call_once(once_, [this] {
        compiled_ = new re2::RE2(expression_, re2::RE2::Latin1);  // Lives as long as the program.
        if (!compiled_->ok() || compiled_->NumberOfCapturingGroups() >= static_cast<int>(Groups::capacity)) {
            throw std::logic_error(std::string("bad pattern: ") + expression_);
        }
    });
    return *compiled_;
}

bool Pattern::matches(std::string_view text) const {
    return contains(text, needle_) && re2::RE2::PartialMatch({text.data(), text.size()}, compiled());
}

Groups Pattern::find(std::string_view text) const {
    Groups groups;
    if (!contains(text, needle_)) return groups;
    std::array<re2::StringPiece, Groups::capacity> pieces;
    const auto& expression = compiled();
    groups.found = expression.Match({text.data(), text.size()}, 0, text.size(), re2::RE2::UNANCHORED, pieces.data(),
                                    expression.NumberOfCapturingGroups() + 1);
    if (!groups.found) return groups;
    for (std::size_t i = 0; i < pieces.size(); ++i) groups.text.at(i) = {pieces.at(i).data(), pieces.at(i).size()};
    groups.rest = text.substr(static_cast<std::size_t>(groups[0].data() - text.data()) + groups[0].size());
    return groups;
}

}  // namespace priorfix
