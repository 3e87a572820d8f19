"""Several indexes as one: --shard, stub files, xapian-tcpsrv and replicas."""
import json
import signal
import subprocess

import pytest

from programs import IS_SANITIZED, SAMPLE, TRACEBACK, Programs, code, sample_topics, topic, wait_until
from shard_servers import CountingRelay, XapianServer, free_port

PASTES = [TRACEBACK.read_text(), "RuntimeError: CUDA error: device-side assert triggered", "out of memory", "walrus"]
QUERIES = ["error", "cuda -memory", '"out of memory"', "load* OR nccl", "status:solved order:latest", "order:likes",
           "@sample_helper in:title error", "error:RuntimeError before:2030 order:oldest_topic", "memroy",
           "cuda walrus"]


def everything(programs, *db):
    def reply(*arguments, stdin=""):
        done = programs.find(*arguments, "--json", *db, stdin=stdin, status=(0, 1))
        return {**json.loads(done.stdout), "took_ms": 0}
    status = json.loads(programs.index("status", "--json", *db).stdout)
    return [*(reply("match", "--all", "-n", "10", *options, stdin=paste)
              for paste in PASTES for options in ([], ["--filter", "status:unsolved"])),
            *(reply("search", "-n", "20", query) for query in QUERIES),
            *(reply("show", f"sample:{one['id']}") for one in sample_topics()[:4]),
            [status[count] for count in ("threads", "posts", "solved")]]


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    programs = Programs(tmp_path_factory.mktemp("halves"))
    for number in 1, 2:
        programs.index("add", "--db", f"half{number}", "--forum", "sample", "--shard", f"{number}/2", SAMPLE)
    return [programs.folder / "half1", programs.folder / "half2"]


@pytest.fixture(scope="module")
def expected(sample):
    return everything(sample)


@pytest.fixture
def start():
    servers = []

    def start_one(*arguments, program="xapian-tcpsrv"):
        servers.append(XapianServer(program, *arguments))
        return servers[-1]

    yield start_one
    for server in servers:
        server.stop()


def name_in_stub(programs, *lines):
    programs.db.write_text("".join(line + "\n" for line in lines))


def test_local_shards_give_what_one_index_gives(fresh, halves, expected):
    assert everything(fresh, "--db", halves[0], "--db", halves[1], "--db", f"{halves[0]}/") == expected


def test_two_servers_give_what_one_index_gives(fresh, halves, start, expected):
    name_in_stub(fresh, *(f"remote {start(half).address}" for half in halves))
    assert everything(fresh) == expected


def test_a_folder_and_a_program_give_what_one_index_gives(fresh, halves, sample, expected):
    lines = ["# Ours", f"AUTO\t{halves[0]} ", "", f"Remote :xapian-progsrv  {halves[1]}"]
    fresh.db.write_text("\r\n".join(lines), "utf-8-sig")
    assert everything(fresh) == expected
    assert sorted(fresh.exported(), key=lambda one: one["id"]) == sample.exported()


def test_round_trips_do_not_follow_the_number_of_candidates(fresh, other, start):
    other.add(*(topic(id, f"Walrus {id}", code(TRACEBACK.read_text()), "<p>reply</p>") for id in range(1, 201)))
    server = start(other.db)
    for command in ["match", TRACEBACK], ["search", "walrus"]:
        relay = CountingRelay(server.port)
        name_in_stub(fresh, f"remote {relay.address}")
        assert len(json.loads(fresh.find(*command, "--json", "-n", "60").stdout)["results"]) == 60
        assert 0 < relay.round_trips < 35


@pytest.mark.parametrize("command", [["priorfix", "match", TRACEBACK], ["priorfix", "search", "cuda"],
                                     ["priorfix-index", "status"]])
def test_a_dead_shard_is_named(fresh, halves, command):
    for shard in f"127.0.0.1:{free_port()}", ":false", ":no-such-program x":
        name_in_stub(fresh, f"auto {halves[0]}", f"remote {shard}")
        done = fresh.run(*command, status=2)
        assert f"cannot use the shard {shard.lstrip(':')} (" in done.stderr and done.stdout == ""


def test_a_shard_that_hangs_is_named(fresh, halves, start):
    server = start(halves[0])
    server.signal(signal.SIGSTOP)
    name_in_stub(fresh, f"remote {server.address}")
    done = fresh.find("search", "cuda", status=2, env={"PRIORFIX_SHARD_TIMEOUT": "0.2"})
    assert f"{server.address} (no reply in time" in done.stderr


