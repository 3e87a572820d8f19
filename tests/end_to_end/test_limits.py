"""Past a limit there is a refusal that names it; below it, large input fits under a cap on memory and work."""
import gzip
import json
import resource
import subprocess

import pytest

from programs import IS_SANITIZED, TRACEBACK, code, topic
from test_files import zipped

MIB = 1 << 20
FRAMES = "".join(f'  File "m{at}.py", line {at}, in f{at}\n    f{at + 1}()\n' for at in range(10_000))
DEEP_TRACE = f"Traceback (most recent call last):\n{FRAMES}RecursionError: too deep"


def capped(mebibytes):
    """The cap on processor time is far above linear work, and far below quadratic."""
    def limit():
        if not IS_SANITIZED:  # The sanitizers reserve terabytes, and are many times slower.
            resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MIB,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    return {"preexec_fn": limit}


def add_capped(programs, content, status=0, mebibytes=512):
    if isinstance(content, list):
        content = "".join(json.dumps(one) + "\n" for one in content)
    return programs.index("add", "--jobs", "2", "--forum", "f", "-", stdin=content, status=status, **capped(mebibytes))


def nested_json(depth):
    return json.dumps(topic(1, "t", extra="@")).replace('"@"', "[" * (depth - 1) + "]" * (depth - 1))


def with_post(html):
    return json.dumps(topic(1, "t", html))


def attributes(count):
    return "<p " + " ".join(f'a{at}="x > y"' for at in range(count)) + ">walrus"


PAST = {
    "128 levels": lambda: nested_json(129),
    "250 levels": lambda: with_post("<div>" * 251),
    "1,000 attributes": lambda: with_post(attributes(1001)),
    "4 MiB": lambda: with_post("a" * (4 * MIB + 1)),
    "128 MiB": lambda: '{"id": 1, "x": "' + "a" * 128 * MIB + '"}',
}


@pytest.mark.parametrize("limit", PAST)
def test_a_topic_past_a_limit_is_refused_alone(fresh, limit):
    done = add_capped(fresh, PAST[limit]() + "\n" + json.dumps(topic(2, "Next")), status=2)
    assert f"limit of {limit}" in done.stderr and fresh.found("next") == [2] and fresh.counts()[0] == 1


def test_far_past_a_limit_is_no_more_work(fresh):
    topics = [nested_json(1_000_000), with_post("<b>" * 500_000 + "</i>" * 500_000), with_post(attributes(200_000))]
    assert add_capped(fresh, "\n".join(topics), status=2).stderr.count("the limit of") == 3


def test_archives_are_limited_in_depth_and_expansion(fresh):
    packed = json.dumps(topic(1, "t")).encode()
    for _ in range(3):
        packed = zipped({"inner": packed})
    add_capped(fresh, packed)
    assert "limit of 3" in add_capped(fresh, zipped({"inner": packed}), status=2).stderr
    bomb = gzip.compress(gzip.compress(b"{" + b" " * 16 * MIB) * 1000)
    assert "limit of 500 times" in add_capped(fresh, bomb, status=2).stderr


def test_a_long_query_or_batch_line_is_refused(sample):
    assert "4,096 bytes" in sample.find("search", "a" * 4097, status=2).stderr
    assert "limit of 16 MiB" in sample.find("match", "--batch", "-", stdin="a" * 17 * MIB, status=2).stdout


LARGE_POSTS = {
    "deep": ("<blockquote>" * 250 + "walrus" + "</i>" * 1000 + "</blockquote>" * 250) * 100,
    "attributes": (attributes(1000) + "</p>") * 100,
    "one-line": code("walrus ValueError: " + "a b (c) at d " * 200_000),
    "one-word": "walrus " + "aB" * MIB + " " + "語" * 100_000,
    "frames": code(DEEP_TRACE) + "walrus",
    "errors": code("".join(f"Key{at}Error: walrus {at}\n" for at in range(30_000))),
    "links": "walrus" + "".join(f'<a href="/t/x/{at}">{at}</a> ' for at in range(50_000)),
}


@pytest.mark.parametrize("name", LARGE_POSTS)
def test_a_large_post_is_indexed_and_shown(fresh, name):
    add_capped(fresh, [topic(1, "t" * 1000, LARGE_POSTS[name], tags=["t" * 1000])])
    assert fresh.found("walrus") == [1]
    assert "walrus" in fresh.find("show", "1", **capped(256)).stdout


def test_a_huge_topic_can_come_one_post_at_a_time(fresh):
    posts = topic(1, "t", *(f"<p>reply {at}</p>" for at in range(20_000)))["post_stream"]["posts"]
    add_capped(fresh, posts[::-1])
    assert fresh.counts() == (1, 20_000, 0)


LARGE_PASTES = {
    "frames": DEEP_TRACE,
    "one-line": "ValueError: " + "[(<'a/b.c " * 100_000,
    "causes": "java.lang.Error: a\n" + "".join(f"Caused by: a.E{at}Exception: b\n\tat a.B.c(B.java:1)\n"
                                               for at in range(10_000)),
    "templates": "a.cpp:1:1: error: " + "std::vector<" * 50_000,
}


@pytest.mark.parametrize("name", LARGE_PASTES)
def test_a_large_paste_is_understood(sample, name):
    assert json.loads(sample.find("--json", stdin=LARGE_PASTES[name], status=(0, 1), **capped(128)).stdout)["error"]


def test_a_whole_training_log_is_read_in_bounded_memory(sample):
    pipe = subprocess.PIPE
    with sample.start("priorfix", "--json", stdin=pipe, stdout=pipe, stderr=pipe, **capped(64)) as process:
        for _ in range(120):
            process.stdin.write(b"epoch 1 step 20 loss 0.1234 lr\r\n" * (MIB // 32))
        out, err = process.communicate(TRACEBACK.read_bytes())
    reply = json.loads(out)
    assert reply["partial"] and reply["results"][0]["topic_id"] == 101 and b"only the last 1 MiB" in err
