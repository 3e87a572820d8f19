import gzip
import json

import pytest

from programs import SAMPLE, conforms, sample_topics, topic

SAMPLE_COUNTS = (30, 92, 23)


def on_host(host):
    return {"cooked": "<p>hi</p>", "avatar_template": f"/user_avatar/{host}/a/{{size}}/1.png"}


def test_the_sample_follows_the_input_schema_and_is_counted(sample):
    for one in sample_topics():
        conforms(one, "topic", strict=False)
    assert sample.counts() == SAMPLE_COUNTS
    assert "30 threads, 92 posts, 23 solved" in sample.index("status").stdout


def test_lines_folders_and_compressed_input_give_the_same(fresh):
    lines = "".join(json.dumps(one) + "\n" for one in sample_topics()).encode()
    (fresh.folder / "topics").mkdir()
    for one in sample_topics():
        (fresh.folder / "topics" / f"{one['id']}.json").write_text(json.dumps(one))
    assert fresh.index("add", "-", stdin=gzip.compress(lines)).stdout.startswith("30 threads")
    assert "0 added, 0 updated, 30 unchanged" in fresh.index("add", "topics").stdout
    assert "30 unchanged" in fresh.index("add", SAMPLE).stdout
    assert fresh.counts() == SAMPLE_COUNTS


def test_adding_again_updates(fresh):
    assert fresh.add(topic(1, "Old title", "<p>walrus</p>"))["added"] == 1
    assert fresh.add(topic(1, "New title", "<p>walrus</p>", "<p>penguin</p>"))["updated"] == 1
    assert fresh.found("penguin") == [1]
    assert fresh.found("old") == []
    assert fresh.counts() == (1, 2, 0)


@pytest.mark.parametrize("post, fields", [
    ({"accepted_answer": True}, {}),
    ({"accepted_answer": "true"}, {}),
    ({}, {"accepted_answer": {"post_number": 3}}),
    ({}, {"accepted_answers": [{"post_number": 3}]}),
])
def test_every_accepted_marker(fresh, post, fields):
    decoy = {"cooked": "<p>no</p>", "topic_accepted_answer": True}
    fresh.add(topic(1, "Walrus", "<p>q</p>", decoy, {"cooked": "<p>yes</p>", **post}, **fields))
    answer = fresh.search("walrus")["results"][0]["answer"]
    assert (answer["kind"], answer["post_number"], answer["text"]) == ("accepted", 3, "yes")


def test_an_accepted_answer_beyond_the_first_posts_is_kept(fresh):
    fresh.add(topic(1, "Walrus", accepted_answers=[{"id": 77, "post_number": 40, "cooked": "<p>far</p>"}]))
    assert fresh.search("walrus")["results"][0]["answer"]["text"] == "far"


@pytest.mark.parametrize("fields", [{"post_type": 4}, {"post_type": 3}, {"hidden": True}, {"user_deleted": True},
                                    {"deleted_at": "2024-02-01T00:00:00Z"}])
def test_what_is_not_public_is_not_indexed(fresh, fields):
    fresh.add(topic(1, "Walrus", {"cooked": "<p>secret</p>", **fields}, "<p>reply</p>",
                    suggested_topics=[{"id": 2, "title": "secret"}]),
              topic(3, "secret", archetype="private_message"))
    assert fresh.found("secret") == []
    assert fresh.found("reply") == [1]
    assert fresh.counts() == (1, 1, 0)


def test_a_thread_that_turned_private_goes(fresh):
    fresh.add(topic(1, "Walrus"))
    assert fresh.add(topic(1, "Walrus", archetype="private_message"))["removed"] == 1
    assert fresh.counts() == (0, 0, 0)


def test_forums_are_named_after_their_host_or_file(fresh):
    (fresh.folder / "a.json").write_text(json.dumps([topic(1, "Walrus"), topic(2, "x", on_host("one.example"))]))
    (fresh.folder / "My Notes.JSON").write_text(json.dumps(topic(1, "Walrus")))
    fresh.index("add", "a.json", "My Notes.JSON")
    fresh.add(topic(1, "Walrus", on_host("cdn.example")), forum="given", options=["--url", "https://two.example/f/"])
    assert {result["forum"]: result["url"] for result in fresh.search("walrus")["results"]} == {
        "one.example": "https://one.example/t/topic-1/1", "My-Notes": None,
        "given": "https://two.example/f/t/topic-1/1"}


def test_files_of_one_topic_each_share_their_forum(fresh):
    for id, post in [(1, "<p>x</p>"), (2, on_host("one.example")), (3, "<p>x</p>")]:
        (fresh.folder / f"{id}.json").write_text(json.dumps(topic(id, "t", post)))
    fresh.index("add", "1.json", "2.json", "3.json")
    assert [(forum["name"], forum["threads"]) for forum in fresh.status()["forums"]] == [("one.example", 3)]


def test_bad_input_is_one_line_and_harms_nothing(fresh):
    fresh.add(topic(1, "Walrus"))
    (fresh.folder / "bad.json").write_text('{\n "id": 1,\n "title" "x"\n}')
    for path, words in [("bad.json", "bad.json:3:10: broken JSON"), ("gone.json", "cannot read gone.json")]:
        done = fresh.index("add", path, status=2)
        assert words in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""
    assert fresh.found("walrus") == [1]


def test_a_terminal_shows_progress_and_a_pipe_does_not(fresh):
    status, screen = fresh.on_terminal("priorfix-index", "add", SAMPLE)
    assert status == 0 and "Indexing  [" in screen and "30 added" in screen
    assert fresh.index("add", SAMPLE).stderr == ""
