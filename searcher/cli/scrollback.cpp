#include "searcher/cli/scrollback.hpp"

#include <array>
#include <cstdio>

#include "common/error.hpp"
#include "common/io/environment.hpp"
#include "common/text/strings.hpp"
#include "common/trace/parse.hpp"

namespace priorfix::cli {
namespace {

std::string capture_pane() {
    // -J joins the lines that the terminal wrapped.
    auto* tmux = popen("tmux capture-pane -p -J -S -5000", "r");  // NOLINT(cert-env33-c): a fixed command.
    api::PasteBuffer screen;
    std::array<char, 4096> chunk{};
    for (std::size_t size = 0; tmux != nullptr && (size = std::fread(chunk.data(), 1, chunk.size(), tmux)) > 0;)
        screen.append({chunk.data(), size});
    if (tmux == nullptr || pclose(tmux) != 0)
        throw Error(Fault::system, "tmux did not give its scrollback; copy the error, and pipe it in");
    return screen.text();
}

/// The output of each command, as told by the start of the prompt on the last line. Results of ours quote other errors.
std::vector<std::string> outputs_in(std::string_view screen) {
    constexpr std::size_t steady_prompt_bytes = 4;
    const auto lines = split(trim_right(screen), '\n');
    const auto own_line = lines.empty() ? "" : lines.back();
    const auto prompt =
        contains(own_line, "--screen") ? before(own_line, "priorfix").substr(0, steady_prompt_bytes) : "";
    std::vector<std::string> outputs(1);
    bool is_ours = false;
    for (const auto line : lines) {
        if (!trim(prompt).empty() && line.starts_with(prompt)) {
            is_ours = contains(line, "priorfix") && contains(line, "--screen");
            outputs.emplace_back();
        } else if (!is_ours) {
            outputs.back().append(trim_right(line)).append("\n");
        }
    }
    return outputs;
}

}  // namespace

api::Paste read_scrollback() {
    if (environment("TMUX").empty())
        throw Error(Fault::usage, "--screen works only inside tmux; elsewhere copy the error, and pipe it in");
    const auto outputs = outputs_in(capture_pane());
    for (auto output = outputs.rbegin(); output != outputs.rend(); ++output) {
        const auto errors = parse_errors(*output);
        if (!errors.empty() && errors.front().role != ErrorRole::warning) return api::paste_of(*output);
    }
    throw Error(Fault::not_found, "there is no error in this pane's scrollback");
}

}  // namespace priorfix::cli
