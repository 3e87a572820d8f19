#include "common/cli/terminal.hpp"
#include "common/io/input_file.hpp"
#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "searcher/cli/commands.hpp"
#include "searcher/mcp/protocol.hpp"

namespace priorfix::cli {
namespace {

int run_mcp(const Arguments& arguments) {
    Index index(arguments.indexes());
    InputFile input("-");
    std::string line;
    const auto keep = [&](std::string_view text) { line += text.substr(0, limits::batch_line_bytes - line.size()); };
    const auto answer = [&] {
        if (const auto reply = trim(line).empty() ? "" : mcp::answer_message(index, line); !reply.empty())
            print(reply + '\n');
        line.clear();
    };
    for (auto chunk = input.read(); !chunk.empty(); chunk = input.read()) {
        for (; contains(chunk, '\n'); chunk = after(chunk, "\n")) {
            keep(before(chunk, "\n"));
            answer();
        }
        keep(chunk);
    }
    answer();
    return exit_found;
}

}  // namespace

Command mcp_command() {
    return {
        .name = "mcp",
        .operands = Operands::none,
        .summary = "serve a coding agent through the Model Context Protocol",
        .description =
            "Speaks the Model Context Protocol on standard input and output. Its tools match an error or a question, search, and read a thread. It changes nothing.",
        .examples = {"priorfix mcp --db ~/indexes/team"},
        .run = run_mcp};
}

}  // namespace priorfix::cli
