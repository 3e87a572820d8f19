#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "indexer/sources/reader.hpp"

/// A dump's tables are lists of `<row a="..." />`. Some releases are not well-formed XML, and an XML parser gives up at
/// the first fault, so rows are cut out one by one. No entity but XML's own five is ever expanded.
namespace priorfix::stackexchange {

class Row {
public:
    explicit Row(std::string_view tag) : tag_(tag) {}

    [[nodiscard]] std::string_view tag() const { return tag_; }
    /// Unescaped once; empty if it is absent.
    [[nodiscard]] std::string text(std::string_view attribute) const;
    [[nodiscard]] std::int64_t number(std::string_view attribute) const;
    /// As it is written.
    [[nodiscard]] std::string_view raw(std::string_view attribute) const;

private:
    std::string_view tag_;
};

/// The name of a table's root element in lower case, such as "posts"; empty if `start` is not that of an XML file.
[[nodiscard]] std::string table_name(std::string_view start);

/// A row that is broken goes to `context` as a failure, with its line. Returns whether there was none.
bool for_each_row(const PlainFile& file, const ReadingContext& context, const std::function<void(Row)>& visit);

}  // namespace priorfix::stackexchange
