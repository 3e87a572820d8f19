#include "common/text/nearest.hpp"
#include "common/text/strings.hpp"
#include "common/text/tokens.hpp"
#include "common/text/unicode.hpp"
#include "common/text/wrap.hpp"
#include "common/thread/timestamp.hpp"
#include "tests/support/catch.hpp"

using namespace priorfix;

TEST_CASE("text splits into words as code and prose have them", "[text]") {
    const auto [text, expected] = GENERATE(table<std::string, Strings>({
        {"torch.nn.Linear(3, 4)", {"torch", "nn", "Linear", "3", "4"}},
        {"c10::Error in __init__", {"c10", "Error", "in", "__init__"}},
        {"C++ and C#, i++ ___", {"C++", "and", "C#", "i"}},
        {"Café 显存x", {"Café", "显", "存", "x"}},
        {"a\xff"
         "b",
         {"a", "b"}},
    }));
    const auto words = words_of(text);
    CHECK(Strings(words.begin(), words.end()) == expected);
}

TEST_CASE("identifiers split into their parts", "[text]") {
    const auto [word, expected] = GENERATE(table<std::string, Strings>({
        {"load_state_dict", {"load", "state", "dict"}},
        {"DataLoader", {"Data", "Loader"}},
        {"HTTPError", {"HTTP", "Error"}},
        {"BatchNorm2d", {"Batch", "Norm", "2d"}},
        {"GPUs", {"GPUs"}},
        {"c10", {"c10"}},
        {"__init__", {"init"}},
    }));
    std::vector<std::string_view> parts;
    split_identifier(word, parts);
    CHECK(Strings(parts.begin(), parts.end()) == expected);
}

TEST_CASE("terms ignore case, accents, width and underscores", "[text]") {
    CHECK(term_of("Café") == "cafe");
    CHECK(term_of("Cafe\u0301") == "cafe");
    CHECK(term_of("Straße") == "strasse");
    CHECK(term_of("ＣＵＤＡ") == "cuda");
    CHECK(term_of("data_loader") == term_of("DataLoader"));
    CHECK(term_of("が") != term_of("か"));
    CHECK(term_of(std::string(1000, 'x')).size() < 245);
}

TEST_CASE("addresses are noise and status codes are not", "[text]") {
    CHECK(is_noise("0x7ffd5e8c1234"));
    CHECK(is_noise("12b418a7818c4ca0893f"));
    CHECK_FALSE(is_noise("0x80004005"));
    CHECK_FALSE(is_noise("resnet50"));
}

TEST_CASE("printable text cannot steer a terminal", "[text]") {
    CHECK(printable("a\x1b[2Jb\u009bc\r\u202ed\n\te") == "a[2Jbcd\n\te");  // NOLINT(misc-misleading-bidirectional)
}

TEST_CASE("a byte order mark names the encoding, also across chunks", "[text]") {
    using namespace std::string_literals;
    Utf8Decoder decoder;
    std::string text(
        decoder.decode("\xff\xfe"
                       "a\0\xe9"s));
    text += decoder.decode("\0b\0"s);
    CHECK(text == "aéb");
    CHECK(Utf8Decoder().decode("\xef\xbb\xbf{}") == "{}");
}

TEST_CASE("wrapping counts columns and keeps long words whole", "[text]") {
    CHECK(wrap("one two three", 10, "- ", "  ") == "- one two\n  three\n");
    CHECK(wrap("see https://forum.example/long", 10, "", "") == "see\nhttps://forum.example/long\n");
    CHECK(wrap("\x1b[1mone\x1b[0m two", 7, "", "") == "\x1b[1mone\x1b[0m two\n");
    CHECK(wrap("显存不足", 4, "", "") == "显存\n不足\n");
    CHECK(fit("abcdefgh", 5) == "abcd…");
}

TEST_CASE("a slip finds its word", "[text]") {
    CHECK(nearest_word("serach", {"match", "search"}) == "search");
    CHECK(nearest_word("error.txt", {"match", "search"}).empty());
}

TEST_CASE("dates are read in every unambiguous spelling", "[text]") {
    const std::string spelling =
        GENERATE("2024-05-09T14:30:00Z", "2024-05-09T14:30:00.000Z", "2024-05-09T09:30:00-05:00",
                 "2024-05-09 14:30:00 UTC", "2024/5/9 14:30", "1715265000", "/Date(1715265000000)/");
    CHECK(format_timestamp(parse_timestamp(spelling).value_or(0), Precision::second) == "2024-05-09T14:30:00Z");
    CHECK_FALSE(parse_timestamp("05/09/2024"));
    CHECK_FALSE(parse_timestamp("2024-02-30"));
}

TEST_CASE("contains agrees with find wherever the part stands", "[text]") {
    const std::string part = GENERATE("", "a", "ab", "aab", "Traceback (most recent call last)");
    for (std::size_t size = 0; size < 70; ++size) {
        for (std::size_t at = 0; at <= size; ++at) {
            const auto text = std::string(size, 'a').insert(at, part).substr(0, size);
            REQUIRE(contains(text, part) == (text.find(part) != npos));
        }
    }
}

TEST_CASE("the first invalid sequence is found", "[text]") {
    CHECK(find_invalid_utf8("plain, café, \uFFFD and 😀") == npos);
    CHECK(find_invalid_utf8("more than eight caf\xE9") == 19);
    CHECK(find_invalid_utf8("é\xED\xA0\x80") == 2);
    CHECK(find_invalid_utf8("\xC0\xAF") == 0);
}
