#include "common/store/values.hpp"

#include "common/store/bytes.hpp"

namespace priorfix {

std::string Summary::pack() const {
    return ByteWriter().number(key.forum).number(key.topic).number(posts).number(solved).number(fingerprint).take();
}

Summary Summary::unpack(std::string_view bytes) {
    ByteReader in(bytes);
    return {{in.number(), in.number()}, in.number<std::size_t>(), in.number<bool>(), in.number<std::uint64_t>()};
}

std::string Profile::pack() const {
    ByteWriter out;
    out.number(key.forum).number(key.topic).number(solved).number(replies).words(title).number(errors.size());
    for (const auto& error : errors) {
        out.number(error.post).number(error.standing).number(error.type).number(error.signature);
        out.words(error.words).words(error.frames);
    }
    return out.words(text).number(opening_size).take();
}

Profile Profile::unpack(std::string_view bytes) {
    ByteReader in(bytes);
    Profile profile{{in.number(), in.number()}, in.number<bool>(), in.number<std::size_t>(), in.words()};
    profile.errors.resize(in.count());
    for (auto& error : profile.errors) {
        error = {in.number(), in.number<Standing>(), in.number<WordId>(), in.number<WordId>(), in.words(), in.words()};
    }
    profile.text = in.words();
    profile.opening_size = in.number<std::size_t>();
    return profile;
}

std::string Digest::pack() const {
    ByteWriter out;
    out.text(snippet).number(error_texts.size());
    for (const auto& text : error_texts) out.text(text);
    return out.take();
}

Digest Digest::unpack(std::string_view bytes) {
    ByteReader in(bytes);
    Digest digest{in.text()};
    digest.error_texts.resize(in.count());
    for (auto& text : digest.error_texts) text = in.text();
    return digest;
}

}  // namespace priorfix
