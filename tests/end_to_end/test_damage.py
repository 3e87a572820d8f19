"""An index that was damaged, or that its user may not write, loses nothing that can still be read."""
import shutil

import pytest

from programs import IS_SANITIZED, SAMPLE, topic

SECTOR = 4096


@pytest.fixture
def filled(fresh):
    fresh.index("add", "--forum", "sample", SAMPLE)
    fresh.index("compact")
    return fresh


def table(programs, name):
    [path] = programs.db.glob(f"generation-*/{name}")
    return path


@pytest.mark.parametrize("stub", [None, b"", b"\n", b"\0" * 18, b"auto generation-99\n"])
@pytest.mark.parametrize("generation", ["first", "later"])
def test_a_lost_stub_is_named_by_readers_and_repaired_by_writers(fresh, stub, generation):
    fresh.index("add", "--forum", "sample", SAMPLE)
    if generation == "later":
        fresh.index("rebuild")
        (fresh.db / "priorfix.lock").unlink()
    (fresh.db / "XAPIANDB").unlink()
    if stub is not None:
        (fresh.db / "XAPIANDB").write_bytes(stub)
    for program, *arguments in [("priorfix", "search", "cuda"), ("priorfix-index", "check")]:
        assert "the threads are still in generation-" in fresh.run(program, *arguments, status=2).stderr
    fresh.add(topic(1, "Walrus"))
    assert fresh.counts()[0] == 31 and "is sound" in fresh.index("check").stdout


@pytest.mark.parametrize("stub", [b"auto gener", b"\x93\xff\x01"])
def test_a_garbled_stub_is_repaired(filled, stub):
    (filled.db / "XAPIANDB").write_bytes(stub)
    assert "the threads are still in generation-" in filled.find("search", "cuda", status=2).stderr
    filled.index("compact")
    assert filled.counts()[0] == 30


def test_the_tables_of_a_first_run_that_never_finished_are_replaced(filled):
    assert not (filled.db / "priorfix.first-run").exists()
    (filled.db / "XAPIANDB").rename(filled.db / "priorfix.first-run")
    table(filled, "iamglass").unlink()
    filled.add(topic(1, "Walrus"))
    assert filled.counts()[0] == 1 and not (filled.db / "priorfix.first-run").exists()


def test_without_a_stub_tables_that_do_not_open_are_kept(filled):
    (filled.db / "XAPIANDB").unlink()
    table(filled, "iamglass").unlink()
    assert "lost its XAPIANDB" in filled.index("add", SAMPLE, status=2).stderr
    assert table(filled, "postlist.glass").stat().st_size > 0


@pytest.mark.parametrize("count", [0, 7, 100])
def test_a_wrong_count_of_documents_costs_no_thread(filled, count):
    before = filled.exported()
    data = table(filled, "iamglass").read_bytes()
    at = data.rindex(bytes([30, 0]))  # The count, and how far the last id is above it.
    table(filled, "iamglass").write_bytes(data[:at] + bytes([count]) + data[at + 1:])
    assert "count of its threads is wrong" in filled.index("check", status=2).stderr
    for command in (["compact"], ["add", "--forum", "other", SAMPLE]):
        assert "nothing was changed" in filled.index(*command, status=2).stderr
    filled.index("rebuild", *(["--salvage"] if count > 30 else []))
    assert filled.exported() == before and "is sound: 30" in filled.index("check").stdout


def test_a_lost_termlist_is_noticed_and_rebuilt(filled):
    table(filled, "termlist.glass").unlink()
    assert "lost its termlist" in filled.index("check", status=2).stderr
    assert "priorfix-index rebuild" in filled.index("remove", "sample:101", status=2).stderr
    assert "Rebuilt 30 threads" in filled.index("rebuild").stdout


def test_check_finds_a_damaged_thread_and_salvage_and_sync_bring_it_back(fresh):
    fresh.index("add", "--forum", "sample", SAMPLE)
    fresh.index("compact")
    postlist = table(fresh, "postlist.glass")
    data = postlist.read_bytes()
    frame = data[data.index(b"\x28\xb5\x2f\xfd"):][:16]  # Of zstd. A block's free space may hold it once more.
    postlist.write_bytes(data.replace(frame, b"\0" + frame[1:]))
    assert "1 stored thread cannot be read" in fresh.index("check", status=2).stderr
    assert len(fresh.index("export", status=2).stdout.splitlines()) == 29
    assert "--salvage" in fresh.index("rebuild", status=2).stderr
    assert "Rebuilt 29 threads" in fresh.index("rebuild", "--salvage").stdout
    assert fresh.sync()["added"] == 1 and fresh.index("check").stderr == ""


def test_a_damaged_termlist_costs_no_thread(filled):
    termlist = table(filled, "termlist.glass")
    termlist.write_bytes(b"\xff" * termlist.stat().st_size)
    assert "damaged" in filled.index("check", status=2).stderr
    assert "damaged" in filled.index("remove", "sample:101", status=2).stderr
    assert len(filled.exported()) == 30 and "Rebuilt 30 threads" in filled.index("rebuild").stdout


def test_whichever_sector_is_zeroed_salvage_keeps_what_export_reads(filled, other):
    data = table(filled, "postlist.glass").read_bytes()
    salvaged = []
    for start in range(0, len(data), SECTOR * (5 if IS_SANITIZED else 1)):
        shutil.rmtree(other.db, ignore_errors=True)
        shutil.copytree(filled.db, other.db)
        table(other, "postlist.glass").write_bytes(data[:start] + bytes(SECTOR) + data[start + SECTOR:])
        runs = [other.index(*command, status=(0, 2)) for command in (["check"], ["export"], ["rebuild", "--salvage"])]
        check, export, salvage = runs
        assert not any("basic_string" in run.stderr or "not a priorfix index" in run.stderr for run in runs), start
        exported = export.stdout.count("\n")
        assert exported == 30 or check.returncode == export.returncode == 2, start
        salvaged.append(other.counts()[0] if salvage.returncode == 0 else 0)
        assert salvaged[-1] >= exported, start
        assert not salvaged[-1] or len(other.exported()) == salvaged[-1], start
    assert salvaged.count(0) <= 2  # The root of the B-tree.


@pytest.fixture
def as_nobody(shared):
    """Root's programs, and a function that runs the indexer as a user without rights."""
    programs, nobody = shared
    programs.index("add", "--forum", "sample", shutil.copy(SAMPLE, programs.folder))
    return programs, nobody.index


def test_a_reader_can_check_and_is_told_why_it_cannot_write(as_nobody):
    programs, index = as_nobody
    assert "is sound: 30" in index("check").stdout
    assert "permission denied, and it belongs to root" in index("add", "forum.json", status=2).stderr
    shutil.chown(programs.db, "nobody")
    assert "generation-1: permission denied" in index("remove", "sample:101", status=2).stderr
    termlist = table(programs, "termlist.glass")
    termlist.write_bytes(bytes(termlist.stat().st_size))
    assert "tables are damaged" in index("check", status=2).stderr
    table(programs, "postlist.glass").chmod(0o600)
    for command in ("check", "status"):
        message = index(command, status=2).stderr
        assert "postlist.glass: permission denied" in message and "damaged" not in message


def test_root_s_compact_leaves_the_index_to_its_owner(as_nobody):
    programs, index = as_nobody
    for path in [programs.db, *programs.db.rglob("*")]:
        shutil.chown(path, "nobody")
    programs.index("compact")
    assert "Removed" in index("remove", "sample:101").stdout
