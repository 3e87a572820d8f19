#include "common/analysis/word_joints.hpp"

#include <algorithm>
#include <bitset>

#include "common/text/hash.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"

namespace priorfix {
namespace {

constexpr std::size_t side_bytes = 3;
constexpr std::size_t bits_for_each_joint = 5;
constexpr std::size_t bits_set_by_joint = 3;

std::uint32_t spell_side(std::string_view bytes) {
    std::uint32_t side = 0;
    for (const char c : bytes) side = side << 8U | static_cast<unsigned char>(c);
    return side;
}

std::uint32_t start_side(std::string_view term) {
    return term.empty() || is_digit(term.front()) ? 0 : spell_side(term.substr(0, side_bytes));
}

std::uint32_t end_side(std::string_view term) {
    return term.empty() || is_digit(term.back())
               ? 0
               : spell_side(term.substr(term.size() - std::min(term.size(), side_bytes)));
}

void add_joint(std::uint32_t end, std::uint32_t start, std::vector<Joint>& joints) {
    if (end != 0 && start != 0) joints.push_back(static_cast<Joint>(scramble(std::uint64_t{end} << 32U | start)));
}

std::array<std::size_t, bits_set_by_joint> bits_of(Joint joint, std::size_t bytes) {
    constexpr std::uint32_t golden_ratio = 0x9E3779B1;
    std::array<std::size_t, bits_set_by_joint> bits{};
    for (auto& bit : bits) bit = std::uint64_t{joint *= golden_ratio} * (bytes * 8) >> 32U;
    return bits;
}

}  // namespace

WordSides::WordSides(std::string_view typed) {
    const auto whole = term_of(typed);
    starts.fill(start_side(whole));
    ends.fill(end_side(whole));
    std::vector<std::string_view> parts;
    split_identifier(typed, parts);
    if (parts.size() < 2) return;
    WordSides before;
    WordSides after;
    std::size_t spelled = 0;
    for (const auto part : parts) {
        const auto term = term_of(part);
        const auto rest = std::string_view(whole).substr(std::min(spelled, whole.size()));
        if (spelled == 0) starts[1] = start_side(term);
        after.starts = {start_side(rest), start_side(term)};
        add_joints(before, after, inner_joints);
        spelled += term.size();
        before.ends = {end_side(std::string_view(whole).substr(0, spelled)), end_side(term)};
    }
    ends[1] = before.ends[1];
}

void add_joints(const WordSides& first, const WordSides& second, std::vector<Joint>& joints) {
    for (std::size_t end = 0; end < (first.ends[0] == first.ends[1] ? 1U : 2U); ++end) {
        add_joint(first.ends.at(end), second.starts[0], joints);
        if (second.starts[1] != second.starts[0]) add_joint(first.ends.at(end), second.starts[1], joints);
    }
}

std::vector<Joint> joints_of_phrase(std::string_view phrase) {
    std::vector<Joint> joints;
    std::uint32_t end = 0;
    for (const auto word : words_of(phrase)) {
        const auto sides = is_noise(word) ? WordSides() : WordSides(word);
        if (sides.starts[0] == sides.starts[1]) add_joint(end, sides.starts[0], joints);
        end = sides.ends[0] == sides.ends[1] ? sides.ends[0] : 0;
    }
    return joints;
}

std::string pack_joints(const std::vector<Joint>& joints) {
    // Sorting them to count the distinct ones would take longer than all the rest.
    std::bitset<std::size_t{1} << 16U> seen;
    for (const auto joint : joints) seen[joint % seen.size()] = true;
    const auto distinct = seen.count() > seen.size() / 2 ? joints.size() : seen.count();
    std::string packed(distinct * bits_for_each_joint / 8 + 1, '\0');
    for (const auto joint : joints) {
        for (const auto bit : bits_of(joint, packed.size()))
            packed[bit / 8] = static_cast<char>(packed[bit / 8] | 1 << bit % 8);
    }
    return packed;
}

bool may_hold_joint(std::string_view packed, Joint joint) {
    return packed.empty() || std::ranges::all_of(bits_of(joint, packed.size()), [&](std::size_t bit) {
               return (packed[bit / 8] >> bit % 8 & 1) != 0;
           });
}

}  // namespace priorfix
