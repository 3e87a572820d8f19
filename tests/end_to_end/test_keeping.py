"""No file takes away what the index holds, unless it is whole and newer. The rule itself has Catch2 tests."""
import datetime
import json
import os
import shutil

import pytest

from programs import topic
from samples import DUMP, GH_ISSUE, REPOSITORY, comment, dated, issue, old_page, stamp, table, write

REST_ISSUE = issue(1, comments=2, updated_at=stamp(90), labels=[{"name": "bug"}],
                   comment_data=[comment(id, 1, updated_at=stamp(id + 10)) for id in (70, 71)])


def forums(programs):
    return {forum["name"]: forum["threads"] for forum in programs.status()["forums"]}


@pytest.mark.parametrize("order", [1, -1])
def test_a_later_gh_file_keeps_its_new_comment(fresh, order):
    for copy in [REST_ISSUE, GH_ISSUE][::order]:
        fresh.index("add", "-", stdin=json.dumps(copy))
    assert fresh.texts("1")[-1] == "Upgrade it." and fresh.counts() == (1, 4, 0)


def test_an_old_backup_does_not_undo_a_newer_list_of_issues(fresh):
    newer = issue(1, "Renamed", comments=2, updated_at=stamp(300), labels=[{"name": "fixed"}])
    for copy in REST_ISSUE, newer, REST_ISSUE:
        fresh.index("add", "-", stdin=json.dumps(copy))
    assert [fresh.shown("1")[key] for key in ("title", "tags")] == ["Renamed", ["fixed"]]


@pytest.mark.parametrize("order", [1, -1])
def test_a_comment_without_its_link_is_known_by_its_date(fresh, order):
    trimmed = {**GH_ISSUE, "updatedAt": stamp(90), "comments": [{**one, "url": None} for one in GH_ISSUE["comments"]]}
    for copy in [REST_ISSUE, trimmed][::order]:
        fresh.index("add", "-", stdin=json.dumps(copy))
    assert fresh.counts() == (1, 4, 0)


def add_saved_in(programs, year, copy):
    path = write(programs, {f"{year}.json": copy}) / f"{year}.json"
    os.utime(path, (0, datetime.datetime(year, 6, 1).timestamp()))
    programs.index("add", "--forum", "f", path)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("earlier, later, titles", [
    ({"title": "Old"}, {}, ["Lamp"]), ({"deleted_at": "2024-02-01T00:00:00Z"}, {}, ["Lamp"]),
    ({"archetype": "private_message"}, {}, ["Lamp"]), ({}, {"archetype": "private_message"}, [])])
def test_where_their_content_does_not_tell_the_later_file_counts(fresh, order, earlier, later, titles):
    for year, fields in [(2024, earlier), (2025, later)][::order]:
        add_saved_in(fresh, year, {**topic(1, "Lamp"), **fields})
    assert [one["title"] for one in fresh.exported()] == titles


def test_a_poorer_issue_blanks_nothing(fresh):
    fresh.index("add", "-", stdin=json.dumps({**REST_ISSUE, "state": "closed"}))
    poorer = {"number": 1, "title": "Cold kiln", "body": "", "url": f"{REPOSITORY}/issues/1", "updatedAt": stamp(300)}
    fresh.index("add", "-", stdin=json.dumps({**poorer, "comments": ["Only the texts", "of the comments"]}))
    thread = fresh.shown("1")
    assert [post["author"] for post in thread["posts"]] == ["asker", "helper", "helper"] and thread["tags"] == ["bug"]
    assert fresh.found("glaze", "status:closed") == [1]


@pytest.mark.parametrize("name", DUMP)
@pytest.mark.parametrize("lines", [3, 4])
def test_a_dump_that_is_cut_short_changes_nothing(fresh, name, lines):
    fresh.index("add", write(fresh, DUMP, "pottery.stackexchange.com"))
    before = fresh.exported()
    cut = "\n".join(DUMP[name].split("\n")[:lines]).removesuffix(f"</{name[:-4].lower()}>")
    done = fresh.index("add", write(fresh, {**DUMP, name: cut}, "cut/pottery.stackexchange.com"), status=2)
    assert "cut short" in done.stderr and fresh.exported() == before


@pytest.mark.parametrize("folder, url", [
    ("stackexchange.com/bikes", None), ("askubuntu.com/bikes", None), ("stackexchange.com", None),
    ("askubuntu.com/bikes.stackexchange.com", "https://bikes.stackexchange.com")])
