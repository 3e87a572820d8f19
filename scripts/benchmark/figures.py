"""Turns measurements into figures, and those into tables."""
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .forums import Json


@dataclass
class Answer:
    topics: list[int]
    milliseconds: float


@dataclass
class Latency:
    median: float
    p95: float
    rankings: list[list[int]]


Searcher = Callable[[list[str]], list[Answer]]
SECONDS_FOR_ONE_SEARCHER = 8


def time_searchers(searchers: dict[str, Searcher], pastes: list[str], rounds: int) -> dict[str, Latency]:
    """They take turns, so that a busy spell of the machine falls on all alike. A paste's time is its median."""
    runs: dict[str, list[list[Answer]]] = {name: [] for name in searchers}
    for _ in range(rounds):
        for name, search in searchers.items():
            if sum(answer.milliseconds for run in runs[name] for answer in run) < SECONDS_FOR_ONE_SEARCHER * 1000:
                runs[name].append(search(pastes))
    latencies = {}
    for name, answers in runs.items():
        times = sorted(statistics.median(one.milliseconds for one in repeats) for repeats in zip(*answers))
        latencies[name] = Latency(statistics.median(times), times[len(times) * 95 // 100],
                                  [answer.topics for answer in answers[0]])
    return latencies


def mrr(queries: list[Json], rankings: list[list[int]]) -> float | None:
    """Of the queries that have labels."""
    scores = [max((1 / rank for rank, topic in enumerate(ranking, 1) if topic in query["relevant"]), default=0)
              for query, ranking in zip(queries, rankings, strict=True) if query.get("relevant")]
    return statistics.mean(scores) if scores else None


def megabytes_in(path: Path) -> float:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file()) / 1e6


def megabytes_of_process(pid: int, field: str) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """As Markdown that also lines up in a terminal."""
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    for row in [rows[0], rule, *rows[1:]]:
        cells = [row[0].ljust(widths[0]), *(cell.rjust(width) for cell, width in zip(row[1:], widths[1:]))]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
