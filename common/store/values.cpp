#include "common/store/values.hpp"

#include "common/store/bytes.hpp"

namespace priorfix {
namespace {

void pack_reply(ByteWriter& out, const ChosenReply& reply) {
    out.number(reply.grade).number(reply.post).text(reply.link).number(reply.only_points);
}

ChosenReply unpack_reply(ByteReader& in) {
    return {in.number<AnswerGrade>(), in.number(), in.text(), in.number<bool>()};
}

}  // namespace

std::string Summary::pack() const {
    return ByteWriter().number(key.forum).number(key.topic).number(posts).number(solved).number(fingerprint).take();
}

Summary Summary::unpack(std::string_view bytes) {
    ByteReader in(bytes);
    return {{in.number(), in.number()}, in.number<std::size_t>(), in.number<bool>(), in.number<std::uint64_t>()};
}

std::string Profile::pack() const {
    ByteWriter out;
    out.number(key.forum)
        .number(key.topic)
        .number(created_at)
        .number(slug)
        .number(answer)
        .number(replies)
        .number(mentions.size());
    for (const auto& mention : mentions) out.number(mention.topic).number(mention.site).number(mention.slug);
    out.words(title).number(errors.size());
    for (const auto& error : errors) {
        out.number(error.post).number(error.role).number(error.type).number(error.signature);
        out.words(error.words).words(error.names).words(error.frames);
    }
    return out.words(particulars).repeating_words(text).number(opening_size).take();
}

Profile Profile::unpack(std::string_view bytes) {
    ByteReader in(bytes);
    Profile profile{{in.number(), in.number()},
                    in.number(),
                    in.number<WordId>(),
                    in.number<AnswerGrade>(),
                    in.number<std::size_t>()};
    profile.mentions.resize(in.count());
    for (auto& mention : profile.mentions) mention = {in.number(), in.number<WordId>(), in.number<WordId>()};
    profile.title = in.words();
    profile.errors.resize(in.count());
    for (auto& error : profile.errors) {
        error = {
            in.number(), in.number<ErrorRole>(), in.number<WordId>(), in.number<SignatureId>(), in.words(), in.words(),
            in.words()};
    }
    profile.particulars = in.words();
    profile.text = in.repeating_words();
    profile.opening_size = in.number<std::size_t>();
    return profile;
}

std::string Digest::pack() const {
    ByteWriter out;
    pack_reply(out.text(snippet), answer);
    out.number(is_answered).number(versions.size());
    for (const auto& version : versions) out.text(version.name).text(version.number);
    out.number(errors.size());
    for (const auto& error : errors) out.text(error);
    out.number(later_answers.size());
    for (const auto& [post, reply] : later_answers) pack_reply(out.number(post), reply);
    return out.take();
}

Digest Digest::unpack(std::string_view bytes) {
    ByteReader in(bytes);
    Digest digest{in.text(), unpack_reply(in), in.number<bool>()};
    digest.versions.resize(in.count());
    for (auto& version : digest.versions) version = {in.text(), in.text()};
    digest.errors.resize(in.count());
    for (auto& error : digest.errors) error = in.text();
    for (auto left = in.count(); left > 0; --left) {
        auto& reply = digest.later_answers[in.number()];
        reply = unpack_reply(in);
    }
    return digest;
}

}  // namespace priorfix
