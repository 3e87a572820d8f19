"""Kills and full disks, with searches running beside them. PRIORFIX_KILLS asks for a longer run."""
import contextlib
import json
import os
import random
import resource
import subprocess
import threading
import time

import pytest

from programs import IS_SANITIZED, topic
from stand_in import posts_of

KILLS_PER_SEED = 5 if IS_SANITIZED else 10  # Five still run each command.
SEEDS = range(max(1, int(os.environ.get("PRIORFIX_KILLS", 0)) // KILLS_PER_SEED))
THREADS = 400


def edition(id, number):
    """Every post names the edition, so half a thread would show. The markup makes a run fill several batches."""
    return topic(id, "Walrus", *({"cooked": f'<p title="{"x" * 8000}">edition{number} word{id}x{post}</p>',
                                  "updated_at": f"{2024 + number}-06-01T00:00:00Z"} for post in range(3)))


def editions_held(programs):
    held = {}
    for one in programs.exported():
        [number] = {int(post["cooked"].split("edition")[1].split()[0]) for post in posts_of(one)}
        assert len(posts_of(one)) == 3
        held[one["id"]] = number
    return held


def write_edition(programs, number):
    """It has some more threads than the last one, and changes half of the others."""
    topics = [edition(id, number) for id in range(1, THREADS + 20 * number + 1)
              if number == 0 or id % 2 == number % 2 or id > THREADS]
    (programs.folder / "topics.json").write_text("\n".join(map(json.dumps, topics)))
    return topics


@contextlib.contextmanager
def searching_beside(programs):
    faults, searches, done = [], [], threading.Event()

    def search():
        while not done.is_set():
            try:
                searches.append(programs.found("walrus", "word7x2"))
                posts = json.loads(programs.find("show", "--json", "f:7").stdout)["posts"]
                assert len(posts) == 3 and len({post["text"].split()[0] for post in posts}) == 1
            except Exception as fault:
                faults.append(fault)

    thread = threading.Thread(target=search)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    assert faults == [] and searches and all(found == [7] for found in searches)


@pytest.mark.parametrize("seed", SEEDS)
def test_kills_at_random_moments_lose_nothing(fresh, serve, seed):
    chance = random.Random(seed)
    forum = serve(topics=write_edition(fresh, 0))
    fresh.index("add", "--forum", "f", "topics.json")
    commands = [["add", "--forum", "f", "topics.json"], ["rebuild"], ["compact"],
                ["sync", forum.url, "--forum", "f", "--rate", "10000", "--full"], ["add", "--forum", "f", "new.json"]]
    usual_seconds = [1.0] * len(commands)
    held, kills, number = editions_held(fresh), 0, 0
    with searching_beside(fresh):
        while kills < KILLS_PER_SEED:
            number += 1
            which = number % len(commands)
            forum.topics.update({one["id"]: one for one in write_edition(fresh, number)})
            new = [edition(id, 0) for id in range(100000 + number * 400, 100400 + number * 400) if which == 4]
            (fresh.folder / "new.json").write_text(json.dumps(new))
            started = time.monotonic()
            with fresh.start("priorfix-index", *commands[which], stdout=subprocess.DEVNULL) as process:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(chance.uniform(0, usual_seconds[which]))
                process.kill()
            assert process.returncode in (0, -9)
            kills += process.returncode == -9
            usual_seconds[which] = time.monotonic() - started if process.returncode == 0 else usual_seconds[which] * 1.3
            fresh.index("check")
            earlier, held = held, editions_held(fresh)
            assert all(held.get(id, -1) >= was for id, was in earlier.items())
            forum.topics.update({id: edition(id, 0) for id in held if id not in forum.topics})
        fresh.index(*commands[3])
    assert editions_held(fresh) == {
        id: int(posts_of(one)[0]["updated_at"][:4]) - 2024
        for id, one in forum.topics.items()}
    assert len(list(fresh.db.glob("generation-*"))) == 1


def test_a_first_run_that_is_killed_is_finished_by_the_next(fresh):
    write_edition(fresh, 0)
    for seconds in (0.005, 0.01, 0.02, 0.05, 0.1, 0.2):
        with fresh.start("priorfix-index", "add", "topics.json", stdout=subprocess.DEVNULL) as process:
            time.sleep(seconds)
            process.kill()
    fresh.index("add", "topics.json")
    assert fresh.counts() == (THREADS, 3 * THREADS, 0)


@pytest.mark.parametrize("command", [["add", "--forum", "f", "topics.json"], ["sync"], ["rebuild"], ["compact"]])
def test_a_write_that_finds_no_room_loses_nothing(fresh, command):
    write_edition(fresh, 0)
    fresh.index("add", "--forum", "f", "topics.json")
    before = editions_held(fresh)
    write_edition(fresh, 1)
    for room in (0, 20_000, 60_000):
        done = fresh.index(*command, status=2,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        assert "file too large" in done.stderr and done.stderr.count("\n") == 1
        assert len(list(fresh.db.glob("generation-*"))) == 1
        assert editions_held(fresh) == before and fresh.index("check").stderr == ""
    fresh.index(*command)
    fresh.sync()
    assert editions_held(fresh)[1] == 1 and fresh.counts()[0] == THREADS + 20
