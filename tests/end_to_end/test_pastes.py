"""Pastes as people really bring them."""
import gzip
import json
import random

import pytest

from programs import TRACEBACK

TEXT = TRACEBACK.read_text()
BYTES = TEXT.encode()
BAR = "".join(f"\r{step}%|███| {step}/100 [00:01<00:09, 9.1it/s]" for step in range(100))

PASTED = {
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "bom": TEXT.encode("utf-8-sig"),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-without-bom": TEXT.encode("utf-16-le"),
    "blank-lines": TEXT.replace("\n", "\n\n"),
    "invalid-bytes": b"caf\xe9 \xff\xc3\n" + BYTES + b"\xf0\x9f",
    "after-binary-output": random.Random(1).randbytes(5000) + b"\n" + BYTES,
    "nuls": b"\0" * 100 + BYTES + b"\0" * 3_000_000,
    "progress-bar": BAR + TEXT + BAR,
}


@pytest.mark.parametrize("name", PASTED)
def test_every_way_of_pasting_gives_the_same_error_and_thread(sample, name):
    reply = sample.match(PASTED[name])
    assert reply["error"] == sample.match(TEXT)["error"] and not reply["partial"]
    assert (reply["results"][0]["topic_id"], reply["results"][0]["match"]) == (101, "same")


def test_a_long_batch_line_says_that_only_its_end_was_used(sample):
    line = json.dumps({"id": 1, "paste": "step\n" * 300_000 + TEXT})
    reply = json.loads(sample.find("match", "--batch", "-", stdin=line).stdout)
    assert reply["partial"] and reply["results"][0]["topic_id"] == 101


@pytest.mark.parametrize("paste, words", [
    (gzip.compress(random.Random(1).randbytes(2000)), "is not text"),
    (b"\xef\xbb\xbf\r\n\0", "is empty"),
], ids=["compressed", "empty"])
def test_what_holds_no_text_is_refused(sample, paste, words):
    assert words in sample.find(stdin=paste, status=2).stderr


@pytest.mark.parametrize("operand", [TEXT, TEXT.splitlines()[-1], TEXT + "see out.log"])
def test_a_paste_works_as_an_argument(sample, operand):
    assert "sample:101" in sample.find(operand).stdout


@pytest.mark.parametrize("operands, words", [
    (["one.log", "two.log"], "give one file"),
    (["match", "my old training run.log"], "cannot read my old training run.log"),
])
def test_other_arguments_get_a_hint(sample, operands, words):
    assert words in sample.find(*operands, status=2).stderr
