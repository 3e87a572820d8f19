#include "searcher/cli/commands.hpp"

int main(int argc, char** argv) {
    return priorfix::cli::run_program(priorfix::cli::searcher_program(), argc, argv);
}
