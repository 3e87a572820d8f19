"""priorfix-serve without a browser."""
import gzip
import json
import select
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from programs import ROOT, SAMPLE, TRACEBACK, code, topic

PASTE = TRACEBACK.read_text()
MIB = 1 << 20


def timeless(reply):
    return {**reply, "took_ms": 0}


@pytest.mark.parametrize("schema, path, body, command", [
    ("match", "/api/match", PASTE, ["match", TRACEBACK]),
    ("match", "/api/match?limit=2&all=1&explain&filter=status:solved", PASTE.encode("utf-16"),
     ["match", "-n2", "--all", "--explain", "--filter", "status:solved", TRACEBACK]),
    ("search", "/api/search?q=cuda+-docker&limit=2&offset=1", None, ["search", "-n2", "--offset=1", "cuda -docker"]),
    ("search", "/api/search?filter=status:unsolved", "cuda", ["search", "cuda status:unsolved"]),
    ("thread", "/api/threads/sample/101", None, ["show", "sample:101"]),
], ids=["match", "match-options", "search", "search-body", "thread"])
def test_replies_are_the_shell_s(sample, web, schema, path, body, command):
    from_shell = json.loads(sample.find(*command, "--json").stdout)
    assert timeless(web(sample).json(schema, path, body)) == timeless(from_shell)


