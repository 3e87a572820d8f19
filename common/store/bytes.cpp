#include "common/store/bytes.hpp"

#include <algorithm>
#include <array>

namespace priorfix {
namespace {

constexpr std::size_t word_id_bytes = 3;
constexpr std::size_t repeatable_words = 256;

}  // namespace

/// The count, the new ids, a bit for each id that says whether it is new, and a byte for each that is not.
ByteWriter& ByteWriter::repeating_words(const std::vector<WordId>& ids) {
    std::vector<WordId> fresh;
    std::string is_fresh((ids.size() + 7) / 8, '\0');
    std::string repeats;
    std::array<std::uint8_t, 8192> place_by_hash{};  // A clash only costs two bytes.
    for (std::size_t at = 0; at < ids.size(); ++at) {
        auto& place = place_by_hash[ids[at] % place_by_hash.size()];
        if (place < fresh.size() && fresh[place] == ids[at]) {
            repeats += static_cast<char>(place);
            continue;
        }
        if (fresh.size() < repeatable_words) place = static_cast<std::uint8_t>(fresh.size());
        fresh.push_back(ids[at]);
        is_fresh[at / 8] = static_cast<char>(is_fresh[at / 8] | 1 << at % 8);
    }
    number(ids.size()).words(fresh).bytes_.append(is_fresh).append(repeats);
    return *this;
}

std::vector<WordId> ByteReader::words() {
    std::vector<WordId> ids(count());
    const auto* bytes = reinterpret_cast<const unsigned char*>(take(ids.size() * word_id_bytes).data());
    for (auto& id : ids) {
        id = bytes[0] | WordId{bytes[1]} << 8U | WordId{bytes[2]} << 16U;
        bytes += word_id_bytes;
    }
    return ids;
}

std::vector<WordId> ByteReader::repeating_words() {
    std::vector<WordId> ids(count());
    auto fresh = words();
    const auto is_fresh = take((ids.size() + 7) / 8);
    const auto repeats = take(ids.size() - fresh.size());
    // Which kind comes next cannot be predicted, so both are read. Damaged bytes give wrong ids, but stay in bounds.
    const auto last_repeat = repeats.size() - 1;
    fresh.resize(std::max(ids.size(), repeatable_words));
    if (repeats.empty()) return {fresh.begin(), fresh.begin() + static_cast<std::ptrdiff_t>(ids.size())};
    std::size_t fresh_used = 0;
    for (std::size_t at = 0; at < ids.size(); ++at) {
        const std::size_t is_new = static_cast<unsigned char>(is_fresh[at / 8]) >> at % 8 & 1U;
        const std::size_t earlier = static_cast<unsigned char>(repeats[std::min(at - fresh_used, last_repeat)]);
        ids[at] = fresh[earlier + is_new * (fresh_used - earlier)];
        fresh_used += is_new;
    }
    return ids;
}

}  // namespace priorfix
