#include "indexer/input/json_splitter.hpp"

#include "tests/support/catch.hpp"

using namespace priorfix;

TEST_CASE("a stream splits into its objects however it is chunked", "[sources]") {
    const auto [input, expected] = GENERATE(table<std::string, Strings>({
        {R"([{"a":"}\""},{"b":{}}])", {R"({"a":"}\""})", R"({"b":{}})"}},
        {"{\"a\":1}\r\n\r\n{\n \"b\": [\n{}\n]\n}", {"{\"a\":1}", "{\n \"b\": [\n{}\n]\n}"}},
        {"{\"a\":1}\n{\"b\":\"cut\n{\"c\":1}\n", {"{\"a\":1}", "fault at 2", "{\"c\":1}"}},
        {"{\"a\":1}\n{\"b\":\n{\"c\":1}\n", {"{\"a\":1}", "fault at 2", "{\"c\":1}"}},
        {"oops\nmore\n{\"a\":1}", {"fault at 1", "{\"a\":1}"}},
        {"[\n{\"a\":1},\n{\"b\"", {"{\"a\":1}", "fault at 3"}},
        {"[{},null,{}]\xEF\xBB\xBF{}", {"{}", "{}", "{}"}},
        {"[{\"a\":1}", {"{\"a\":1}", "fault at 1"}},
    }));
    const std::size_t chunk = GENERATE(1U, 3U, 1000U);
    Strings pieces;
    JsonSplitter splitter([&](const Piece& piece) {
        pieces.push_back(piece.kind == Piece::Kind::object ? piece.text
                                                           : "fault at " + std::to_string(piece.position.line));
    });
    for (std::size_t at = 0; at < input.size(); at += chunk) splitter.feed(std::string_view(input).substr(at, chunk));
    splitter.finish();
    CAPTURE(input, chunk);
    CHECK(pieces == expected);
}
