#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/wording.hpp"
#include "common/error.hpp"

/// The packing of stored values: variable-length numbers, and texts and word lists behind their size.
namespace priorfix {

[[nodiscard]] inline std::string damage_message(const std::string& what) {
    return "the index is damaged (" + what + "); run `priorfix-index check`";
}

[[noreturn]] inline void throw_damaged(const std::string& what) {
    throw Error(Fault::index_damaged, damage_message(what));
}

class ByteWriter {
public:
    template <typename Number>
    ByteWriter& number(Number number) {
        auto rest = static_cast<std::uint64_t>(number);
        for (; rest >= 0x80; rest >>= 7U) bytes_ += static_cast<char>(rest | 0x80U);
        bytes_ += static_cast<char>(rest);
        return *this;
    }
    ByteWriter& text(std::string_view text) {
        number(text.size()).bytes_ += text;
        return *this;
    }
    ByteWriter& words(const std::vector<WordId>& ids) {
        number(ids.size());
        for (const WordId id : ids)
            bytes_ += {static_cast<char>(id), static_cast<char>(id >> 8U), static_cast<char>(id >> 16U)};
        return *this;
    }
    /// For running text. An id that stood among the first 256 distinct ones takes one byte when it comes again.
    ByteWriter& repeating_words(const std::vector<WordId>& ids);
    [[nodiscard]] std::string take() { return std::move(bytes_); }

private:
    std::string bytes_;
};

/// Throws Error if the bytes end too soon.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <typename Number = std::int64_t>
    Number number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = static_cast<unsigned char>(take(1).front());
            value |= (byte & 0x7FU) << shift;
            if (byte < 0x80) break;
        }
        return static_cast<Number>(value);
    }
    /// The number of items that follow, each of at least one byte.
    std::size_t count() {
        const auto items = number<std::size_t>();
        if (items > rest_.size()) throw_damaged("a stored value is cut short");
        return items;
    }
    std::string text() { return std::string(take(count())); }
    std::vector<WordId> words();
    std::vector<WordId> repeating_words();
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw_damaged("a stored value is cut short");
        const auto taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::string_view rest_;
};

}  // namespace priorfix
