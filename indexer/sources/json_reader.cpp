#include "indexer/sources/json_reader.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/input/json_splitter.hpp"
#include "indexer/sources/sources.hpp"

namespace priorfix {
namespace {

Position advance(Position position, std::string_view text) {
    const auto last_break = text.rfind('\n');
    if (last_break == npos) return {position.line, position.column + text.size()};
    return {position.line + static_cast<std::size_t>(std::ranges::count(text, '\n')), text.size() - last_break};
}

bool is_numbered_line(std::string_view line) {
    line = trim(line);
    const auto rest = line.substr(std::min(line.find_first_not_of("0123456789"), line.size()));
    return rest.size() < line.size() &&
           (rest.empty() ||
            starts_with_any(trim_left(rest.substr(contains(":.|", rest[0]) ? 1 : 0)), {"{", "[", "\""}));
}

std::string describe_stray_text(std::string_view text) {
    if (contains(text, '\0')) return "binary data, or UTF-16 without a byte order mark; save it as UTF-8 JSON";
    if (text.starts_with('<')) return "an HTML page, not JSON; add .json to the topic's address and save that";
    if (std::ranges::any_of(split(text, '\n'), is_numbered_line) ||
        contains_any(text, {"Raw Data", "Pretty-print", "Pretty print"})) {
        return "text copied from a viewer, with its title or line numbers; save the raw JSON instead";
    }
    return "text that is not JSON (\"" + abbreviate(trim(before(text, "\n")), 40) +
           "\"); remove it, or save the raw JSON again";
}

/// A piece of a file, and what it turned out to be.
struct Finding {
    Piece piece;
    Shape shape;
};

void read_object(Finding& finding) {
    const auto text = std::move(finding.piece.text);
    try {
        finding.shape = read_shape(json::Document(text).root(), now());
    } catch (const json::SyntaxError& error) {
        const auto offset = std::min(error.offset(), text.size());
        const bool numbered = is_numbered_line(before(std::string_view(text).substr(offset), "\n"));
        finding.piece.position = advance(finding.piece.position, std::string_view(text).substr(0, offset));
        finding.shape = {.not_threads = std::string(error.what()) +
                                        (numbered ? "; if those are a viewer's line numbers, save the raw JSON instead"
                                                  : "; save the raw JSON again, as UTF-8"),
                         .is_failure = true};
    } catch (const Error& error) {
        finding.shape = {.not_threads = error.what(), .is_failure = true};
    }
}

/// Its steps may still be waiting when the next file is read, so they share it.
class TopicStream : public std::enable_shared_from_this<TopicStream> {
public:
    TopicStream(std::string name, bool among_others, SourceListener& listener, OrderedWork& work)
        : name_(std::move(name)), among_others_(among_others), listener_(listener), work_(work) {}

    void read(const ByteSource& bytes) {
        JsonSplitter splitter([this](Piece piece) { submit(std::move(piece)); });
        Utf8Decoder decoder;
        const auto next = [&] { return read_chunk(bytes, splitter.position()); };
        for (auto chunk = next(); !chunk.empty() && !given_up_; chunk = next()) {
            const auto text = decoder.decode(chunk);
            if (!started_) sniff(trim_left(text));
            if (!given_up_) splitter.feed(text);
        }
        if (!given_up_) splitter.finish();
        work_.then([self = shared_from_this()] { self->end(); });
    }

private:
    [[nodiscard]] std::string place_of(Position position) const {
        if (position.line == 1 && position.column == 1) return name_;
        return name_ + ':' + std::to_string(position.line) + ':' + std::to_string(position.column);
    }

    /// What unpacks the bytes does not know how far their text has got.
    [[nodiscard]] std::string_view read_chunk(const ByteSource& bytes, Position position) const {
        try {
            return bytes();
        } catch (const Error& error) {
            std::string_view problem = error.what();
            consume(problem, name_ + ": ");
            throw Error(error.fault(), place_of(position) + ": " + std::string(problem));
        }
    }

    void submit(Piece piece) {
        const auto bytes = piece.text.size();
        const auto finding = std::make_shared<Finding>(Finding{std::move(piece)});
        work_.submit(
            [finding] {
                if (finding->piece.kind == Piece::Kind::object) read_object(*finding);
            },
            [finding, self = shared_from_this()] { self->take(finding->piece, std::move(finding->shape)); }, bytes);
    }

