import json

import pytest

from programs import conforms, topic

ANSWERED = topic(7, "Widget", "<p>It hangs.</p>", "<p>Mine too.</p>",
                 {"cooked": "<p>Restart it:</p><pre><code>widget --restart</code></pre>", "accepted_answer": True},
                 tags=["gui"])


@pytest.fixture
def forum(fresh):
    fresh.add(ANSWERED, topic(8, "Open"), options=("--url", "https://forum.example"))
    return fresh


@pytest.mark.parametrize("name", ["f:7", "F:7", "7", "https://forum.example/t/widget/7/3?u=x"])
def test_a_whole_thread_with_its_answer_marked(forum, name):
    text = forum.find("show", name).stdout
    places = [
        text.index(part)
        for part in ("Widget", "Tags: gui", "It hangs.", "Mine too.", "user3 · ✓ Accepted answer", "Restart")]
    assert places == sorted(places)
    assert text.count("✓") == 1


def test_json(forum):
    reply = conforms(json.loads(forum.find("show", "--json", "7").stdout), "thread")
    assert [(post["post_number"], post["accepted"]) for post in reply["posts"]] == [(1, False), (2, False), (3, True)]
    alone = conforms(json.loads(forum.find("show", "--json", "--answer", "7").stdout), "thread")
    assert (alone["posts"], alone["answer"]) == ([], reply["answer"])


def test_the_answer_alone(forum):
    assert forum.find("show", "--answer", "7").stdout == "Restart it:\n\n    widget --restart\n"
    assert "f:8 has no answer" in forum.find("show", "--answer", "8", status=1).stderr


def test_threads_that_are_missing_or_ambiguous(forum):
    forum.add(topic(7, "Another"), forum="g")
    assert "f:7, g:7" in forum.find("show", "7", status=2).stderr
    assert "Another" in forum.find("show", "g:7").stdout
    assert "g has no thread 8" in forum.find("show", "g:8", status=1).stderr
    assert "it has f, g" in forum.find("show", "h:7", status=1).stderr
    assert "FORUM:ID" in forum.find("show", "seven", status=2).stderr


def test_posts_that_the_source_left_out_are_mentioned(fresh):
    partial = topic(1, "Long")
    partial["post_stream"]["stream"] += [5, 6]
    fresh.add(partial)
    assert "lacks 2 posts" in fresh.find("show", "1").stdout


def test_the_pager_is_used_on_a_terminal_only(forum):
    pager = {"PAGER": "sed 's/^/paged /'", "NO_COLOR": "1"}
    assert forum.on_terminal("priorfix", "show", "7", env=pager)[1].startswith("paged Widget")
    assert forum.on_terminal("priorfix", "show", "--no-pager", "7", env=pager)[1].startswith("Widget")
    assert forum.find("show", "7", env=pager).stdout.startswith("Widget")


def test_a_pager_that_is_missing_or_quits_early_is_no_failure(forum):
    forum.add(topic(9, "Long", "<p>word</p>" * 30000))
    assert forum.on_terminal("priorfix", "show", "9", env={"PAGER": "true"}) == (0, "")
    assert "Restart it" in forum.on_terminal("priorfix", "show", "7", env={"PAGER": "no-such-pager"})[1]
