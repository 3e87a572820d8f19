"""gzip's checksum comes after the text that it covers."""
import gzip
import io
import json
import lzma
import tarfile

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


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress])
def test_a_file_that_was_compressed_twice_is_checked_too(fresh, compress):
    assert fresh.index("add", "-", stdin=compress(packed(1))).stdout.startswith("1 thread")
    damaged = compress(packed(2).replace(b"walrus", b"wolrus"))
    assert "checksum is wrong" in fresh.index("add", "-", stdin=damaged, status=2).stderr


def test_joined_and_padded_files_are_read_whole(fresh):
    (fresh.folder / "topics.gz").write_bytes(packed(1, 2) + packed() + packed(3) + bytes(100))
    fresh.index("add", "topics.gz")
    assert fresh.counts()[0] == 3
