"""A checksum comes after the text that it covers."""
import bz2
import gzip
import io
import json
import lzma
import random
import subprocess
import tarfile
import zipfile

import pytest

from programs import topic


def packed(*ids, text="walrus"):
    return gzip.compress("".join(json.dumps(topic(id, "Title", f"<p>{text}</p>")) + "\n" for id in ids).encode(), 0)


def in_tar(content):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        member = tarfile.TarInfo("topics.json")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("data", [packed(1), packed(2, text="other") + packed(1),
                                  gzip.compress(in_tar(gzip.decompress(packed(1))) + bytes(200_000), 0)],
                         ids=["plain", "joined", "tar"])
def test_a_file_with_a_wrong_checksum_changes_nothing(fresh, data):
    fresh.add(topic(1, "Title", "<p>walrus</p>"))
    (fresh.folder / "topics.gz").write_bytes(data.replace(b"walrus", b"wolrus"))
    assert "checksum is wrong" in fresh.index("add", "--forum", "f", "topics.gz", status=2).stderr
    assert fresh.found("walrus") == [1] and fresh.counts()[0] == 1


@pytest.mark.parametrize("data", [packed(1), in_tar(packed(1)),
                                  gzip.compress(in_tar(gzip.decompress(packed(1))) + bytes(200_000), 0)],
                         ids=["plain", "in a tar", "around a tar"])
def test_a_wrong_checksum_in_a_pipe_is_a_failure(fresh, data):
    assert "checksum is wrong" in fresh.index("add", "-", stdin=data.replace(b"walrus", b"wolrus"), status=2).stderr
    assert fresh.counts()[0] == 0


def zipped(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("topics.json", content)
    return data.getvalue()


def by_zstd(content):
    return subprocess.run(["zstd", "--no-compress-literals"], input=content, stdout=subprocess.PIPE, check=True).stdout


@pytest.mark.parametrize("pack", [zipped, by_zstd, lambda content: in_tar(gzip.compress(content, 0))])
@pytest.mark.parametrize("path", ["-", "topics"])
def test_no_other_damaged_packing_replaces_a_text(fresh, pack, path):
    fresh.add(topic(1, "Title", "<p>walrus</p>"))
    data = pack(gzip.decompress(packed(1) + packed(*range(2, 900), text="other")))
    (fresh.folder / "topics").write_bytes(data.replace(b"walrus", b"wolrus"))
    fresh.index("add", "--forum", "f", path, stdin=data.replace(b"walrus", b"wolrus"), status=2)
    assert fresh.found("walrus") == [1] and fresh.counts()[0] == 1
    assert fresh.index("add", "--forum", "f", "-", stdin=data).stdout.startswith("899 threads")


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, lambda content: bz2.compress(content, 1), by_zstd])
def test_a_pipe_that_is_only_cut_short_keeps_its_start(fresh, compress):
    noise = random.Random(1)
    content = b"".join(gzip.decompress(packed(id, text=noise.randbytes(4000).hex())) for id in range(1, 101))
    assert "cut short" in fresh.index("add", "-", stdin=compress(content)[:-5000], status=2).stderr
    assert fresh.counts()[0] >= 70


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress])
def test_a_file_that_was_compressed_twice_is_checked_too(fresh, compress):
    assert fresh.index("add", "-", stdin=compress(packed(1))).stdout.startswith("1 thread")
    damaged = compress(packed(2).replace(b"walrus", b"wolrus"))
    assert "checksum is wrong" in fresh.index("add", "-", stdin=damaged, status=2).stderr


def test_joined_and_padded_files_are_read_whole(fresh):
    (fresh.folder / "topics.gz").write_bytes(packed(1, 2) + packed() + packed(3) + bytes(100))
    fresh.index("add", "topics.gz")
    assert fresh.counts()[0] == 3
