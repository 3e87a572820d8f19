#pragma once

#include <cstddef>
#include <string>

/// Bounds on input, each set well above what real forums and logs hold. docs/input.md lists them.
namespace priorfix::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// For the message that names a limit.
inline std::string in_mebibytes(std::size_t bytes) {
    return std::to_string(bytes / mebibyte) + " MiB";
}

constexpr std::size_t json_depth = 128;
constexpr std::size_t topic_bytes = 128 * mebibyte;
constexpr std::size_t post_bytes = 4 * mebibyte;
/// libxml2 searches all open elements at each end tag, and all of a tag's attributes at each new one.
constexpr std::size_t html_depth = 250;
constexpr std::size_t html_attributes = 1000;
/// One reply of a live forum, once it is decompressed.
constexpr std::size_t reply_bytes = 64 * mebibyte;
/// An archive may expand to this many times its size, and by `free_expansion_bytes` more. Forums reach about 15.
constexpr std::size_t expansion_ratio = 500;
constexpr std::size_t free_expansion_bytes = 256 * mebibyte;
constexpr std::size_t archive_depth = 3;
/// Of a longer paste only the end is used, since that is where a log has its error.
constexpr std::size_t paste_bytes = mebibyte;
constexpr std::size_t batch_line_bytes = 16 * mebibyte;
constexpr std::size_t query_bytes = 4096;
/// A request to the server. It has this many seconds to arrive, and as many for its reply to be taken.
constexpr std::size_t request_bytes = 4 * mebibyte;
constexpr std::size_t header_bytes = 32768;
constexpr std::size_t header_line_bytes = 8192;  ///< Set by cpp-httplib.
constexpr std::size_t request_seconds = 10;
/// The processor time of one search; see Deadline.
constexpr double search_seconds = 1.2;
/// A `prefix*` stands for at most this many words, the commonest, and all prefixes of a query share the second number.
constexpr std::size_t prefix_words = 1000;
constexpr std::size_t words_of_all_prefixes = 2000;
/// The indexed words that a query stands for, with all their forms. Xapian holds about 20 KB for each.
constexpr std::size_t query_words = 4000;
/// A filter may be tested on every thread, where no deadline can interrupt it.
constexpr std::size_t query_filters = 64;
constexpr std::size_t filter_values = 1000;
/// Errors are looked for in this much of each line.
constexpr std::size_t line_bytes = 8192;
/// A longer word is cut, the same way in posts and queries. Xapian refuses terms over 245 bytes.
constexpr std::size_t word_bytes = 96;

}  // namespace priorfix::limits
