#include "indexer/cli/commands.hpp"

int main(int argc, char** argv) {
    return priorfix::cli::run_program(priorfix::indexer_program(), argc, argv);
}
