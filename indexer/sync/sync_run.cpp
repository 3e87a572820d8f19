#include "indexer/sync/sync_run.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "indexer/adding/remembered_files.hpp"
#include "indexer/sync/fetch_topic.hpp"

namespace priorfix {
namespace {

/// Whether most ids that both have are other topics; any two forums share a few stock ones, such as "Welcome to
/// Discourse". If the front page does not settle it, a few are fetched. A new address must also serve one of those.
bool is_another_forum(const ListPage& front_page, const Forum& forum, const std::string& url, IndexWriter& writer,
                      ForumClient& client) {
    std::size_t same = 0;
    std::size_t other = 0;
    const auto compare = [&](const auto& live) {
        const auto held = writer.held({forum.id, live.id});
        if (held && !held->posts_only)
            ++(held->title == live.title || held->created_at == live.created_at ? same : other);
    };
    std::ranges::for_each(front_page.rows, compare);
    if (same > other) return false;
    constexpr std::size_t samples = 5;
    const auto held = writer.threads_of(forum.id);
    bool lacks_them_all = !held.empty();
    for (std::size_t at = 0; at < held.size() && other >= same; at += 1 + held.size() / samples) {
        FetchedTopic topic;
        if (!failure_of([&] { topic = fetch_topic(client, held[at].id); })) compare(topic.thread);
        lacks_them_all = lacks_them_all && topic.kind == FetchedTopic::Kind::missing;
    }
    return other > same || (lacks_them_all && !forum.knows_address(url));
}

}  // namespace

SyncRun::SyncRun(IndexWriter& writer, Report& report, MirrorOptions options, std::function<void(ForumAccess&)> adjust)
    : writer_(writer), report_(report), options_(options), adjust_(std::move(adjust)), sources_(writer.sources()) {}

void SyncRun::sync_address(const ForumChoice& choice) {
    const auto* forum = choice.name.empty() ? nullptr : writer_.catalog().named(choice.name);
    const auto known = std::ranges::find_if(sources_, [&](const Source& source) {
        return source.url == choice.url && (choice.name.empty() || (forum != nullptr && source.forum == forum->id));
    });
    sync_live(known == sources_.end() ? Source{.url = choice.url} : *known, choice.name, true);
}

void SyncRun::sync_remembered(const std::string& forum_name) {
    const auto only = forum_name.empty() ? 0 : writer_.catalog().require(forum_name).id;
    const auto is_chosen = [&](const Source& source) { return only == 0 || source.forum == only; };
    if (std::ranges::none_of(sources_, is_chosen)) {
        throw Error(
            Fault::usage,
            "there is no source to refresh; name a forum, as in `priorfix-index sync https://forum.example`, or `add` a file or folder");
    }
    // Files go first, since a live forum has the last word.
    for (auto& source : sources_) {
        if (!source.is_live() && is_chosen(source)) refresh_files(source, options_.rechecks_all, writer_, report_);
    }
    writer_.save_sources(sources_);
    writer_.commit();

    auto live = sources_;
    std::erase_if(live, [&](const Source& source) { return !source.is_live(); });
    // One forum's key must not reach another, so the environment's is only sent where there is no doubt whose it is.
    const auto claims =
        std::ranges::count_if(live, [](const Source& source) { return source.access.key_in_environment; });
    for (const auto& source : live) {
        if (is_chosen(source))
            sync_live(source, "", live.size() == 1 || (claims == 1 && source.access.key_in_environment));
    }
}

void SyncRun::sync_live(Source source, const std::string& name, bool may_use_environment) {
    const auto failures_before = report_.failures();
    const auto access_before = source.access;
    std::optional<ForumClient> client;
    std::optional<LiveCategories> categories;
    try {
        auto& access = source.access;
        adjust_(access);
        const auto key = !access.key_file.empty() ? key_from_file(access.key_file)
                         : may_use_environment    ? key_from_environment()
                                                  : ApiKey{};
        report_.progress.start("Asking " + source.url, 0);
        client.emplace(source.url, access, key, [this] { commit_if_due(); });
        const auto front_page = read_list_page(*client, latest_route, ListOrder::bumped, 0);
        if (may_use_environment) access.key_in_environment = access.key_file.empty() && client->has_key();
        categories.emplace(*client).learn(front_page.categories);
        if (source.bookmark.surveyed_at == 0) settle(source, name, front_page, *client);
        save(source);
        before_commit_ = [&] { categories->name_in(writer_.catalog().at(source.forum)); };
        source.bookmark = mirror_forum(source, front_page, options_, *client, *categories, writer_, report_);
    } catch (const Error& error) {
        if (error.fault() != Fault::forum_unusable && error.fault() != Fault::bad_input) throw;
        if (!before_commit_)
            source.access = access_before;  // A mistyped key file does not replace the one that worked.
        report_.fail(source.url + ": " + error.what());
    }
    if (client) report_.requests += client->requests();
    if (before_commit_) std::exchange(before_commit_, {})();
    if (source.forum == 0) return;
    source.note_attempt(report_.failures() > failures_before ? report_.last_failure() : "");
    save(source);
    writer_.commit();
}

void SyncRun::settle(Source& source, const std::string& name, const ListPage& front_page, ForumClient& client) {
    auto& catalog = writer_.catalog();
    const auto* existing = source.forum != 0 ? &catalog.at(source.forum)
                           : name.empty()    ? catalog.at_address(source.url)
                                             : catalog.named(name);
    if (existing != nullptr && is_another_forum(front_page, *existing, source.url, writer_, client)) {
        throw Error(
            Fault::bad_input,
            "its topics are not those that the index holds as \"" + existing->name +
                "\"; sync it under another name with --forum, or if that forum has moved here, run `priorfix-index rename --url` first");
    }
    if (source.forum == 0) source.forum = settle_forum(catalog, {name, source.url}, "", "");
}

void SyncRun::save(const Source& live) {
    const auto known = std::ranges::find_if(
        sources_, [&](const Source& source) { return source.is_live() && source.forum == live.forum; });
    (known == sources_.end() ? sources_.emplace_back() : *known) = live;
    writer_.save_sources(sources_);
}

void SyncRun::commit_if_due() {
    report_.progress.advance(0);
    // Often enough to be searchable as it goes, and seldom enough that most of the time is left for fetching.
    if (!writer_.has_uncommitted_threads() || since_commit_.milliseconds() < std::max(1000.0, 4 * commit_milliseconds_))
        return;
    const Stopwatch committing;
    if (before_commit_) before_commit_();
    writer_.commit();
    commit_milliseconds_ = committing.milliseconds();
    since_commit_ = {};
}

}  // namespace priorfix