def test_the_web_server_reads_remote_shards_and_names_a_dead_one(fresh, halves, start, web):
    shards = [start(half) for half in halves]
    name_in_stub(fresh, *(f"remote {shard.address}" for shard in shards))
    server = web(fresh)
    for paste in PASTES[:2] * 5:
        assert server.json("match", "/api/match", paste)["results"] == fresh.match(paste)["results"]
    shards[1].stop()
    assert shards[1].address in server.failure(503, "/api/match", PASTES[0])


def test_a_connection_that_was_closed_is_opened_again_and_a_death_is_named(fresh, halves, start):
    server = start(halves[0])
    name_in_stub(fresh, f"remote {server.address}")
    pipe = subprocess.PIPE
    with fresh.start("priorfix", "match", "--all", "--batch", "-", stdin=pipe, stdout=pipe, stderr=pipe,
                     text=True) as batch:
        def ask():
            print(json.dumps({"paste": PASTES[0]}), file=batch.stdin, flush=True)
            return batch.stdout.readline()
        first = json.loads(ask())["results"]
        subprocess.run(["pkill", "-KILL", "-P", str(server.process.pid)], check=True)
        assert first and json.loads(ask())["results"] == first
        server.stop()
        assert ask() == "" and f"cannot use the shard {server.address}" in batch.stderr.read()
    assert batch.returncode == 2


@pytest.mark.parametrize("lines, words", [
    (["auto"], "index:1: this names no shard"), (["", "remote host"], "index:2: this names no shard"),
    (["remote host:70000"], "names no shard"), (["# none"], "names no index"), (["auto index"], "back to itself"),
    (["auto gone"], "there is no index at")])
def test_a_faulty_stub_file(fresh, lines, words):
    name_in_stub(fresh, *lines)
    assert words in fresh.find("search", "cuda", status=2).stderr


def test_writers_leave_a_stub_file_alone(fresh, halves):
    name_in_stub(fresh, *(f"auto {half}" for half in halves))
    before = fresh.db.read_bytes()
    for command in ["add", SAMPLE], ["compact"], ["remove", "sample"]:
        assert "shard" in fresh.index(*command, status=2).stderr
    assert fresh.db.read_bytes() == before and fresh.counts()[0] == 30


def test_every_thread_is_in_one_share_and_sync_keeps_to_it(fresh):
    dump, dbs = fresh.folder / "dump.json", {number: ["--db", f"share{number}"] for number in (1, 2, 3)}

    def ids_in(db):
        return [json.loads(line)["id"] for line in fresh.index("export", *db).stdout.splitlines()]

    dump.write_text(json.dumps([topic(id, "Walrus") for id in range(3, 301, 3)]))
    for number, db in dbs.items():
        fresh.index("add", *db, "--shard", f"{number}/3", dump)
    dump.write_text(json.dumps([topic(id, "Walrus") for id in range(3, 601, 3)]))
    for db in dbs.values():
        fresh.sync(*db)
    shares = [ids_in(db) for db in dbs.values()]
    assert sorted(sum(shares, [])) == list(range(3, 601, 3)) and min(map(len, shares)) > 40


@pytest.mark.parametrize("share", ["0/2", "3/2", "2", "a/b", "1/0"])
def test_a_share_that_is_none(fresh, share):
    assert "--shard takes K/N" in fresh.index("add", "--shard", share, SAMPLE, status=2).stderr


def test_a_replica_follows_its_index_through_a_new_generation(fresh, other, start):
    server = start(other.folder, program="xapian-replicate-server")

    def replicate():
        subprocess.run(["xapian-replicate", "--host", "127.0.0.1", "--port", str(server.port), "--master", "index",
                        "--one-shot", "--reader-time", "0", fresh.db], check=True, capture_output=True)
        return fresh.found("walrus")

    other.add(topic(1, "Walrus"))
    assert replicate() == [1]
    other.add(topic(2, "Walrus"))
    other.index("rebuild")
    wait_until(lambda: replicate() == [2, 1])
    assert "replica" in fresh.index("add", SAMPLE, status=2).stderr


@pytest.mark.skipif(IS_SANITIZED, reason="slow there, and test_crashes also indexes several batches")
def test_the_number_of_jobs_changes_nothing(fresh, other):
    words = " ".join(f"word{number}" for number in range(600))
    topics = [topic(id + 1, f"Walrus {id % 7}", f"<p>{words}</p>", code(f"KeyError: 'k{id % 11}'"))
              for id in range(1500)]
    later_copy = topic(5, "Penguin", f"<p>{words}</p>", code("KeyError: 'k5'"), "<p>more</p>")
    for programs, jobs in (fresh, 1), (other, 5):
        assert programs.add(*topics, later_copy, options=["--jobs", jobs])["added"] == 1500
    assert fresh.exported() == other.exported() and fresh.found("penguin") == [5]
    assert fresh.match("KeyError: 'k3'")["results"] == other.match("KeyError: 'k3'")["results"]
