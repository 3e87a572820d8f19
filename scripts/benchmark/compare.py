"""One forum, with priorfix and its peers side by side."""
import shutil
import statistics
from pathlib import Path

from .figures import Latency, megabytes_in, mrr, print_table, time_searchers
from .forums import Json, Workload, write_with_new_replies
from .ours import Cost, Priorfix, milliseconds_of
from .peers import Peer, PlainXapian, write_documents

INDEXING_ROUNDS = 3


def engine_row(name: str, indexing: Cost, megabytes: float, latency: Latency, queries: list[Json]) -> list[str]:
    relevance = mrr(queries, latency.rankings)
    return [name, f"{indexing.seconds:.1f} s", f"{indexing.peak_megabytes:.0f} MB", f"{megabytes:.0f} MB",
            f"{latency.median:.1f} ms", f"{latency.p95:.1f} ms", "" if relevance is None else f"{relevance:.3f}"]


def ratio_row(what: str, ours: float, theirs: float, unit: str) -> list[str]:
    return [what, f"{ours:.1f} {unit}", f"{theirs:.1f} {unit}", f"{ours / theirs:.2f}"]


def process_row(ours: Priorfix, plain: Peer, pastes: list[str]) -> list[str]:
    """`quest` is Xapian's own search from the shell."""
    pairs = [(ours.whole_process(paste), milliseconds_of(["quest", "--db", plain.folder, "--stemmer=none", "error"]))
             for paste in pastes]
    return ratio_row("whole process / quest", statistics.median(pair[0] for pair in pairs),
                     statistics.median(pair[1] for pair in pairs), "ms")


def index_in_turns(ours: Priorfix, forum: Path, peers: list[Peer], documents: Path,
                   rounds: int) -> tuple[Cost, dict[Peer, Cost]]:
    """Each engine's median round. The last round's indexes stay."""
    own: list[Cost] = []
    theirs: dict[Peer, list[Cost]] = {peer: [] for peer in peers}
    for _ in range(rounds):
        shutil.rmtree(ours.db, ignore_errors=True)
        own.append(ours.add(forum))
        for peer in peers:
            peer.remove()
            theirs[peer].append(peer.index(documents))
    return sorted(own)[rounds // 2], {peer: sorted(costs)[rounds // 2] for peer, costs in theirs.items()}


def run(workload: Workload, peers: list[Peer], programs: Path, rounds: int, scratch: Path) -> None:
    queries = workload.read_queries()
    pastes = [query["paste"] for query in queries]
    forum, documents, changed = workload.unpack(scratch), scratch / "documents", scratch / "changed"
    threads = write_documents(forum, documents)
    write_with_new_replies(forum, changed, every=100)
    print(f"{workload.name}: {threads:,} threads, {megabytes_in(forum):.0f} MB of JSON, {len(pastes)} pastes\n",
          flush=True)

    ours = Priorfix(programs, scratch / "priorfix")
    try:
        first, costs = index_in_turns(ours, forum, peers, documents, min(rounds, INDEXING_ROUNDS))
        ours.compact()
        size = megabytes_in(ours.db)
        searchers = {peer: peer.searchers() for peer in peers}
        latencies = time_searchers(
            {"priorfix": ours.search, **{name: one for peer in peers for name, one in searchers[peer].items()}},
            pastes, rounds)
        print_table([["Engine", "Indexing", "Its memory", "Size", "Median", "p95", "MRR@10"],
                     engine_row("priorfix", first, size, latencies["priorfix"], queries),
                     *(engine_row(name, costs[peer], peer.megabytes(), latencies[name], queries)
                       for peer in peers for name in searchers[peer])])
    finally:
        for peer in peers:
            peer.remove()

    rows = [["Ratio", "priorfix", "Against", "Times"]]
    for plain in (peer for peer in peers if isinstance(peer, PlainXapian)):
        own, theirs = latencies["priorfix"], latencies[plain.name]
        rows += [ratio_row("median / plain Xapian", own.median, theirs.median, "ms"),
                 ratio_row("p95 / plain Xapian", own.p95, theirs.p95, "ms"),
                 process_row(ours, plain, pastes),
                 ratio_row("indexing / plain Xapian", first.seconds, costs[plain].seconds, "s")]
    forum.touch()  # Or it might be skipped unread.
    print_table([*rows, ratio_row("size / JSON", size, megabytes_in(forum), "MB"),
                 ratio_row("nothing changed / first", ours.add(forum).seconds, first.seconds, "s"),
                 ratio_row("1% changed / first", ours.add(changed).seconds, first.seconds, "s"),
                 ["peak memory of a search", f"{ours.search_megabytes:.0f} MB", "", ""]])
