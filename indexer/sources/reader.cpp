#include "indexer/sources/reader.hpp"

#include <memory>
#include <optional>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text/unicode.hpp"

namespace priorfix {

void ReadingContext::deliver(std::string place, std::function<Copy()> make, std::size_t bytes) const {
    struct Made {
        std::optional<Copy> copy;
        std::string failure;
    };
    const auto made = std::make_shared<Made>();
    const auto attempt = [made](const auto& step) {
        try {
            step();
        } catch (const Error& error) {
            if (error.fault() != Fault::bad_input && error.fault() != Fault::usage) throw;
            made->failure = error.what();
        }
    };
    work.submit([=, make = std::move(make)] { attempt([&] { made->copy = make(); }); },
                [=, &to = listener, place = std::move(place)] {
                    if (made->copy) attempt([&] { to.on_copy(std::move(*made->copy)); });
                    if (!made->failure.empty()) to.on_failure(place + ": " + made->failure);
                },
                bytes);
}

std::string read_whole_text(const PlainFile& file, std::size_t max_bytes) {
    Utf8Decoder decoder;
    std::string text;
    for (auto chunk = file.bytes(); !chunk.empty(); chunk = file.bytes()) {
        if (text.append(decoder.decode(chunk)).size() > max_bytes)
            throw Error(Fault::bad_input,
                        file.name + ": it is larger than the limit of " + limits::in_mebibytes(max_bytes));
    }
    return text;
}

}  // namespace priorfix
