#include "indexer/sources/stackexchange/reader.hpp"

#include <map>
#include <utility>

#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "indexer/sources/stackexchange/dump.hpp"

namespace priorfix {
namespace {

using stackexchange::Dump;
using stackexchange::Row;

const std::map<std::string, void (Dump::*)(Row)>& used_tables() {
    static const std::map<std::string, void (Dump::*)(Row)> tables{{"posts", &Dump::add_post},
                                                                   {"comments", &Dump::add_comment},
                                                                   {"postlinks", &Dump::add_link},
                                                                   {"users", &Dump::add_user}};
    return tables;
}

class DumpReader final : public FileReader {
public:
    using FileReader::FileReader;

    [[nodiscard]] bool claims(const PlainFile& file) const override {
        const auto table = stackexchange::table_name(file.start);
        return used_tables().contains(table) || is_one_of(table, {"tags", "votes", "badges", "posthistory"});
    }

    void read(const PlainFile& file) override {
        const auto table = used_tables().find(stackexchange::table_name(file.start));
        if (table == used_tables().end()) return context.skip(file.name + ": a table without posts");
        auto name = stackexchange_dump_of(file.name);
        if (name.empty()) name = file.name.substr(0, file.name.rfind('/') + 1) + '*';
        if (name != dump_name_) finish();
        if (!dump_) dump_ = std::make_shared<Dump>(file.name);
        dump_name_ = name;
        // Reading may also end in an exception.
        const bool was_sound = std::exchange(dump_->is_sound, false);
        const bool is_sound =
            stackexchange::for_each_row(file, context, [&](Row row) { (*dump_.*table->second)(row); });
        dump_->is_sound = was_sound && is_sound;
    }

    void finish() override {
        const auto dump = std::exchange(dump_, nullptr);
        if (!dump) return;
        dump->finish_adding();
        if (dump->questions().empty())
            return context.fail(dump->path() + ": no questions came with it; add it together with Posts.xml");
        for (const auto& question : dump->questions()) {
            // Its answers and comments are not known yet, and are usually a few times as long.
            constexpr std::size_t thread_to_question = 4;
            context.deliver(
                dump->path() + ": question " + std::to_string(question.id),
                [dump, &question] { return dump->thread_of(question); }, thread_to_question * question.row.size);
        }
        context.work.then([&to = context.listener] { to.on_file_end(); });
        if (const auto orphans = dump->count_orphans(); orphans > 0)
            context.skip(dump->path() + ": " + counted(orphans, "answer") +
                         " or comments whose question is not in the dump");
    }

private:
    std::shared_ptr<Dump> dump_;
    std::string dump_name_;
};

}  // namespace

std::string stackexchange_dump_of(const std::string& path) {
    // The largest site has an archive for each table.
    static const Pattern table{
        "",
        R"((?i)^(|.*?[/-])(?:Posts|Comments|PostLinks|Users|Tags|Votes|Badges|PostHistory)\.(?:xml(?:\.\w+)?|7z(?:/\w+\.xml)?)$)"};
    const auto found = table.find(path);
    return found ? std::string(found[1]) + '*' : "";
}

std::unique_ptr<FileReader> stackexchange_reader(const ReadingContext& context) {
    return std::make_unique<DumpReader>(context);
}

}  // namespace priorfix