def test_only_a_dump_s_own_folder_names_its_site(fresh, folder, url):
    fresh.index("add", write(fresh, DUMP, folder))
    assert [forum["url"] for forum in fresh.status()["forums"]] == [url]


def test_a_dump_without_a_site_does_not_join_the_one_beside_it(fresh):
    write(fresh, DUMP, "dumps/a.stackexchange.com")
    write(fresh, {"Posts.xml": table("posts", dated(1, Id=99, PostTypeId=1, Title="Walrus", Body="x"))}, "dumps/b")
    fresh.index("add", "dumps")
    assert fresh.search("walrus")["results"][0]["url"] is None


@pytest.mark.parametrize("cut_at", ["of post 2", "</p></div>\n        <div itemprop", "<meta itemprop"])
def test_a_page_that_is_cut_short_replaces_no_post_by_half_of_it(fresh, other, cut_at):
    page = old_page([1, 2])
    fresh.index("add", "-", stdin=page)
    before = fresh.exported()
    for programs in fresh, other:
        assert "cut short" in programs.index("add", "-", stdin=page[:page.rindex(cut_at) + 3], status=2).stderr
    assert fresh.exported() == before
    assert other.texts("5") in (["Text of post 1"], ["Text of post 1", "Text of post 2"])


@pytest.mark.parametrize("order", [1, -1])
def test_a_page_and_the_topic_s_json_give_each_post_once(fresh, order):
    posts = [{"cooked": f"<p>Text of post {number}</p>", "name": "Ann", "created_at": stamp(number)}
             for number in (1, 2)]
    for copy in [json.dumps(topic(5, "Cold kiln", *posts, views=9)), old_page([1, 2, 4])][::order]:
        fresh.index("add", "--forum", "f", "-", stdin=copy)
    [thread] = fresh.exported()
    assert [(post["post_number"], post.get("name")) for post in thread["post_stream"]["posts"]] == [
        (1, "Ann"), (2, "Ann"), (4, None)]
    assert thread["views"] == 9 and fresh.counts() == (1, 3, 1)


def test_a_later_page_leaves_the_answer_accepted(fresh):
    later = old_page([4, 5]).replace("acceptedAnswer", "suggestedAnswer")
    for page in old_page([1, 4]), later:
        fresh.index("add", "-", stdin=page)
    assert fresh.counts() == (1, 3, 1)


LATE_REPLY = {"cooked": "<p>fuse</p>", "created_at": "2025-01-01T00:00:00Z", "updated_at": "2025-01-01T00:00:00Z"}


@pytest.mark.parametrize("fields", [{"deleted_at": "2024-06-01T00:00:00Z"}, {"archetype": "private_message"}])
@pytest.mark.parametrize("order", [1, -1])
def test_an_old_file_does_not_delete_the_current_thread(fresh, fields, order):
    for copy in [topic(1, "Lamp", "<p>q</p>", LATE_REPLY), topic(1, "Lamp", "<p>q</p>", **fields)][::order]:
        fresh.add(copy)
    assert fresh.found("fuse") == [1]


@pytest.mark.parametrize("order", [1, -1])
def test_a_newer_file_deletes_it_until_it_is_restored(fresh, order):
    for copy in [topic(1, "Lamp", views=5), topic(1, "Lamp", views=6, deleted_at="2024-06-01T00:00:00Z")][::order]:
        fresh.add(copy)
    assert fresh.counts()[0] == 0
    assert fresh.add(topic(1, "Lamp", views=7))["added"] == 1


@pytest.mark.parametrize("kept", [0, 1])
def test_a_restored_export_remembers_what_the_forum_deleted(fresh, other, serve, kept):
    forum = serve(1 + kept)
    dump = list(map(forum.whole, forum.topics))
    fresh.sync(forum.url, "--forum", "f")
    del forum.topics[1]
    assert fresh.sync("--full", "--prune")["removed"] == 1
    other.index("add", "-", stdin=fresh.index("export").stdout)
    other.add(*dump)
    assert other.counts()[0] == kept and other.found("word1") == []
    other.index("remove", "f")
    other.add(*dump)
    other.index("add", "-", stdin=fresh.index("export").stdout)
    assert other.counts()[0] == kept


