"""Runs priorfix as a user does."""
import json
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

    def add(self, forum: Path, name: str = "bench") -> Cost:
        return self._run("priorfix-index", "add", "--forum", name, forum)[0]

    def rebuild(self) -> Cost:
        return self._run("priorfix-index", "rebuild")[0]

    def compact(self) -> Cost:
        return self._run("priorfix-index", "compact")[0]

    def search(self, pastes: list[str]) -> list[Answer]:
        batch = "".join(json.dumps({"paste": paste}) + "\n" for paste in pastes)
        cost, output = self._run("priorfix", "match", "--all", "--limit", "10", "--batch", "-", text=batch)
        self.search_megabytes = max(self.search_megabytes, cost.peak_megabytes)
        return [Answer([result["topic_id"] for result in reply["results"]], reply["took_ms"])
                for reply in map(json.loads, output.splitlines())]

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
            input=text.encode(errors="replace"), stdout=subprocess.PIPE, check=check,
            stderr=None if check else subprocess.DEVNULL)
        return Cost(time.perf_counter() - start, int(report.read_text()) * 1024 / 1e6), done.stdout
