"""The forums and pastes that are measured."""
import json
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def read_lines(path: Path) -> Iterator[Json]:
    with path.open(encoding="utf-8-sig", newline="\n") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    yield json.loads(line)
            except json.JSONDecodeError as error:
                raise ValueError(f"{path.name}:{number}: not JSON Lines ({error.msg})") from error


@dataclass(frozen=True)
class Workload:
    forum: Path
    queries: tuple[Path, ...]

    @property
    def name(self) -> str:
        return self.forum.name.split(".")[0]

    def unpack(self, folder: Path) -> Path:
        """The forum as plain JSON Lines, so that no engine's time includes decompressing it."""
        plain = folder / f"{self.name}.jsonl"
        if self.forum.suffix.lower() == ".zst":
            subprocess.run(["zstd", "-qdf", self.forum.resolve(), "-o", plain], check=True)
        else:
            shutil.copyfile(self.forum, plain)
        return plain

    def read_queries(self, field: str) -> list[Json]:
        """Those that have a "paste", or a "question"."""
        queries = [query for path in self.queries for query in read_lines(path)]
        if not queries or not all("paste" in query or "question" in query for query in queries):
            raise ValueError(f'{self.name}: each query needs a "paste" or a "question"')
        return [query for query in queries if field in query]


def commonest_words(forum: Path, count: int) -> list[str]:
    posts = (post for topic in islice(read_lines(forum), 1000) for post in topic["post_stream"]["posts"])
    text = re.sub("<[^>]*>|&\\w+;", " ", "\n".join(post.get("cooked", "") for post in posts))
    return [word for word, _ in Counter(re.findall(r"\b[a-z]{2,7}\b", text)).most_common(count)]


def write_with_new_replies(source: Path, target: Path, every: int) -> None:
    with target.open("w") as file:
        for number, topic in enumerate(read_lines(source)):
            stream = topic["post_stream"]
            if number % every == 0:
                last = stream["posts"][-1]
                reply = {**last, "id": 10**12 + number, "post_number": last["post_number"] + 1,
                         "cooked": "<p>The same happens here after an update.</p>"}
                stream["posts"].append(reply)
                if "stream" in stream:
                    stream["stream"].append(reply["id"])
            print(json.dumps(topic, separators=(",", ":")), file=file)
