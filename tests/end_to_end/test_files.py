"""Forum data as people really save it."""
import bz2
import gzip
import io
import itertools
import json
import lzma
import random
import subprocess
import tarfile
import zipfile

import pytest

from programs import Programs, topic

TOPICS = [topic(id, f"Größe {id} 日本語", "<p>walrus 😀</p>", {"cooked": "<p>fix</p>", "accepted_answer": True}, tags=["a"])
          for id in (1, 2, 3)]
LINES = "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in TOPICS)
PRETTY = json.dumps(TOPICS, indent=2, ensure_ascii=False)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def respelled(change):
    return json.dumps(json.loads(PRETTY, object_hook=change))


def add_file(programs, content, name="t.json", status=0):
    path = programs.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return programs.index("add", "--forum", "f", name.split("/")[0], status=status)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    programs = Programs(tmp_path_factory.mktemp("clean"))
    programs.add(*TOPICS)
    assert programs.counts() == (3, 6, 3)
    return programs.exported()


SAVED = {
    "pretty.json": PRETTY,
    "one-after-another.json": "\n\n".join(json.dumps(one, indent=1) for one in TOPICS),
    "run-together.json": LINES.replace("\n", ""),
    "blank-lines.jsonl": "\n \n" + LINES.replace("\n", "\n\n"),
    "crlf.json": PRETTY.replace("\n", "\r\n"),
    "bom.json": PRETTY.encode("utf-8-sig"),
    "powershell.json": PRETTY.replace("\n", "\r\n").encode("utf-16"),
    "big-endian.json": ("\ufeff" + LINES).encode("utf-16-be"),
    "folder/UPPER.JSONL.GZ": gzip.compress(LINES.encode()),
    "t.xz": lzma.compress(LINES.encode()),
    "t.bz2": bz2.compress(LINES.encode()),
    "t.zst": subprocess.run(["zstd"], input=LINES.encode(), stdout=subprocess.PIPE, check=True).stdout,
    "t.tgz": tarred({"README": b"# Dump", "t/all.json.gz": gzip.compress(PRETTY.encode("utf-16"))}),
    "t.ZIP": zipped({"__MACOSX/._1.json": b"\0\5", **{f"ü/{one['id']}.Json": json.dumps(one) for one in TOPICS}}),
    "quoted-numbers.json": respelled(
        lambda fields: {key: str(value) if type(value) is int else value for key, value in fields.items()}),
    "nulls.json": respelled(lambda fields: {"name": None, "views": None, "link_counts": None, **fields}),
    "tag-objects.json": LINES.replace('["a"]', '[{"id": 4, "name": "a"}]'),
    "half-an-emoji.json": LINES.replace('"slug"', r'"excerpt": "a \ud83d", "other": "\ude00", "slug"'),
    "other-dates.json": LINES.replace("T00:", " 01:").replace(".000Z", "+01:00"),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_threads(fresh, clean, name):
    add_file(fresh, SAVED[name], name)
    assert fresh.exported() == clean


def test_export_then_add_is_the_identity(sample, fresh):
    exported = sample.index("export").stdout
    fresh.index("add", "-", stdin=exported)
    assert fresh.index("export").stdout == exported


def test_a_topic_needs_only_an_id_and_text(fresh):
    fresh.add({"id": 5, "post_stream": {"posts": [{"cooked": "walrus"}, {"cooked": "fix"}]}})
    assert fresh.found("walrus") == [5] and fresh.counts() == (1, 2, 0)


def parts_of_a_thread():
    whole = topic(1, "Walrus", *(f"<p>post{number}</p>" for number in range(1, 7)))
    posts = whole["post_stream"]["posts"]
    posts[4]["accepted_answer"] = True
    return [{**whole, "post_stream": {**whole["post_stream"], "posts": posts[:2]}},
            {"id": 1, "post_stream": {"posts": posts[3:0:-1]}},
            {"latest_posts": [{**post, "topic_title": "Walrus"} for post in posts[3:5]]},
            posts[5]]


def test_parts_of_a_thread_merge_in_any_order(fresh):
    for number, parts in enumerate(itertools.permutations(parts_of_a_thread())):
        assert fresh.add(*parts, forum=f"f{number}")["added"] == 1
    first, *others = fresh.exported()
    assert fresh.counts() == (24, 24 * 6, 24) and others == [first] * 23


@pytest.mark.parametrize("seed", range(3))
def test_parts_merge_across_runs_and_none_wipes_out_another(fresh, other, seed):
    parts = parts_of_a_thread()
    other.add(*parts)
    for part in random.Random(seed).sample(parts * 2, 8):
        fresh.add(part)
    assert fresh.exported() == other.exported()


def test_a_private_copy_takes_the_posts_before_it_away(fresh):
    post = parts_of_a_thread()[-1]
    fresh.add(post, {**post, "topic_archetype": "private_message"}, topic(2, "Other"))
    assert [one["id"] for one in fresh.exported()] == [2]


def test_what_else_a_folder_holds_is_skipped_and_counted(fresh):
    (fresh.folder / "dump").mkdir()
    (fresh.folder / "dump/README.md").write_text("[My dump](https://a.example)")
    (fresh.folder / "dump/latest.json").write_text('{"topic_list": {"topics": []}}')
    done = add_file(fresh, LINES, "dump/all.jsonl")
    assert "3 added" in done.stdout and "2 skipped" in done.stdout
    assert "skipped dump/README.md" in done.stderr and "skipped dump/latest.json" in done.stderr


def test_links_to_folders_are_followed_once(fresh, other):
    (other.folder / "t.json").write_text(LINES)
    (fresh.folder / "dump").mkdir()
    (fresh.folder / "dump/elsewhere").symlink_to(other.folder)
    (other.folder / "back").symlink_to(fresh.folder / "dump")
    assert "3 added" in fresh.index("add", "dump").stdout


def test_topics_after_many_rows_of_a_listing_are_read(fresh):
    done = add_file(fresh, '{"id": 9, "title": "t", "posts_count": 1}\n' * 50 + LINES, status=2)
    assert done.stderr.count("listing") == 1 and "3 added" in done.stdout


@pytest.mark.parametrize("content, place", [
    (PRETTY[:PRETTY.index("Größe 3")], f"t.json:{PRETTY[:PRETTY.index('Größe 3')].count(chr(10)) + 1}:"),
    (LINES[:-20], "t.json:3:"),
    (LINES.replace('"id": 2,', '"id": 2,,'), "t.json:2:10"),
    (LINES.replace(LINES.split("\n")[1], LINES.split("\n")[1][:60]), "t.json:2:1"),
    (LINES.replace(LINES.split("\n")[1], "curl: (56) reset"), "t.json:2:1"),
    (LINES.encode().replace("Größe 2".encode(), "Größe 2".encode("latin-1")), "t.json:2:23: text that is not UTF-8"),
], ids=["cut-array", "cut-line", "broken-line", "unfinished-line", "stray-line", "latin-1"])
def test_one_bad_topic_is_placed_and_counted_and_the_rest_kept(fresh, content, place):
    done = add_file(fresh, content, status=2)
    assert place in done.stderr and "2 added" in done.stdout and "1 failed" in done.stdout


def test_a_compressed_file_cut_short_keeps_its_start(fresh):
    noise = random.Random(1)
    lines = "".join(json.dumps(topic(id, "t", noise.randbytes(2000).hex())) + "\n" for id in range(1, 101))
    done = add_file(fresh, gzip.compress(lines.encode())[:-5000], "t.gz", status=2)
    kept = fresh.counts()[0]
    assert kept >= 80 and f"t.gz:{kept + 1}:" in done.stderr and "cut short" in done.stderr


def with_password(archive):
    return archive[:6] + b"\1" + archive[7:]


@pytest.mark.parametrize("archive, words", [
    (zipped({"bad.json.gz": gzip.compress(LINES.encode())[:40], "t.json": LINES}), "t.zip/bad.json.gz: cannot unpack"),
    (zipped({"bad.json": '{"x": 1}', "t.json": LINES}).replace(b'"x"', b'"y"'), "t.zip/bad.json: cannot unpack"),
    (with_password(zipped({"bad.json": "x" * 40, "t.json": LINES})), "t.zip/bad.json: it needs a password"),
    (zipped({"ü.json": "oops", "t.json": LINES}), "t.zip/ü.json: text that is not JSON"),
], ids=["cut", "checksum", "password", "name"])
def test_one_bad_member_does_not_stop_its_archive(fresh, archive, words):
    done = add_file(fresh, archive, "t.zip", status=2)
    assert words in done.stderr and "3 added" in done.stdout and "1 failed" in done.stdout


@pytest.mark.parametrize("content, words", [
    ('{"errors": ["Slow down"], "error_type": "rate_limit"}', ['error reply ("Slow down")', "download"]),
    ("<!DOCTYPE html>\n<html>{}</html>", ["an HTML page", "add .json"]),
    ('{"topic_list": {"topics": [{"id": 1}]}}', ["a topic listing", "priorfix-index sync"]),
    ("1.json\n" + "".join(f"{at} {line}\n" for at, line in enumerate(PRETTY.split("\n"), 1)), ["viewer", "raw JSON"]),
    (json.dumps({"topics": TOPICS}), ["inside another object", "jq"]),
    ('{"name": "package"}', ["no Discourse topic", "/t/ID.json"]),
    (LINES.encode("utf-16-le"), ["UTF-16 without a byte order mark", "save it as UTF-8"]),
    ("", ["no topics"]),
    ("[]", ["no topics"]),
], ids=["error", "page", "listing", "viewer", "wrapped", "other", "no-bom", "empty", "empty-array"])
def test_what_is_no_topic_is_named_with_a_remedy(fresh, content, words):
    said = add_file(fresh, content, status=2).stderr
    assert said.startswith("priorfix-index: t.json") and all(word in said for word in words)


def test_no_threads_is_no_success(fresh):
    assert "no topics" in add_file(fresh, "# Dump", "dump/README.md", status=2).stderr
