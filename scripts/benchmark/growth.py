"""A forum of any size, made of copies of real ones, and what ten times the threads cost."""
import json
import random
import re
import zlib
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from .figures import megabytes_in, print_table, time_searchers
from .forums import Json, Workload, read_lines
from .ours import Priorfix

IDENTIFIER = re.compile(r"\b(?:[a-z]+[A-Z_]\w|[A-Z][a-z]+[A-Z])\w*")
# Private-use characters mark where each copy differs.
ID_MARK, NAME_MARK = "\U000F0000", "\U000F0001"
KEPT_FIELDS = ("username", "created_at", "updated_at", "post_number", "post_type", "accepted_answer")


def mark_identifiers(text: str) -> str:
    """Half of all identifiers get a new ending in each copy, as a project's own names; the rest stay, as an API's."""
    return IDENTIFIER.sub(lambda name: name[0] + NAME_MARK * (zlib.crc32(name[0].encode()) % 2), text)


def template_of(topic: Json, ids: Iterator[int]) -> bytes:
    posts = [{**{key: post[key] for key in KEPT_FIELDS if key in post}, "id": f"{ID_MARK}{next(ids):08}",
              "cooked": mark_identifiers(post["cooked"])} for post in topic["post_stream"]["posts"]]
    copy = {"id": f"{ID_MARK}{next(ids):08}", "title": mark_identifiers(topic["title"]),
            "created_at": topic.get("created_at"), "post_stream": {"posts": posts}}
    return (json.dumps(copy, ensure_ascii=False, separators=(",", ":")) + "\n").encode(errors="replace")


def copies_of(templates: list[bytes]) -> Iterator[bytes]:
    for number in count(1):
        ending = "" if number == 1 else "q" + "".join(chr(ord("a") + int(digit)) for digit in str(number))
        for template in templates:
            yield template.replace(ID_MARK.encode(), b"%d" % number).replace(NAME_MARK.encode(), ending.encode())


def run(workloads: list[Workload], threads: int, programs: Path, rounds: int, scratch: Path) -> None:
    pastes = [query["paste"] for workload in workloads for query in workload.read_queries()]
    ids = count(1)
    templates = [template_of(topic, ids) for workload in workloads for topic in read_lines(workload.unpack(scratch))]
    if not templates:
        raise ValueError("the forums hold no topics")
    random.Random(1).shuffle(templates)

    rows = [["Threads", "JSON", "Indexing", "For a thread", "Its memory", "Size", "Median", "p95", "Search memory"]]
    indexes = {}
    for size in threads, 10 * threads:
        forum = scratch / f"grown-{size}.jsonl"
        with forum.open("wb") as file:
            file.writelines(islice(copies_of(templates), size))
        ours = indexes[f"{size:,}"] = Priorfix(programs, scratch / f"index-{size}")
        cost = ours.add(forum)
        rows.append([f"{size:,}", f"{megabytes_in(forum):.0f} MB", f"{cost.seconds:.0f} s",
                     f"{cost.seconds / size * 1000:.2f} ms", f"{cost.peak_megabytes:.0f} MB",
                     f"{megabytes_in(ours.db):.0f} MB"])
        forum.unlink()
    latencies = time_searchers({name: ours.search for name, ours in indexes.items()}, pastes, rounds)
    for row in rows[1:]:
        latency = latencies[row[0]]
        row += [f"{latency.median:.1f} ms", f"{latency.p95:.1f} ms", f"{indexes[row[0]].search_megabytes:.0f} MB"]
    print_table(rows)
