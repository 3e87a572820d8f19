#include "indexer/sources/notes/note_files.hpp"

#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace priorfix {
namespace {

using Names = std::vector<std::string>;

Names notes_below(const std::filesystem::path& folder) {
    LeftOutPaths left_out;
    Names names;
    for (const auto& file : list_notes(folder, "", left_out))
        names.push_back(std::filesystem::path(file.path).lexically_relative(folder));
    return names;
}

}  // namespace

TEST_CASE("a folder of notes has no hidden file, dependency or ignored file", "[notes]") {
    const ScratchFolder folder;
    for (const auto* name :
         {"a.md", "sub/b.md", ".hidden.md", ".secret/c.md", "node_modules/p/README.md", "env/pyvenv.cfg",
          "env/lib/x.md", "draft.local.md", "kept.local.md", "build/out.md", "sub/mine.md"})
        folder.write(name, "text");
    folder.write(".gitignore", "*.local.md\r\n!kept.local.md\r\n/build/\r\n");
    folder.write("sub/.gitignore", "mine.md\n");
    CHECK(notes_below(folder.path) == Names{"a.md", "kept.local.md", "sub/b.md"});
    CHECK(notes_below(folder.path / "node_modules") == Names{"p/README.md"});
}

TEST_CASE("a link among notes counts only if it leads to another of them", "[notes]") {
    const ScratchFolder folder;
    for (const auto* name : {"notes/a.md", "notes/.secret/b.md", "notes/prod.env", "outside/c.md"})
        folder.write(name, "text");
    const std::map<std::string, std::string> links{{"same.md", "a.md"},           {"hidden.md", ".secret/b.md"},
                                                   {"env.md", "prod.env"},        {"out", "../outside"},
                                                   {"out.md", "../outside/c.md"}, {"up", ".."}};
    for (const auto& [name, target] : links) std::filesystem::create_symlink(target, folder.path / "notes" / name);
    CHECK(notes_below(folder.path / "notes") == Names{"a.md", "prod.env", "same.md"});
    CHECK(notes_below(folder.path / "notes/out") == Names{"c.md"});
    const std::string through_link = folder.path / "notes/out/c.md";
    LeftOutPaths left_out;
    CHECK(list_notes(through_link, glob_folder_of({through_link}), left_out).size() == 1);
    CHECK(list_notes(through_link, glob_folder_of({through_link, folder.path / "notes/a.md"}), left_out).empty());
    CHECK(left_out.contains(through_link));
}

}  // namespace priorfix
