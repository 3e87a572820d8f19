"""Runs priorfix as a user does."""
import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from .figures import Answer


@dataclass(order=True)
class Cost:
    seconds: float
    peak_megabytes: float


def milliseconds_of(command: list[str | Path], text: str = "") -> float:
    start = time.perf_counter()
    done = subprocess.run(command, input=text.encode(errors="replace"), stdout=subprocess.DEVNULL)
    took = (time.perf_counter() - start) * 1000
    if done.returncode not in (0, 1):
        done.check_returncode()
    return took


class Priorfix:
    def __init__(self, programs: Path, db: Path) -> None:
        self.programs = programs
        self.db = db
        self.search_megabytes = 0.0
        self.environment = dict(os.environ)

    def add(self, forum: Path, name: str = "bench") -> Cost:
        return self._run("priorfix-index", "add", "--forum", name, forum)[0]

    def rebuild(self) -> Cost:
        return self._run("priorfix-index", "rebuild")[0]

    def compact(self) -> Cost:
        return self._run("priorfix-index", "compact")[0]

    def rename(self, name: str, new_name: str) -> Cost:
        return self._run("priorfix-index", "rename", name, new_name)[0]

    def remove(self, name: str = "bench") -> Cost:
        return self._run("priorfix-index", "remove", name)[0]

    def match(self, texts: list[str], *options: str | Path) -> list[Answer]:
        batch = "".join(json.dumps({"paste": text}) + "\n" for text in texts)
        return self._answers("match", *options, "--batch", "-", text=batch)

    def match_all(self, pastes: list[str], *options: str | Path) -> list[Answer]:
        return self.match(pastes, "--all", *options)

    def search(self, queries: list[str]) -> list[Answer]:
        """Each in a process of its own, so the time includes opening the index."""
        return [answer for query in queries for answer in self._answers("search", "--json", "--", query)]

    def _answers(self, command: str, *arguments: str | Path, text: str = "") -> list[Answer]:
        cost, output = self._run("priorfix", command, "--limit", "10", *arguments, text=text, check=command == "match")
        self.search_megabytes = max(self.search_megabytes, cost.peak_megabytes)
        # A query that is refused, as one with an unknown filter is, finds nothing.
        return [Answer([result["topic_id"] for result in reply["results"]], reply["took_ms"])
                for reply in map(json.loads, output.splitlines())] or [Answer([], cost.seconds * 1000)]

    def ask(self, *arguments: str, text: str) -> tuple[Cost, bytes]:
        """Finding nothing and being stopped are results too."""
        return self._run("priorfix", *arguments, text=text, check=False)

    def whole_process(self, paste: str) -> float:
        return milliseconds_of([self.programs / "priorfix", "match", "--db", self.db], paste)

    def _run(self, program: str, *arguments: str | Path, text: str = "", check: bool = True) -> tuple[Cost, bytes]:
        # A child's own peak would start at the size of this process, so a small one stands between.
        report = self.db.with_suffix(".memory")
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-q", "-f", "%M", "-o", report, self.programs / program, "--db", self.db, *arguments],
            input=text.encode(errors="replace"), stdout=subprocess.PIPE, check=check, env=self.environment,
            stderr=None if check else subprocess.DEVNULL)
        return Cost(time.perf_counter() - start, int(report.read_text()) * 1024 / 1e6), done.stdout
