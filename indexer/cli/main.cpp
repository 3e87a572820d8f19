#include <csignal>

#include "indexer/cli/commands.hpp"

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error with a message, as a full disk is.
    return priorfix::cli::run_program(priorfix::indexer_program(), argc, argv);
}
