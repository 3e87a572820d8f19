#include "common/text/pattern.hpp"

#include <re2/re2.h>
#include <re2/set.h>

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

struct PatternSet::Compiled {
    re2::RE2::Set set{re2::RE2::Options(re2::RE2::Latin1), re2::RE2::UNANCHORED};
};

PatternSet::PatternSet(const std::vector<std::string_view>& expressions) : compiled_(std::make_shared<Compiled>()) {
    for (const auto expression : expressions) {
        if (compiled_->set.Add({expression.data(), expression.size()}, nullptr) < 0)
            throw std::logic_error("bad pattern: " + std::string(expression));
    }
    if (!compiled_->set.Compile()) throw std::logic_error("the patterns are too large");
}

std::uint64_t PatternSet::matching(std::string_view text) const {
    std::vector<int> found;
    compiled_->set.Match({text.data(), text.size()}, &found);
    std::uint64_t bits = 0;
    for (const int number : found) bits |= std::uint64_t{1} << static_cast<unsigned>(number);
    return bits;
}

}  // namespace priorfix