    void end() {
        if (pull_requests_ > 0)
            listener_.on_skipped(name_ + ": " + counted(pull_requests_, "pull request") + " or comments on one");
        if (copies_ == 0 && faults_ == 0 && pull_requests_ == 0 && !has_categories_)
            report({}, "no topics in it; check that it was saved completely", false);
        listener_.on_file_end();
    }
    [[nodiscard]] bool is_named_like_json() const {
        const auto name = lowered(after_last_of(name_, "/"));
        return !name.starts_with("._") && contains_any(name, {".json", ".ndjson"});
    }

    /// A file that is plainly something else is not read to its end.
    void sniff(std::string_view start) {
        if (start.empty()) return;
        started_ = true;
        const bool bystander = among_others_ && !is_named_like_json();
        const bool starts_like_json =
            start.starts_with('{') || (start.starts_with('[') && trim_left(start.substr(1)).starts_with('{'));
        const auto sample = start.substr(0, 16);
        if (bystander && !starts_like_json) {
            give_up("not JSON", false);
        } else if (start.starts_with('<') || contains(sample, '\0')) {
            give_up(describe_stray_text(sample), true);
        }
    }

    void give_up(const std::string& problem, bool is_failure) {
        given_up_ = true;
        work_.then([=, self = shared_from_this()] { self->report({}, problem, is_failure); });
    }

    void take(const Piece& piece, Shape shape) {
        switch (piece.kind) {
            case Piece::Kind::object:
                return take_object(piece, std::move(shape));
            case Piece::Kind::stray_text:
                return report(piece.position, describe_stray_text(piece.text), true);
            case Piece::Kind::unfinished:
                return report(piece.position, "broken JSON (this topic never ends); download it again", true);
            case Piece::Kind::cut_short:
                return report(piece.position,
                              "the file is cut short here, after " + counted(copies_, "whole thread") +
                                  "; download or copy it again for the rest",
                              true);
            case Piece::Kind::too_large:
                return report(piece.position,
                              "a topic larger than the limit of " + limits::in_mebibytes(limits::topic_bytes) +
                                  "; save it in pages",
                              true);
        }
    }

    void take_object(const Piece& piece, Shape shape) {
        if (!shape.not_threads.empty()) report(piece.position, shape.not_threads, shape.is_failure);
        if (!shape.categories.empty()) {
            has_categories_ = true;
            listener_.on_categories(shape.categories);
        }
        copies_ += shape.copies.size();
        pull_requests_ += shape.pull_requests;
        for (const auto& failure : shape.failures) report(piece.position, failure, true);
        try {
            for (auto& copy : shape.copies) {
                copy.file = name_;
                listener_.on_copy(std::move(copy));
            }
        } catch (const Error& error) {
            if (error.fault() != Fault::bad_input && error.fault() != Fault::usage) throw;
            report(piece.position, error.what(), true);
        }
    }

    void report(Position position, const std::string& problem, bool is_failure) {
        // Each row of a listing would say the same.
        if (copies_ == 0 && !is_failure && std::exchange(last_problem_, problem) == problem) return;
        const auto place = place_of(position);
        const bool harmless = among_others_ && copies_ == 0 && (!is_failure || !is_named_like_json()) &&
                              (started_ || !is_named_like_json());
        harmless ? listener_.on_skipped(place + ": " + problem) : listener_.on_failure(place + ": " + problem);
        ++faults_;
    }

    std::string name_;
    bool among_others_;
    SourceListener& listener_;
    OrderedWork& work_;
    std::size_t copies_ = 0;
    std::size_t faults_ = 0;
    std::size_t pull_requests_ = 0;
    std::string last_problem_;
    bool has_categories_ = false;
    bool started_ = false;
    bool given_up_ = false;
};

class JsonReader final : public FileReader {
public:
    using FileReader::FileReader;
    [[nodiscard]] bool claims(const PlainFile& /*file*/) const override { return true; }
    void read(const PlainFile& file) override {
        std::make_shared<TopicStream>(file.name, file.among_others, context.listener, context.work)->read(file.bytes);
    }
};

}  // namespace

std::unique_ptr<FileReader> json_reader(const ReadingContext& context) {
    return std::make_unique<JsonReader>(context);
}

}  // namespace priorfix
