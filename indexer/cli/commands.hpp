#pragma once

#include "common/cli/command.hpp"
#include "indexer/writing/index_writer.hpp"

namespace priorfix {

[[nodiscard]] cli::Command add_command();
[[nodiscard]] cli::Command status_command();

[[nodiscard]] inline cli::Program indexer_program() {
    return {
        "priorfix-index", "keeps the index of forum threads that priorfix searches", {add_command(), status_command()}};
}

/// For the commands that write.
[[nodiscard]] cli::Option jobs_option();
[[nodiscard]] WriterOptions writer_options(const cli::Arguments& arguments, IndexFolder::IfMissing if_missing);

}  // namespace priorfix
