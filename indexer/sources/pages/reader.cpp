#include "indexer/sources/pages/reader.hpp"

#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "indexer/sources/pages/topic_page.hpp"

namespace priorfix {
namespace {

class PagesReader final : public FileReader {
public:
    using FileReader::FileReader;

    [[nodiscard]] bool claims(const PlainFile& file) const override {
        return file.start.starts_with('<') && contains_any(lowered(file.start), {"<!doctype html", "<html"});
    }

    void read(const PlainFile& file) override {
        auto html = read_whole_text(file, limits::reply_bytes);
        if (!pages::holds_posts(html)) {
            const bool is_bystander = file.among_others && !contains(lowered(after_last_of(file.name, "/")), ".json");
            if (is_bystander) return context.skip(file.name + ": a page without a topic");
            return context.fail(
                file.name + ": an HTML page without a topic's posts; add .json to the topic's address and save that");
        }
        if (pages::is_cut_short(html))
            context.fail(file.name +
                         ": the page is cut short, so only its whole posts count; save it again for the rest");
        const auto bytes = html.size();
        context.deliver(
            file.name, [name = file.name, html = std::move(html)] { return pages::read_topic_page(html, name); },
            bytes);
    }
};

}  // namespace

std::unique_ptr<FileReader> pages_reader(const ReadingContext& context) {
    return std::make_unique<PagesReader>(context);
}

}  // namespace priorfix
