#include "indexer/writing/document.hpp"

#include <algorithm>

#include "common/store/record.hpp"
#include "common/text/strings.hpp"
#include "indexer/analysis/thread_analysis.hpp"
#include "indexer/writing/merge.hpp"

namespace priorfix {
namespace {

/// Later words of a long message are advice, which adds terms and finds nothing new.
constexpr std::size_t paired_message_words = 24;
constexpr std::size_t indexed_frames = 20;

void add_pairs(Xapian::Document& document, const std::vector<WordId>& words) {
    for (std::size_t i = 1; i < std::min(words.size(), paired_message_words); ++i) {
        document.add_boolean_term(terms::pair(words[i - 1], words[i]));
    }
}

void add_clues(Xapian::Document& document, const Profile& profile) {
    add_pairs(document, profile.title);
    for (const auto& error : profile.errors) {
        document.add_boolean_term(terms::signature(error.signature));
        add_pairs(document, error.words);
        for (std::size_t i = 0; i < std::min(error.frames.size(), indexed_frames); ++i) {
            document.add_boolean_term(terms::frame(error.frames[i]));
        }
    }
}

void add_filters(Xapian::Document& document, ThreadKey key, const Thread& thread) {
    document.add_boolean_term(terms::key(key));
    document.add_boolean_term(terms::forum(key.forum));
    if (thread.solved()) document.add_term(terms::solved);
    if (thread.closed) document.add_boolean_term(terms::closed);
    if (thread.archived) document.add_boolean_term(terms::archived);
    if (thread.replies() == 0) document.add_boolean_term(terms::no_replies);
    if (thread.category_id != 0) document.add_boolean_term(terms::category(key.forum, thread.category_id));
    for (const auto& tag : thread.tags) document.add_boolean_term(terms::tag(tag));
    for (const auto& post : thread.posts) {
        if (!post.username.empty()) document.add_boolean_term(terms::user(post.username));
    }
}

void add_sort_keys(Xapian::Document& document, const Thread& thread) {
    const auto created =
        thread.created_at != 0 || thread.posts.empty() ? thread.created_at : thread.posts.front().created_at;
    document.add_value(schema::slot::created, schema::sortable(created));
    document.add_value(schema::slot::last_post, schema::sortable(thread.last_post_time()));
    document.add_value(schema::slot::likes, schema::sortable(thread.all_likes()));
    document.add_value(schema::slot::views, schema::sortable(thread.views));
    document.add_value(schema::slot::topic, schema::sortable(thread.id));
}

}  // namespace

Xapian::Document make_document(ForumId forum, const Thread& thread, Lexicon& lexicon) {
    lexicon.forget_if_large();
    const ThreadKey key{forum, thread.id};
    const auto analysis = analyse_thread(key, thread, lexicon);

    Xapian::Document document;
    for (const auto& [term, impact] : analysis.words) document.add_term(std::string(term), impact);
    for (const auto term : analysis.title_words) document.add_term(std::string(terms::title_prefix).append(term));
    for (const auto& type : analysis.error_types) document.add_boolean_term(terms::error_type(type));
    add_clues(document, analysis.profile);
    add_filters(document, key, thread);
    add_sort_keys(document, thread);
    document.add_value(schema::slot::summary,
                       Summary{key, thread.posts.size(), thread.solved(), fingerprint_of(thread)}.pack());
    document.add_value(schema::slot::profile, analysis.profile.pack());
    document.add_value(schema::slot::digest, analysis.digest.pack());
    document.set_data(pack_record(forum, thread));
    return document;
}

}  // namespace priorfix
