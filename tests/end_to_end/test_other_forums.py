"""Two forums number their topics alike, and the threads of one must never replace those of the other."""
import json

import pytest

from programs import topic
from stand_in import posts_of


def topics_of(host, year, ids, words):
    """`year` tells a forum's dates and post ids from another's."""
    made = [topic(id, f"{words} {id}", f"<p>{words} asked</p>", f"<p>{words} answered</p>",
                  created_at=f"{year}-01-01T00:00:00.000Z") for id in ids]
    for one in made:
        for post in posts_of(one):
            stamp = str(year) + post["created_at"][4:]
            post.update(id=post["id"] + year * 10, created_at=stamp, updated_at=stamp, username=f"{words}_user")
            if host:
                post["avatar_template"] = f"/user_avatar/{host}/someone/{{size}}/1.png"
        one["post_stream"]["stream"] = [post["id"] for post in posts_of(one)]
    return made


def lines(topics):
    return "".join(json.dumps(one) + "\n" for one in topics)


@pytest.mark.parametrize("first_host, second_host, year", [
    ("a.example", "b.example", 2024), (None, None, 2024), ("a.example", "b.example", 2019),
    (None, "b.example", 2024)],
    ids=["all differs", "no hosts", "equal post ids and dates", "only the second has a host"])
@pytest.mark.parametrize("options", [[], ["--prune"], ["--url", "https://b.example"]])
def test_another_forum_is_refused_whole(fresh, first_host, second_host, year, options):
    fresh.add(*topics_of(first_host, 2019, [3, 4], "Walrus"), forum="x")
    before = fresh.index("export").stdout
    done = fresh.index("add", "--forum", "x", *options, "-", status=2,
                       stdin=lines(topics_of(second_host, year, [1, 2, 3, 5], "Penguin")))
    assert fresh.index("export").stdout == before
    assert ('topic 3 is "Penguin 3" (2024-01-01) there, but "Walrus 3" (2019-01-01)' if year == 2024
            else "shares no topic with it") in done.stderr
    assert "under another name with --forum" in done.stderr
    assert not first_host or ("it names https://b.example" in done.stderr and "https://a.example" in done.stderr)


@pytest.mark.parametrize("runs", [[["a/topics.json", "b/topics.json"]], [["a/topics.json"], ["b/topics.json"]]])
def test_two_files_of_one_name_do_not_share_a_forum(fresh, runs):
    for folder, year, words in [("a", 2019, "Walrus"), ("b", 2024, "Penguin")]:
        (fresh.folder / folder).mkdir()
        (fresh.folder / folder / "topics.json").write_text(lines(topics_of(None, year, [year, 7], words)))
    for paths in runs:
        fresh.index("add", *paths, status=2 if "b/topics.json" in paths else 0)
    assert sorted(fresh.found("walrus")) == [7, 2019] and fresh.found("penguin") == []
    assert fresh.sync()["failed"] == 0
    fresh.index("add", "--forum", "b", "b/topics.json")
    assert fresh.counts() == (4, 8, 0)


@pytest.mark.parametrize("form", [
    lambda one: one, lambda one: {**posts_of(one)[1], "topic_title": one["title"]},
    lambda one: {**one, "archetype": "private_message"}], ids=["topic", "one post", "private message"])
def test_a_stray_topic_among_the_forum_s_own_is_refused_alone(fresh, form):
    ours = topics_of(None, 2019, [1, 2, 3], "Walrus")
    fresh.add(*ours[:2])
    [stray] = topics_of(None, 2024, [2], "Penguin")
    done = fresh.index("add", "--forum", "f", "-", stdin=lines([ours[0], form(stray), ours[2]]), status=2)
    assert "priorfix-index remove f:2" in done.stderr
    assert fresh.counts() == (3, 6, 0) and fresh.found("penguin") == []


def test_single_posts_of_two_topics_are_not_joined(fresh):
    posts = [posts_of(topics_of(None, year, [1], words)[0])[0] for year, words in [(2019, "Walrus"), (2024, "Penguin")]]
    fresh.add(*posts, status=2)
    assert fresh.counts() == (1, 1, 0) and fresh.found("walrus") == [1]


def test_a_forum_that_moved_is_still_the_same(fresh):
    fresh.add(*topics_of("old.example", 2019, [1], "Walrus"))
    assert fresh.add(*topics_of("new.example", 2019, [3, 2, 1], "Walrus"))["added"] == 2
    assert fresh.add(*topics_of("new.example", 2019, [4], "Walrus"))["added"] == 1
    unproven = lines(topics_of("third.example", 2019, [5], "Walrus"))
    assert "rename --url" in fresh.index("add", "--forum", "f", "-", stdin=unproven, status=2).stderr
    assert fresh.counts()[0] == 4
    fresh.index("rename", "f", "--url", "third.example")
    assert fresh.index("add", "--forum", "f", "-", stdin=unproven).stdout.startswith("1 thread")


