"""A forum of any size, made of copies of real ones, and what that size does to time and relevance."""
import json
import random
import re
import shutil
import zlib
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path

from .figures import megabytes_in, mrr, print_table, time_searchers
from .forums import Json, Workload, read_lines
from .ours import Priorfix

SHARDS = 10
OPTIONS: dict[str, list[str]] = {"paste": ["--all"], "question": []}
BUDGETS = {"the budget": "", "all": "1e9"}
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


def make_crowd(source: Workload, threads: int, programs: Path, scratch: Path) -> list[Path]:
    """One shard is indexed, and copied under other forums' names."""
    ids = count(1)
    templates = [template_of(topic, ids) for topic in read_lines(source.unpack(scratch))]
    if not templates:
        raise ValueError("the forum holds no topics")
    random.Random(1).shuffle(templates)
    forum, shards = scratch / "grown.jsonl", [scratch / f"crowd-{number}" for number in range(SHARDS)]
    with forum.open("wb") as file:
        file.writelines(islice(copies_of(templates), threads // SHARDS))
    cost = Priorfix(programs, shards[0]).add(forum, shards[0].name)
    print(f"Each of {SHARDS} shards: {threads // SHARDS:,} threads, {megabytes_in(forum):.0f} MB of JSON, indexed in "
          f"{cost.seconds:.0f} s and {cost.peak_megabytes:.0f} MB, {megabytes_in(shards[0]):.0f} MB\n", flush=True)
    for shard in shards[1:]:
        shutil.copytree(shards[0], shard)
        Priorfix(programs, shard).rename(shards[0].name, shard.name)
    return shards


def run(workloads: list[Workload], threads: int, programs: Path, rounds: int, scratch: Path) -> None:
    """The first workload gives the crowd, and the others are searched among it."""
    if len(workloads) < 2:
        raise ValueError("--grow needs a set to copy, and another to search")
    crowd = [part for shard in make_crowd(workloads[0], threads, programs, scratch) for part in ("--db", str(shard))]
    rows = [["Queries", "Postings", "Median", "p95", "Memory", "MRR@10"]]
    for workload in workloads[1:]:
        Priorfix(programs, scratch / workload.name).add(workload.unpack(scratch), workload.name)
        for field, (postings, factor) in product(OPTIONS, BUDGETS.items()):
            queries, ours = workload.read_queries(field), Priorfix(programs, scratch / workload.name)
            ours.environment.update(PRIORFIX_POSTINGS=factor, PRIORFIX_SEARCH_TIMEOUT="60")
            if queries:
                arguments: list[str] = OPTIONS[field] + crowd
                [times] = time_searchers({"": lambda texts: ours.match(texts, *arguments)},
                                         [query[field] for query in queries], rounds).values()
                rows.append([f"{workload.name}: {field}", postings, f"{times.median:.1f} ms", f"{times.p95:.1f} ms",
                             f"{ours.search_megabytes:.0f} MB", f"{mrr(queries, times.rankings) or 0:.3f}"])
    print_table(rows)
