"""Remembered files, --prune, and what status and searches say of sources."""
import json
import os

from programs import TRACEBACK, topic


def save(programs, name, *topics):
    path = programs.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(topics))
    return path


def ids(programs):
    return [one["id"] for one in programs.exported()]


def test_changed_and_new_files_are_read_and_unchanged_ones_are_not(fresh):
    same = save(fresh, "topics/1.json", topic(1, "Walrus"))
    save(fresh, "topics/2.json", topic(2, "Penguin"))
    save(fresh, "other.json", topic(1, "Otter"))
    fresh.index("add", "topics/", "other.json")
    stamp = same.stat()
    same.write_text(same.read_text().replace("Walrus", "Badger"))
    os.utime(same, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    save(fresh, "topics/2.json", topic(2, "Penguin", "<p>a</p>", "<p>b</p>"))
    save(fresh, "topics/3.json", topic(3, "Seal"))
    tally = fresh.sync()
    assert (tally["added"], tally["updated"], tally["unchanged_files"]) == (1, 1, 2)
    assert fresh.sync()["unchanged_files"] == 4 and fresh.sync("--full")["updated"] == 1
    assert [(forum["name"], forum["threads"]) for forum in fresh.status()["forums"]] == [("other", 1), ("topics", 3)]


def test_pipes_are_not_remembered(fresh):
    fresh.index("add", "/dev/stdin", "--forum", "f", stdin=json.dumps(topic(1, "Walrus")))
    fresh.add(topic(2, "Penguin"))
    assert "there is no source to refresh" in fresh.index("sync", status=2).stderr


def test_only_the_files_that_were_named_are_followed(fresh):
    for id in (1, 2, 3):
        save(fresh, f"{id}.json", topic(id, "Walrus"))
    fresh.index("add", "--forum", "f", "1.json", "2.json")
    (fresh.folder / "1.json").unlink()
    assert fresh.sync()["skipped"] == 1 and fresh.sync()["skipped"] == 0 and ids(fresh) == [1, 2]


def test_a_renamed_forum_keeps_its_files(fresh):
    on_host = {"cooked": "<p>x</p>", "avatar_template": "/user_avatar/old.example/a/{size}/1.png"}
    save(fresh, "a.json", topic(1, "Walrus", on_host))
    save(fresh, "b.json", topic(1, "Penguin"))
    fresh.index("add", "a.json", "b.json")
    fresh.index("rename", "old.example", "first", "--url", "new.example")
    fresh.index("rename", "b", "second")
    save(fresh, "a.json", topic(22, "Walrus", on_host))
    save(fresh, "b.json", topic(22, "Penguin"))
    fresh.sync()
    fresh.index("add", "a.json", "b.json")
    assert [(forum["name"], forum["url"], forum["threads"]) for forum in fresh.status()["forums"]] == [
        ("first", "https://new.example", 2), ("second", None, 2)]


def test_a_failing_source_stops_no_other_and_is_reported_until_it_recovers(fresh, serve):
    down, up = serve(1), serve(1)
    file = save(fresh, "a.json", topic(1, "Walrus"))
    fresh.index("add", file)
    fresh.sync(down.url, "--forum", "down")
    fresh.sync(up.url, "--forum", "up")
    file.unlink()
    down.fault = lambda path: (502, "")
    up.create(2)
    assert fresh.sync(status=2)["added"] == 1
    assert [(bool(source["last_success"]), bool(source["last_error"])) for source in fresh.sources()] == [
        (True, True), (True, True), (True, False)]
    assert "HTTP 502" in fresh.index("status").stdout and fresh.find("search", "walrus").stderr == ""

    fresh.sync(status=2)
    assert "the last 2 syncs of" in fresh.find("search", "walrus").stderr
    assert "the last 2 syncs of" in fresh.find(TRACEBACK, status=1).stderr
    fresh.index("remove", "--source", "a.json")
    down.fault = lambda path: None
    fresh.sync()
    assert fresh.find("search", "walrus").stderr == "" and len(fresh.sources()) == 2


def test_a_broken_file_is_read_again_though_it_has_not_changed(fresh):
    (fresh.folder / "a.json").write_text(json.dumps(topic(1, "Walrus")) + '\n{"id": 2, "tit')
    fresh.index("add", "a.json", status=2)
    assert "cut short" in fresh.index("sync", status=2).stderr


def test_prune_drops_what_the_sources_lack_in_that_forum_only(fresh):
    fresh.add(topic(1, "Walrus"), forum="other")
    fresh.index("add", "--forum", "f", save(fresh, "old.json", topic(1, "Walrus"), topic(2, "Penguin")))
    new = save(fresh, "new.json", topic(2, "Penguin"), topic(3, "Seal"))
    assert "1 removed" in fresh.index("add", "--prune", "--forum", "f", new).stdout
    fresh.sync("--full")
    assert ids(fresh) == [1, 2, 3] and fresh.found("walrus", "forum:f") == []


def test_prune_needs_a_whole_and_faultless_read(fresh):
    save(fresh, "topics/1.json", topic(1, "Walrus"))
    save(fresh, "topics/2.json", topic(2, "Penguin"))
    fresh.index("add", "topics")
    (fresh.folder / "topics/2.json").write_text('{"id": 2, "tit')
    assert "nothing was pruned" in fresh.index("add", "--prune", "topics", status=2).stderr
    (fresh.folder / "topics/2.json").unlink()
    assert "nothing was pruned" in fresh.index("add", "--prune", "topics", "missing.json", status=2).stderr
    (fresh.folder / "topics/1.json").unlink()
    assert "nothing was pruned" in fresh.index("add", "--prune", "topics", status=2).stderr
    assert ids(fresh) == [1, 2]
