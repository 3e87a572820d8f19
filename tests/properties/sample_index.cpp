#include "tests/properties/sample_index.hpp"

#include <unistd.h>

#include <filesystem>

#include "indexer/adding/add_files.hpp"

namespace priorfix::properties {
namespace {

struct SampleFolder {
    SampleFolder() {
        Report report;
        IndexWriter writer({path, IndexFolder::IfMissing::create});
        add_sources(
            find_sources({PRIORFIX_TESTS "/sample/forum.json"}, {.choice = make_forum_choice("sample", "")}, report),
            writer, report);
        writer.commit();
    }
    ~SampleFolder() { std::filesystem::remove_all(path); }

    std::string path = std::filesystem::temp_directory_path() / ("priorfix-sample-" + std::to_string(getpid()));
};

}  // namespace

Index& sample_index() {
    static const SampleFolder folder;
    static Index index({folder.path});
    return index;
}

}  // namespace priorfix::properties