def nameless(number, title, repository=None):
    """As from `gh issue list --json number,title,body,comments`."""
    comments = [{"id": "IC_" + title, "body": "Fix", "url": f"{repository}/issues/{number}#issuecomment-{number}"}]
    return {"number": number, "title": title, "body": f"About {title}", "comments": comments if repository else []}


@pytest.mark.parametrize("runs", [[["data"]], [["data/a/issues.json"], ["data/b/issues.json"]]])
def test_a_comment_s_link_tells_the_repository_of_its_file(fresh, runs):
    write(fresh, {f"{name}/issues.json": [nameless(2, name), nameless(1, name, f"https://github.com/o/{name}")]
                  for name in "ab"})
    for paths in runs:
        fresh.index("add", *paths)
    assert forums(fresh) == {"o-a": 2, "o-b": 2} and fresh.shown("o-b:2")["url"] == "https://github.com/o/b/issues/2"


@pytest.mark.parametrize("runs", [[["data"]], [["data/a/issues.json"], ["data/b/issues.json"]]])
@pytest.mark.parametrize("number", [1, 2])
def test_a_second_file_that_names_no_repository_is_refused(fresh, runs, number):
    write(fresh, {"a/issues.json": [nameless(1, "Walrus")], "b/issues.json": [nameless(number, "Penguin")]})
    said = [fresh.index("add", *paths, status=2 if paths == runs[-1] else 0).stderr for paths in runs][-1]
    assert "b/issues.json" in said and ("--forum" in said or "--url" in said)
    assert fresh.found("walrus") == [1] and fresh.found("penguin") == []


def test_a_nameless_file_may_grow_but_not_turn_into_another(fresh):
    for numbers, status in ([1], 0), ([2, 1], 0), ([7], 2):
        path = write(fresh, {"issues.json": [nameless(number, "Walrus") for number in numbers]}) / "issues.json"
        fresh.index("add", path, status=status)
    assert forums(fresh) == {"issues": 2}


@pytest.mark.parametrize("names, status", [(["1/issue.json", "2/issue.json"], 0), (["24-a.json", "24-b.json"], 2)])
def test_nameless_files_are_one_forum_if_only_their_digits_differ(fresh, names, status):
    write(fresh, {name: nameless(number, name) for number, name in enumerate(names, 1)})
    fresh.index("add", "data", status=status)
    assert forums(fresh) == {"data": 1 if status else 2}


def test_two_repositories_do_not_share_a_forum(fresh):
    fresh.add(issue(1))
    done = fresh.index("add", "--forum", "f", "-", stdin=json.dumps(issue(2, repository="https://github.com/o/b")),
                       status=2)
    assert "it names https://github.com/o/b" in done.stderr and forums(fresh) == {"f": 1}


def test_topics_that_only_share_a_file_name_are_refused(fresh):
    write(fresh, {"a/topics.json": topic(1, "Walrus"), "b/topics.json": topic(2, "Penguin")})
    fresh.index("add", "data/a/topics.json")
    assert "give --forum topics if" in fresh.index("add", "data/b/topics.json", status=2).stderr
    fresh.index("add", "--forum", "topics", "data/b/topics.json")
    assert forums(fresh) == {"topics": 2}


@pytest.mark.parametrize("unwanted, threads", [(0, 2), (1, 1)])
def test_a_backup_copied_over_the_index_costs_neither_of_them(fresh, unwanted, threads):
    fresh.add(topic(1, "One"))
    shutil.copytree(fresh.db, fresh.folder / "backup")
    fresh.add(topic(2, "Two"))
    fresh.index("compact")
    shutil.copytree(fresh.folder / "backup", fresh.db, dirs_exist_ok=True)
    for command in ["compact"], ["rebuild"], ["remove", "f:1"]:
        assert "two states of the index" in fresh.index(*command, status=2).stderr
    shutil.rmtree(sorted(fresh.db.glob("generation-*"))[unwanted])
    fresh.index("compact")
    assert fresh.counts()[0] == threads


def test_a_generation_that_a_killed_writer_never_published_is_litter(fresh):
    fresh.add(topic(1, "One"))
    shutil.copytree(fresh.db / "generation-1", fresh.db / "generation-3")
    (fresh.db / "priorfix.building").write_text("1")
    fresh.add(topic(2, "Two"))
    assert sorted(path.name for path in fresh.db.iterdir()) == ["XAPIANDB", "generation-1", "priorfix.lock"]