def test_every_described_route_answers_by_its_schema(sample, web):
    server = web(sample)
    assert server.json("status", "/api/status") == sample.status()
    for path, methods in json.loads((ROOT / "schemas/api.json").read_text())["paths"].items():
        for method, described in methods.items():
            schema = described["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].split(".")[0]
            server.json(schema, path.format(forum="sample", id=101) + "?q=cuda&blocks=1",
                        PASTE if method == "post" else None)


def test_a_query_cannot_undo_the_filter(sample, web):
    assert web(sample).json("search", "/api/search?filter=status:solved&q=OR+status:unsolved")["results"] == []


def test_the_example_is_one_that_the_index_answers(sample, fresh, web):
    example = web(sample).json("example", "/api/example")
    best = sample.match(example["paste"])["results"][0]
    assert (best["match"], best["answer"]["kind"]) == ("same", "accepted") and sample.found(example["keywords"])
    fresh.add(topic(1, "Feeding a walrus"))
    assert web(fresh).json("example", "/api/example") == {"version": 1, "paste": None, "keywords": "feeding walrus"}


def test_the_example_is_one_that_fits_on_screen(fresh, web):
    wide, tall = "WalrusError: no fish" + " at all" * 60, "OtterError: no kelp" + "\nat all" * 20
    errors = [wide, tall, "SealError: no ice", tall, wide]
    fresh.add(*(topic(id, "t", code(error)) for id, error in enumerate(errors, 1)))
    assert web(fresh).json("example", "/api/example")["paste"] == "SealError: no ice"


def test_blocks_hold_plain_text_and_only_web_links(fresh, web):
    html = '<p>a <code>b</code> <a href="javascript:x()">c</a><a href="/t/2">&lt;d&gt;</a></p>' + code("<e>")
    fresh.add(topic(1, "t", html), options=["--url", "https://f.example"])
    assert web(fresh).json("thread", "/api/threads/f/1?blocks=1")["posts"][0]["blocks"] == [
        {"kind": "prose", "parts": [{"text": "a "}, {"text": "b", "code": True}, {"text": " "}, {"text": "c"},
                                    {"text": "<d>", "url": "https://f.example/t/2"}]},
        {"kind": "code", "parts": [{"text": "<e>"}]}]


def test_failures_are_json_with_the_right_status(sample, web):
    server = web(sample)
    for status, words, path, options in [
        (400, "empty", "/api/match", {"body": ""}),
        (400, "limit takes", "/api/search?q=a&limit=-1", {}),
        (400, "solved", "/api/search?q=status:sloved", {}),
        (400, "all takes", "/api/match?all=maybe", {"body": "x"}),
        (404, "no thread 999", "/api/threads/sample/999", {}),
        (404, "no forum", "/api/threads/%FF/1", {}),
        (404, "FORUM/ID", "/api/threads/sample", {}),
        (404, "nothing at", "/../../etc/passwd", {}),
        (405, "POST", "/api/match", {}),
        (405, "GET", "/api/threads/sample/101", {"method": "DELETE"}),
        (405, "GET", "/", {"body": "x"}),
        (413, "4 MiB", "/api/match", {"body": "a" * 5 * MIB}),
        (413, "4 MiB", "/api/match", {"body": iter([b"a" * MIB] * 5)}),
        (415, "compressed", "/api/match", {"body": gzip.compress(b"a"), "headers": {"Content-Encoding": "gzip"}}),
        (414, "too long", "/api/search?q=" + "a" * 9000, {}),
        (431, "headers", "/", {"headers": {f"X-{at}": "a" * 1000 for at in range(40)}}),
        (431, "cookies", "/", {"headers": {"Cookie": "a" * 9000}}),
    ]:
        assert words in server.failure(status, path, **options)
    assert server.stop() == ""


def test_a_paste_is_text_whatever_its_type_and_is_never_logged(sample, web):
    server = web(sample)
    for kind in ("application/x-www-form-urlencoded", "multipart/form-data"):
        reply = server.json("match", "/api/match", "step\n" * 300_000 + PASTE, headers={"Content-Type": kind})
        assert reply["partial"] and reply["results"][0]["topic_id"] == 101
    assert server.stop() == ""


def test_only_known_host_names_are_answered(sample, web):
    server = web(sample, "--allow-host", "Fixes.example")
    for host in ("localhost:1", "LOCALHOST", "[::1]:80", "192.0.2.1", "fixes.example:443"):
        assert server.request("/", headers={"Host": host}).status == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", ""):
        assert "--allow-host" in server.failure(403, "/api/status", headers={"Host": host})


def test_every_reply_has_a_strict_policy(sample, web):
    server = web(sample)
    for path in ("/", "/app.js", "/api/status", "/missing"):
        headers = server.request(path).headers
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
        assert headers["X-Content-Type-Options"] == "nosniff" and "Access-Control-Allow-Origin" not in headers


def test_it_warns_when_it_leaves_loopback(sample, web):
    assert web(sample).greeting.startswith("Serving on http://127.0.0.1:")
    assert "no login" in web(sample, "--host", "0.0.0.0").stop()


def test_it_says_why_it_cannot_start(sample, fresh, web):
    assert "there is no index" in fresh.run("priorfix-serve", status=2).stderr
    assert "another --port" in sample.run("priorfix-serve", "--port", web(sample).port, status=2).stderr


def test_a_dripping_client_is_cut_off_and_keeps_nobody_waiting(sample, web):
    server = web(sample)
    with server.connect() as slow:
        slow.sendall(b"POST /api/match HTTP/1.1\r\nHost: localhost\r\nContent-Length: 600\r\n\r\n")
        assert server.json("status", "/api/status")["threads"] == 30
        while not select.select([slow], [], [], 0.2)[0]:
            slow.send(b"a")
        assert slow.recv(100).startswith(b"HTTP/1.1 408")


def test_sigterm_stops_it_with_clients_connected(sample, web):
    server = web(sample)
    with server.connect(), server.connect() as half:
        half.sendall(b"GET / HTTP/1.1\r\n")
        server.request("/")
        assert server.stop() == ""
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_it_follows_the_index_without_a_failed_request(fresh, web):
    fresh.index("add", "--forum", "f", SAMPLE)
    server = web(fresh)
    done = threading.Event()

    def keep_asking():
        while not done.is_set():
            assert server.json("match", "/api/match", PASTE)["results"][0]["topic_id"] == 101

    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(keep_asking) for _ in range(4)]
        try:
            for id, upkeep in enumerate(["rebuild", "compact", "rebuild"], 1):
                fresh.add(topic(id, "Walrus"))
                fresh.index(upkeep)
                assert len(server.json("search", "/api/search?q=walrus")["results"]) == id
        finally:
            done.set()
    for client in clients:
        client.result()


def test_a_missing_index_is_trouble_until_it_is_back(fresh, web):
    fresh.add(topic(1, "Walrus"))
    server = web(fresh)
    shutil.rmtree(fresh.db)
    assert "no index" in server.failure(503, "/api/search?q=walrus")
    fresh.add(topic(2, "Walrus"))
    assert server.json("search", "/api/search?q=walrus")["results"][0]["topic_id"] == 2


def test_it_shows_what_a_sync_adds_and_removes(fresh, serve, web):
    forum = serve(2)
    fresh.sync(forum.url, "--forum", "f")
    server = web(fresh)
    assert server.json("thread", "/api/threads/f/1")["topic_id"] == 1
    forum.create(3)
    del forum.topics[1]
    fresh.sync("--full")
    assert server.json("thread", "/api/threads/f/3")["topic_id"] == 3
    assert "no thread 1" in server.failure(404, "/api/threads/f/1")
