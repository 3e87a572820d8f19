#pragma once

#include <string>
#include <vector>

namespace priorfix::run {

struct CommandOutcome {
    int status = 0;  ///< As a shell reports it: 128 more than a fatal signal, 127 if it was not found.
    int fatal_signal = 0;
    bool stopped = false;      ///< Somebody ended it, so it did not fail.
    bool control_c = false;    ///< It died of Ctrl-C.
    bool lost_output = false;  ///< As on a full disk. The command cannot know, since it wrote to us.
    std::string errors;  ///< The end of its standard error, and of its standard output where both go to one place.
    std::string output;  ///< The end of its standard output otherwise.
};

/// Runs a command with our input, passing on its output and our signals. Throws Error.
[[nodiscard]] CommandOutcome run_wrapped(std::vector<std::string> words);

}  // namespace priorfix::run
