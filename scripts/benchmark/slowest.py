"""The costliest queries that the limits allow, on all the forums in one index."""
import itertools
import json
import random
import re
import string
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from .figures import print_table
from .forums import Workload, read_lines
from .ours import Priorfix

QUERY_BYTES = 4096
PASTE_BYTES = 1 << 20


def longest_query(pieces: Iterable[str], separator: str = " ", end: str = "") -> str:
    whole = separator.join(itertools.islice(pieces, QUERY_BYTES))
    return (whole + separator)[:QUERY_BYTES - len(end)].rpartition(separator)[0] + end


def costly_queries(words: list[str]) -> dict[str, str]:
    """`words` are the commonest first."""
    chance = random.Random(1)
    phrases = [f'"{chance.choice(words[:30])} {chance.choice(words[:30])}"' for _ in range(300)]
    letters = string.ascii_lowercase
    return {"five prefixes, eight times": "s* c* p* d* r* " * 8,
            "every letter as a prefix, with OR": " OR ".join(f"{letter}*" for letter in letters),
            "every two letters as a prefix": longest_query(f"{a}{b}*" for a in letters for b in letters),
            "300 phrases of common words": longest_query(phrases),
            "the same with OR": longest_query(phrases, " OR "),
            "a rare phrase of common words": f'"{words[5]} {words[0]} {words[0]}"',
            "4 KB of common words": longest_query(words),
            "the same with OR and exclusions": longest_query(words, " OR ", "".join(f' -"{w}"' for w in words[:9])),
            "one phrase of 4 KB": longest_query(chance.choices(words[:30], k=QUERY_BYTES), "."),
            "64 date filters": " ".join(f"-after:{year}" for year in range(2100, 2164)),
            "an address": "0x7f3a2b1c4d5e"}


def run(workloads: list[Workload], programs: Path, scratch: Path) -> None:
    ours, text = Priorfix(programs, scratch / "index"), ""
    for workload in workloads:
        forum = workload.unpack(scratch)
        ours.add(forum, workload.name)
        posts = [post for topic in itertools.islice(read_lines(forum), 1000) for post in topic["post_stream"]["posts"]]
        text += re.sub("<[^>]*>", "", "\n".join(post.get("cooked", "") for post in posts))
    words = [word for word, _ in Counter(re.findall(r"\b[a-z]{2,7}\b", text)).most_common(QUERY_BYTES)]

    rows = [["Query", "Time", "Memory", "Results", "Stopped"]]
    runs = {name: (["search", "--", query], "") for name, query in costly_queries(words).items()}
    runs["a paste of 1 MiB"] = (["match", "--all"], text[-PASTE_BYTES:])
    for name, ((command, *arguments), paste) in runs.items():
        tries = [ours.ask(command, "--json", "--limit", limit, *arguments, text=paste) for limit in ("10", "1000")]
        first_page = json.loads(tries[0][1])
        rows.append([name, f"{max(cost.seconds for cost, _ in tries):.2f} s",
                     f"{max(cost.peak_megabytes for cost, _ in tries):.0f} MB", str(len(first_page["results"])),
                     "yes" if first_page["incomplete"] else "no"])
    print_table(rows)
