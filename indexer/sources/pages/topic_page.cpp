#include "indexer/sources/pages/topic_page.hpp"

#include <algorithm>
#include <map>

#include "common/cooked/html_limits.hpp"
#include "common/error.hpp"
#include "common/text/pattern.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/sources/pages/html_tree.hpp"

namespace priorfix::pages {
namespace {

bool is_post_body(Element element) {
    return element.lists("itemprop", "articleBody") ||
           (element.lists("itemprop", "text") && element.lists("class", "post"));
}

/// Put after a page that is cut short, to see whether the cut fell inside a post.
constexpr std::string_view end_mark = "<span id='priorfix-end'></span>";

std::vector<Element> whole_post_bodies(Element root, bool is_cut) {
    auto bodies = root.find_all(is_post_body);
    // A cut inside a tag swallows the mark.
    if (is_cut && !bodies.empty() && (!root.find("id", "priorfix-end") || bodies.back().find("id", "priorfix-end")))
        bodies.pop_back();
    return bodies;
}

std::int64_t first_number_in(std::string_view text) {
    static const Pattern number{"", R"(\d{1,12})"};
    return parse_integer(number.find(text)[0]).value_or(0);
}

TopicLink address_of(Element root, std::string_view html, const std::string& path) {
    static const Pattern mirrored{"Mirrored from ", R"(<!-- Mirrored from (?:https?://)?(\S+))"};
    static const Pattern saved_path{"", R"((?:^|/)t/([^/]+)/(\d{1,12})(?:[-/]\d+|/index)?(?:[?@][^/]*|\.html?)?$)"};
    const auto mirror = mirrored.find(html);
    for (const auto& url : {root.find("property", "og:url").value(), mirror ? "https://" + std::string(mirror[1]) : "",
                            root.find("rel", "canonical").attribute("href")}) {
        if (auto link = discourse_site.parse_link(url)) return *link;
    }
    const auto saved = saved_path.find(path);
    if (!saved) throw Error(Fault::bad_input, "the page does not say which topic it is; keep it at t/SLUG/ID.html");
    return {.slug = valid_utf8(saved[1]), .id = first_number_in(saved[2])};
}

/// The JSON-LD is often invalid, and only this number is of use in it.
PostNumber accepted_in_linked_data(Element root) {
    static const Pattern answer_url{"acceptedAnswer", R"re("acceptedAnswer"\s*:(?s:.*?)"url"\s*:\s*"([^"]+)")re"};
    for (const auto script :
         root.find_all([](Element one) { return one.attribute("type") == "application/ld+json"; })) {
        const auto link = discourse_site.parse_link(replace_all(answer_url.find(script.value())[1], "\\/", "/"));
        if (link) return link->post;
    }
    return 0;
}

/// The tool that saved the page made its links to other topics lead to their files.
void restore_topic_links(Element body) {
    static const Pattern saved_link{".htm", R"(^(?:\.\./)+(?:t/)?([^/.]+/\d+(?:/\d+)?)\.html?(?:#.*)?$)"};
    for (const auto link : body.find_all([](Element one) { return one.name() == "a"; })) {
        const auto target = link.attribute("href");
        if (const auto found = saved_link.find(target)) link.set_attribute("href", "/t/" + std::string(found[1]));
    }
}

std::int64_t likes_in(Element frame) {
    for (const auto counter :
         frame.find_all([](Element one) { return one.lists("itemprop", "interactionStatistic"); })) {
        if (counter.find("itemprop", "interactionType").value().ends_with("LikeAction"))
            return first_number_in(counter.find("itemprop", "userInteractionCount").value());
    }
    const auto old_count = frame.find("itemprop", "interactionCount").value();
    return first_number_in(old_count.starts_with("UserLikes") ? old_count : frame.find("class", "post-likes").value());
}

Post read_post(Element body, PostNumber previous, Timestamp read_at) {
    const auto frame = body.parent();
    const auto time_of = [&](const char* property) {
        return parse_timestamp(frame.find("itemprop", property).value()).value_or(0);
    };
    const auto author = frame.find("itemprop", "author");
    const auto name = author.find("itemprop", "name");
    const auto id = frame.attribute("id");
    // The links under a post have positions too.
    const auto position =
        frame.find([](Element one) { return one.lists("itemprop", "position") && one.name() != "meta"; });
    const auto number = first_number_in(id.starts_with("post_") ? id : position.value());
    restore_topic_links(body);
    body.unwrap_text();
    Post post{.number = number > 0 ? number : previous + 1,
              .username = (name ? name : author).value(),
              .created_at = time_of("datePublished"),
              .read_at = read_at,
              .likes = likes_in(frame),
              .cooked = valid_utf8(body.inner_html())};
    post.id = -post.number;
    if (post.created_at == 0) post.created_at = time_of("dateModified");
    post.updated_at = std::max(post.created_at, time_of("dateModified"));
    return post;
}

std::string title_of(Element root) {
    const auto heading = root.find("id", "topic-title").find([](Element one) { return one.name() == "h1"; });
    for (const auto element : {heading, root.find("itemprop", "headline"), root.find("property", "og:title")}) {
        if (auto title = element.value(); !title.empty()) return title;
    }
    return root.find([](Element one) { return one.name() == "h1"; }).value();
}

void read_labels(Element root, Copy& copy) {
    static const Pattern category_link{"c/", R"((?:^|/)c/(?:[^/]+/)*?([^/]+)/(\d{1,9})(?:\.html?)?$)"};
    for (const auto link : root.find("id", "topic-title").find_all([](Element one) { return one.name() == "a"; })) {
        if (link.lists("class", "discourse-tag")) copy.thread.tags.push_back(link.value());
        const auto target = link.attribute("href");
        const auto found = category_link.find(target);
        if (!found) continue;
        copy.categories.push_back(
            {first_number_in(found[2]), copy.thread.category_id, link.value(), std::string(found[1])});
        copy.thread.category_id = copy.categories.back().id;
    }
}

}  // namespace

bool holds_posts(std::string_view html) {
    static const Pattern body{"itemprop", R"(itemprop=['"]?[\w ]*articleBody|class=['"][^'"]*crawler-post\b)"};
    return body.matches(html);
}

bool is_cut_short(std::string_view html) {
    const auto last_post = html.rfind("itemprop");
    return !contains_any(lowered(html.substr(last_post == npos ? 0 : last_post)), {"</body", "</html"});
}

Copy read_topic_page(std::string_view html, const std::string& path) {
    if (const auto limit = exceeded_html_limit(html); !limit.empty())
        throw Error(Fault::bad_input, "the page " + limit);
    const bool is_cut = is_cut_short(html);
    const HtmlTree tree(replace_all(valid_utf8(html), "\r\n", "\n").append(is_cut ? end_mark : ""));
    const auto root = tree.root();
    const auto address = address_of(root, html, path);
    Copy copy{
        {.id = address.id, .title = title_of(root), .slug = address.slug, .read_at = now(), .omits = {.state = true}}};
    static const Pattern plain_address{"", R"(^https?://[\w.:-]+(?:/[\w./-]*)?$)"};
    if (plain_address.matches(address.forum_url)) copy.forum_url = address.forum_url;
    auto& thread = copy.thread;
    if (thread.id <= 0) throw Error(Fault::bad_input, "the page does not say which topic it is");
    read_labels(root, copy);

    std::map<PostId, Post> posts;
    PostNumber previous = 0;
    for (const auto body : whole_post_bodies(root, is_cut)) {
        auto post = read_post(body, previous, thread.read_at);
        previous = post.number;
        if (body.parent().lists("itemprop", "acceptedAnswer")) thread.accepted.push_back(post.number);
        if (post.number == 1) thread.created_at = post.created_at;
        posts[post.id] = std::move(post);
    }
    if (posts.empty()) throw Error(Fault::bad_input, "no post can be read in the page; save it again");
    if (const auto accepted = accepted_in_linked_data(root); accepted > 0) thread.accepted.push_back(accepted);
    thread.posts_only = thread.title.empty();
    thread.set_posts_by_id(std::move(posts));
    return copy;
}

}  // namespace priorfix::pages