@pytest.mark.parametrize("change", ["wording", "dates", "all but a reply", "made-up ids and dates"])
def test_a_topic_that_changed_is_still_the_same(fresh, change):
    [earlier] = topics_of(None, 2019, [1], "Walrus")
    [later] = topics_of(None, 2019 if change == "wording" else 2024, [1], "Walrus")
    if change == "all but a reply":
        later["title"] = "Published"
    if change == "wording":
        later["title"] = "Another title"
    posts_of(later)[0].update(cooked="<p>edited</p>", updated_at="2025-01-01T00:00:00Z")
    if change in ("dates", "all but a reply"):
        for post, old in zip(posts_of(later), posts_of(earlier)):
            post["id"] = old["id"]
        later["post_stream"]["stream"] = earlier["post_stream"]["stream"]
    fresh.add(earlier)
    assert fresh.add(later)["updated"] == 1 and fresh.found("edited") == [1]


def test_a_scraped_copy_with_pseudonyms_is_still_the_same(fresh):
    [scraped], [real] = topics_of(None, 2019, [1], "Walrus"), topics_of(None, 2024, [1], "Walrus")
    for post in posts_of(scraped):
        post["username"] = "pseudonym"
    fresh.add(scraped)
    assert fresh.add(real)["updated"] == 1 and fresh.counts() == (1, 2, 0)


def test_forums_without_dates_and_post_ids_are_told_apart_by_their_texts(fresh):
    first, second = [{"id": 1, "title": words, "post_stream": {"posts": [{"cooked": f"{words} {n}"} for n in (1, 2)]}}
                     for words in ("Walrus", "Penguin")]
    fresh.add(first)
    fresh.add(second, status=2)
    assert fresh.found("walrus") == [1] and fresh.found("penguin") == []


def test_a_folder_of_two_forums_leaves_no_stray_thread(fresh):
    (fresh.folder / "both").mkdir()
    (fresh.folder / "both/a.json").write_text(lines(topics_of("a.example", 2019, [1, 2], "Walrus")))
    (fresh.folder / "both/b.json").write_text(
        lines(topics_of(None, 2024, [8], "Penguin") + topics_of("b.example", 2024, [2], "Penguin")))
    fresh.index("add", "--forum", "x", "both", status=2)
    assert fresh.counts()[0] == 2 and fresh.found("penguin") == []


def test_another_host_that_shares_no_topic_prunes_nothing(fresh):
    fresh.add(*topics_of("a.example", 2019, [1, 2], "Walrus"))
    fresh.add(*topics_of("b.example", 2024, [3], "Penguin"), options=["--prune"], status=2)
    assert len(fresh.found("walrus")) == 2


def test_a_live_forum_that_shares_no_topic_removes_nothing(fresh, serve):
    fresh.add(*topics_of("a.example", 2019, range(101, 113), "Walrus"))
    forum = serve(30)
    assert "another name" in fresh.index("sync", "--forum", "f", "--rate", "10000", forum.url, status=2).stderr
    fresh.index("rename", "f", "--url", forum.url)
    assert "none was removed" in fresh.index("sync", "--forum", "f", "--rate", "10000", forum.url, status=2).stderr
    assert len(fresh.found("walrus", "--limit", "20")) == 12


def test_a_stock_topic_does_not_make_a_live_forum_the_held_one(fresh, serve):
    held = topics_of(None, 2019, [1, 2, 3], "Walrus")
    forum = serve(3)
    held[0]["title"] = forum.topics[1]["title"] = "Welcome to Discourse"
    fresh.add(*held)
    assert "another name" in fresh.index("sync", "--forum", "f", "--rate", "10000", forum.url, status=2).stderr
    assert fresh.counts() == (3, 6, 0)


def test_a_new_forum_at_a_synced_address_replaces_nothing(fresh, serve):
    forum = serve(topics=topics_of(None, 2019, [1, 2], "Walrus"))
    fresh.sync(forum.url)
    forum.topics.update({one["id"]: one for one in topics_of(None, 2024, [1, 2], "Penguin")})
    assert "which is kept" in fresh.index("sync", status=2).stderr
    assert len(fresh.found("walrus")) == 2 and fresh.found("penguin") == []
