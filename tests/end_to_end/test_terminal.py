import re
from subprocess import PIPE

import pytest

from programs import TRACEBACK, code, topic

LONG_CODE = "call(" + "argument, " * 20 + ")"
ERROR = "KeyError: 'the widget registry has no such entry'"
READERS = [("search", "widget"), ("search", "--oneline", "widget"), ("search", "widget", "banana"),
           ("show", "--no-pager", "1"), ("show", "--no-pager", "--answer", "1"), ("match", ERROR),
           ("run", "sh", "-c", 'echo "$0"; exit 1', ERROR)]


@pytest.mark.parametrize("command", [READERS[0], READERS[3], READERS[5]])
def test_prose_is_wrapped_and_code_is_left_alone(fresh, command):
    answer = {
        "cooked": "<p>" + "Some long prose. " * 20 + "显存不足" * 30 + "</p>" + code(LONG_CODE), "accepted_answer": True}
    fresh.add(topic(1, "Widget " * 20, code(ERROR), answer))
    lines = fresh.on_terminal("priorfix", *command, columns=60, env={"NO_COLOR": "1"})[1].splitlines()
    too_wide = [line.strip() for line in lines if len(line) + len(re.findall("[显存不足]", line)) > 60]
    assert too_wide == ([] if command[0] == "search" else [LONG_CODE])


def test_colour(sample):
    def has_colour(*options, **env):
        return "\x1b[" in sample.on_terminal("priorfix", "search", "cuda", *options, env=env)[1]

    assert has_colour() and has_colour("--color=always", NO_COLOR="1")
    assert not has_colour(NO_COLOR="1") and not has_colour("--color", "never") and not has_colour(TERM="dumb")
    assert "\x1b" not in sample.find("search", "cuda").stdout


@pytest.mark.parametrize("command", READERS)
def test_a_forums_control_characters_never_reach_the_terminal(fresh, command):
    evil = "\x1b]0;x\x07\x1b[2J\x9b\u202e\x08\r"
    html = f'<p>widget {evil} &#27;[2J &#155; <a href="https://a.example/{evil}">link</a></p>'
    fresh.add(
        topic(1, "widget " + evil, html + code(ERROR + evil),
              {"cooked": html, "username": evil + "x", "accepted_answer": True}, tags=[evil + "tag"], slug=evil))
    done = fresh.find(*command, status=(0, 1))
    assert "widget" in done.stdout + done.stderr
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", done.stdout + done.stderr)


@pytest.mark.parametrize("command", [("search", "cuda"), ("show", "101"), ("match", TRACEBACK), ("--help",)])
def test_a_closed_pipe_is_quiet(sample, command):
    with sample.start("priorfix", *command, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b"" and process.wait() == 0


def test_json_and_exports_hold_no_control_characters(fresh):
    title = "Walrus \x7f\x9b31m \u202edrawkcab \u2066é"
    fresh.add(topic(1, title))
    for printed in (fresh.find("search", "--json", "walrus").stdout, fresh.index("export").stdout):
        assert r"\u007F\u009B31m \u202Edrawkcab \u2066é" in printed and not re.search("[\x7f\x9b\u202e\u2066]", printed)
    assert fresh.exported()[0]["title"] == title


@pytest.mark.parametrize("program, typed, meant", [("priorfix", "serach x", "priorfix search"),
                                                   ("priorfix", "shwo 1", "priorfix show"),
                                                   ("priorfix", "search --ofset 1 x", "--offset"),
                                                   ("priorfix", "run --limt 1 true", "--limit"),
                                                   ("priorfix-index", "stauts", "priorfix-index status")])
def test_a_slip_gets_a_suggestion(sample, program, typed, meant):
    assert re.search(f"did you mean `?{meant}", sample.run(program, *typed.split(), status=2).stderr)
