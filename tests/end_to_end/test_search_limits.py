"""Every search ends. A tiny or a huge time limit decides each case, never the machine's speed."""
import itertools
import json
import random
import select
import time
from urllib.parse import quote

import pytest

from programs import Programs, code, conforms, topic

WORDS = ["".join(letters) for letters in itertools.product("abcdefghijklm", repeat=2)]
NO_TIME = {"PRIORFIX_SEARCH_TIMEOUT": "0.000001"}
ERROR = "KeyError: 'the widget registry has no such entry'"
# Each thread holds these words and none of these phrases, so all of them have to be read.
SLOW_QUERY = " OR ".join(f'"{word} {word} {word} {word} {word}"' for word in WORDS)


@pytest.fixture(scope="module")
def wordy(tmp_path_factory):
    programs, chance = Programs(tmp_path_factory.mktemp("wordy")), random.Random(1)
    many = " ".join(f"{start}{n}" for start in ("pa", "qu", "ro") for n in range(1100))
    programs.add(*[topic(id, "Walrus", code(ERROR), " ".join(chance.choices(WORDS, k=400))) for id in range(1, 41)],
                 topic(50, "Crash at 0xDEAD00BEEF", "<p>at 0x00007f3a2b1c4d5e in job_1234567890123</p>"),
                 topic(51, "Another crash", "<p>at 0x7f3a2b1c4d5f, commit 12b418a7818c4ca0893f</p>"),
                 topic(52, "Many words", many))
    return programs


def test_a_stopped_search_never_looks_like_nothing_found(wordy):
    done = wordy.find("search", "--json", "walrus", env=NO_TIME, status=2)
    reply = conforms(json.loads(done.stdout), "search")
    assert reply["incomplete"] and reply["results"] == []
    assert "stopped at its time limit" in done.stderr and "no thread" not in done.stderr
    whole = wordy.search("walrus")
    assert not whole["incomplete"] and whole["notes"] == []


def test_a_stopped_match_has_its_best_result(wordy):
    done = wordy.find("match", "--json", stdin=ERROR, env=NO_TIME)
    reply = conforms(json.loads(done.stdout), "match")
    assert reply["incomplete"] and reply["results"] == wordy.match(ERROR)["results"][:1]
    assert "stopped at its time limit" in done.stderr


def test_the_time_limit_is_a_number_of_seconds(wordy):
    assert "takes up to 3600 seconds" in wordy.find("search", "walrus", env={"PRIORFIX_SEARCH_TIMEOUT": "soon"},
                                                    status=2).stderr


@pytest.mark.parametrize("query, found", [
    ("0x00007f3a2b1c4d5e", [50]), ("0x7F3A2B1C4D5F", [51]), ("0x7f3a2b*", [51]), ("0x7f3a2b1c4d60", []),
    ("12b418a7818c4ca0893f", [51]), ("1234567890123", [50]), ("job_1234567890123", [50]),
    ('"at 0x7f3a2b1c4d5f"', [51]), ("in:title 0xdead00beef", [50]), ('crash -"0x7f3a2b1c4d5f"', [50])])
def test_addresses_and_hashes_are_found_through_the_index(wordy, query, found):
    assert wordy.found(query) == found


def test_prefixes_share_one_limit_and_a_repeat_costs_nothing(wordy):
    assert ["1,000 words" in note for note in wordy.search("pa* qu* " * 8)["notes"]] == [True, True]
    reply = wordy.search("pa* qu* ro*")
    assert ["666 words" in note for note in reply["notes"]] == [True] * 3 and len(reply["results"]) == 1


@pytest.mark.parametrize("query, limit", [(" OR ".join(["pa*"] * 5), "4,000 words"), ("after:2020 " * 65, "64 filters"),
                                          ("forum:" + ",".join("f" * 1001), "1,000 values")])
def test_a_query_past_a_limit_is_refused(wordy, query, limit):
    assert f"the limit of {limit}" in wordy.find("search", query, status=2).stderr


def test_the_server_says_that_a_search_was_stopped(wordy, web):
    hurried = Programs(wordy.folder)
    hurried.env.update(NO_TIME)
    assert web(hurried).json("search", "/api/search?q=walrus")["incomplete"]


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    """`SLOW_QUERY` takes many seconds here, and may."""
    programs = Programs(tmp_path_factory.mktemp("endless"))
    text = " ".join(WORDS * 150)
    programs.add(topic(1, "Walrus", code(ERROR)), *[topic(id, "Words", "é " + text) for id in range(2, 100)])
    programs.env["PRIORFIX_SEARCH_TIMEOUT"] = "3600"
    return programs


def start_slow_search(server):
    client = server.connect()
    client.sendall(f"GET /api/search?q={quote(SLOW_QUERY)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return client


def reply_to(client):
    return json.loads(b"".join(iter(lambda: client.recv(65536), b"")).partition(b"\r\n\r\n")[2])


def test_a_search_stops_when_its_client_goes(endless, web):
    client = start_slow_search(web(endless))
    client.shutdown(1)  # To the server this looks like leaving, but the reply can still be read.
    assert reply_to(client)["incomplete"]


def test_a_paste_does_not_queue_behind_searches_and_sigterm_ends_them(endless, web):
    server = web(endless)
    clients = [start_slow_search(server) for _ in range(48)]
    time.sleep(0.1)
    assert server.json("match", "/api/match", ERROR)["results"][0]["topic_id"] == 1
    assert len(select.select(clients, [], [], 0)[0]) < len(clients) / 2
    server.process.terminate()
    assert any([reply_to(client)["incomplete"] for client in clients])
