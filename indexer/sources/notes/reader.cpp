#include "indexer/sources/notes/reader.hpp"

#include <filesystem>

#include "common/limits.hpp"
#include "common/text/hash.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/input/files.hpp"
#include "indexer/sources/markup.hpp"
#include "indexer/sources/notes/note_files.hpp"

namespace priorfix {
namespace {

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    return text.size() >= 2 && contains("\"'", text.front()) && text.back() == text.front()
               ? text.substr(1, text.size() - 2)
               : text;
}

/// Takes the lines between two "---" from the start of `text`, and reads their title and tags.
void take_front_matter(std::string_view& text, Thread& note) {
    if (!text.starts_with("---\n") || !contains(text, "\n---")) return;
    bool lists_tags = false;
    for (const auto line : split(before(text, "\n---"), '\n')) {
        const auto key = lowered(before(line, ":"));
        auto value = trim(after(line, ":"));
        if (key == "title") note.title = unquoted(value);
        const bool is_item = lists_tags && trim_left(line).starts_with("- ");
        lists_tags = is_item || key == "tags";
        if (!lists_tags) continue;
        if (is_item) value = after(line, "- ");
        if (consume(value, "[")) value = before(value, "]");
        for (const auto tag : split(value, ',')) {
            if (!unquoted(tag).empty()) note.tags.emplace_back(unquoted(tag));
        }
    }
    text = after(after(text, "\n---"), "\n");
}

Copy read_note(const std::string& markdown, Thread note) {
    const auto lines = replace_all(valid_utf8(markdown), "\r\n", "\n");
    auto text = trim_left(lines);
    take_front_matter(text, note);
    text = trim_left(text);
    const auto second_line = trim(before(after(text, "\n"), "\n"));
    const bool is_underlined = second_line.size() > 1 && second_line.find_first_not_of('=') == npos;
    if (note.title.empty() && (consume(text, "# ") || is_underlined)) {
        note.title = trim(before(text, "\n"));
        text = after(is_underlined ? after(text, "\n") : text, "\n");
    }
    if (note.title.empty()) note.title = std::filesystem::path(note.file).stem().string();
    note.set_posts({{.id = opening_post_id,
                     .number = 1,
                     .created_at = note.created_at,
                     .updated_at = note.created_at,
                     .read_at = note.read_at,
                     .cooked = render_markdown(text, {.keeps_line_breaks = false})}});
    return {std::move(note)};
}

class NotesReader final : public FileReader {
public:
    using FileReader::FileReader;

    [[nodiscard]] bool claims(const PlainFile& /*file*/) const override { return !context.notes_root.empty(); }

    void read(const PlainFile& file) override {
        const bool is_piped = file.changed_at == 0 && !file.among_others;
        if (!is_piped && !is_named_like_markdown(file.name)) return context.skip(file.name + ": not Markdown");
        if (is_hidden_or_dependency(file.path_in_archive))
            return context.skip(file.name + ": it is hidden, or in a folder of dependencies");
        if (contains(file.start, '\0'))
            return context.fail(file.name + ": binary data, or UTF-16 without a byte order mark; save it as UTF-8");

        const auto path = valid_utf8(whole_path(file.name));
        const auto folder = whole_path(context.notes_root) + '/';
        // Short enough to type, and the same in every run.
        constexpr std::uint64_t ids = 999'999'999;
        const Thread note{
            .id = static_cast<TopicId>(hash_text(path) % ids + 1),
            .slug = path.starts_with(folder) ? path.substr(folder.size()) : std::string(after_last_of(path, "/")),
            .created_at = file.changed_at,
            .read_at = now(),
            .site = SiteKind::notes,
            .file = path};
        auto text = read_whole_text(file, limits::post_bytes);
        const auto bytes = text.size();
        context.deliver(
            file.name, [note, text = std::move(text)] { return read_note(text, note); }, bytes);
    }
};

}  // namespace

std::unique_ptr<FileReader> notes_reader(const ReadingContext& context) {
    return std::make_unique<NotesReader>(context);
}

}  // namespace priorfix
