#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/text/unicode.hpp"
#include "indexer/adding/forum_choice.hpp"
#include "indexer/cli/commands.hpp"

namespace priorfix {
namespace {

int run_rename(const cli::Arguments& arguments) {
    const auto& names = arguments.operands;
    const auto choice = make_forum_choice(names.size() == 2 ? names.back() : "", arguments.text("url"));
    if (names.empty() || names.size() > 2 || !choice.is_given())
        throw Error(Fault::usage, "name a forum, and then its new name, a new --url, or both");

    IndexWriter writer(writer_options(arguments, IndexFolder::IfMissing::fail));
    auto& forum = writer.catalog().at(writer.catalog().require(names.front()).id);
    if (const auto* other = writer.catalog().named(choice.name); other != nullptr && other != &forum) {
        throw Error(Fault::usage, "there is a forum \"" + other->name + "\" already");
    }
    if (!choice.name.empty()) forum.name = choice.name;
    if (!choice.url.empty()) {
        forum.move_to(choice.url);
        auto sources = writer.sources();
        for (auto& source : sources) {
            if (!source.is_live() || source.forum != forum.id) continue;
            source.url = choice.url;
            source.bookmark = {};  // The next sync makes sure that it is the same forum.
        }
        writer.save_sources(sources);
    }
    writer.commit();
    cli::print(printable(names.front() + " is now" + (choice.name.empty() ? "" : ' ' + forum.name) +
                         (choice.url.empty() ? "" : " at " + forum.url) + '\n'));
    return cli::exit_found;
}

}  // namespace

cli::Command rename_command() {
    return {
        .name = "rename",
        .operand_usage = "FORUM [NEW_NAME]",
        .operands = cli::Operands::plain,
        .summary = "change a forum's name or address",
        .description =
            "Changes what a forum is called, or where its links lead. A forum that is synced is then asked at the new address, with the same key file.",
        .options = {{"url", "BASE", "the new address"}},
        .examples = {"priorfix-index rename discuss.pytorch.org pytorch",
                     "priorfix-index rename pytorch --url https://forum.example"},
        .run = run_rename};
}

}  // namespace priorfix
