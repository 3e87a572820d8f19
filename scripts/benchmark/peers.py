"""General engines, set up as their manuals suggest: one document for a thread, the title twice, BM25 on the paste."""
import html
import http.client
import json
import os
import pickle
import re
import shutil
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from .figures import Answer, Searcher, megabytes_in, megabytes_of_process
from .forums import Json, read_lines
from .ours import Cost

RESULTS = 10


class Document(NamedTuple):
    topic: int
    title: str
    body: str


def write_documents(forum: Path, target: Path) -> int:
    """Peers are handed plain text, so their time leaves out JSON and HTML. Returns how many there are."""
    def plain(topic: Json) -> Document:
        cooked = "\n".join(post["cooked"] for post in topic["post_stream"]["posts"])
        return Document(topic["id"], topic["title"], html.unescape(re.sub("<.*?>", " ", cooked, flags=re.DOTALL)))

    documents, count = map(plain, read_lines(forum)), 0
    with target.open("wb") as file:
        while batch := list(islice(documents, 1000)):
            pickle.dump(batch, file)
            count += len(batch)
    return count


def read_batches(path: Path) -> Iterator[list[Document]]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def distinct_words(paste: str) -> list[str]:
    """OpenSearch takes about a thousand clauses at most."""
    return list(islice({word.lower(): None for word in re.findall(r"\w{2,64}", paste)}, 1000))


def timed_here(search: Callable[[list[str]], list[int]], pastes: list[str]) -> list[Answer]:
    answers = []
    for words in map(distinct_words, pastes):
        start = time.perf_counter()
        topics = search(words) if words else []
        answers.append(Answer(topics, (time.perf_counter() - start) * 1000))
    return answers


class Peer(ABC):
    name: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def write(self, batches: Iterable[list[Document]]) -> None: ...

    @abstractmethod
    def searchers(self) -> dict[str, Searcher]: ...

    def megabytes(self) -> float:
        return megabytes_in(self.folder)

    def peak_megabytes(self) -> float:
        return megabytes_of_process(os.getpid(), "VmHWM")

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def index(self, documents: Path) -> Cost:
        """In a new process, to learn its memory."""
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            return apart.submit(self._measure_writing, documents).result()

    def _measure_writing(self, documents: Path) -> Cost:
        self.folder.mkdir()
        start = time.perf_counter()
        self.write(read_batches(documents))
        return Cost(time.perf_counter() - start, self.peak_megabytes())


def xapian_bindings() -> Any:
    """Imported late, since the other peers work without them."""
    import xapian  # type: ignore
    return xapian


class PlainXapian(Peer):
    name = "plain Xapian"

    def write(self, batches: Iterable[list[Document]]) -> None:
        xapian = xapian_bindings()
        terms = xapian.TermGenerator()
        with closing(xapian.WritableDatabase(str(self.folder))) as db:
            for one in (one for batch in batches for one in batch):
                terms.set_document(xapian.Document())
                for text, weight in (one.title, 2), (one.body, 1):
                    terms.index_text(text, weight)
                terms.get_document().set_data(one.body)
                db.replace_document(one.topic, terms.get_document())

    def searchers(self) -> dict[str, Searcher]:
        xapian = xapian_bindings()
        enquiry = xapian.Enquire(xapian.Database(str(self.folder)))
        enquiry.set_weighting_scheme(xapian.BM25Weight(1.2, 0, 1, 0.75, 0.1))

        def any_of(words: list[str]) -> list[int]:
            enquiry.set_query(xapian.Query(xapian.Query.OP_OR, words))
            return [hit.docid for hit in enquiry.get_mset(0, RESULTS)]
        return {self.name: partial(timed_here, any_of)}


class Fts5(Peer):
    name = "SQLite FTS5"

    def write(self, batches: Iterable[list[Document]]) -> None:
        with closing(sqlite3.connect(self.folder / "threads.db")) as db, db:
            db.execute("""CREATE VIRTUAL TABLE threads USING fts5(title, body, tokenize="unicode61 tokenchars '_'")""")
            for batch in batches:
                db.executemany("INSERT INTO threads(rowid, title, body) VALUES (?, ?, ?)", batch)

    def searchers(self) -> dict[str, Searcher]:
        db = sqlite3.connect(self.folder / "threads.db")

        def any_of(words: list[str]) -> list[int]:
            best = "SELECT rowid FROM threads(?) ORDER BY bm25(threads, 2, 1) LIMIT ?"
            return [row[0] for row in db.execute(best, ('"' + '" OR "'.join(words) + '"', RESULTS))]
        return {self.name: partial(timed_here, any_of)}


class OpenSearch(Peer):
    name = "OpenSearch"
    INDEX = "priorfix-bench"

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(folder)
        self.port = port
        self.remove()

    def write(self, batches: Iterable[list[Document]]) -> None:
        self._ask("PUT", self.INDEX, {
            "settings": {"index.number_of_replicas": 0, "index.refresh_interval": -1,
                         "analysis.analyzer.default.type": "pattern"},
            "mappings": {"properties": {"thread": {"type": "text"}}}})
        for batch in batches:
            actions = [line for one in batch for line in (
                {"index": {"_id": one.topic}}, {"thread": "\n".join([one.title, one.title, one.body])})]
            if self._ask("POST", f"{self.INDEX}/_bulk", *actions)["errors"]:
                raise ValueError("OpenSearch did not take every thread; see its log")
        for step in "_forcemerge?max_num_segments=1", "_refresh":
            self._ask("POST", f"{self.INDEX}/{step}")

    def searchers(self) -> dict[str, Searcher]:
        def match(paste: str) -> Json:
            return {"match": {"thread": " ".join(distinct_words(paste))}}

        def more_like_this(paste: str) -> Json:
            return {"more_like_this": {"like": paste, "fields": ["thread"], "minimum_should_match": 1,
                                       "min_doc_freq": 1, "min_term_freq": 1}}
        return {f"{self.name} {query.__name__}": partial(self._search, query) for query in (match, more_like_this)}

    def megabytes(self) -> float:
        return float(self._ask("GET", f"{self.INDEX}/_stats/store")["_all"]["total"]["store"]["size_in_bytes"]) / 1e6

    def peak_megabytes(self) -> float:
        """What its JVM has set aside."""
        memory = next(iter(self._ask("GET", "_nodes/_local/stats/jvm")["nodes"].values()))["jvm"]["mem"]
        return float(memory["heap_committed_in_bytes"] + memory["non_heap_committed_in_bytes"]) / 1e6

    def remove(self) -> None:
        super().remove()
        self._ask("DELETE", f"{self.INDEX}?ignore_unavailable=true")

    def _search(self, query: Callable[[str], Json], pastes: list[str]) -> list[Answer]:
        """Twice, and the second counts, so that the JVM is warm. The time is the server's own."""
        replies = [self._ask("POST", f"{self.INDEX}/_search?request_cache=false",
                             {"query": query(paste), "size": RESULTS, "track_total_hits": False, "_source": False})
                   for paste in pastes * 2]
        return [Answer([int(hit["_id"]) for hit in reply["hits"]["hits"]], reply["took"])
                for reply in replies[len(pastes):]]

    def _ask(self, method: str, path: str, *lines: object) -> Json:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            body = "".join(json.dumps(line) + "\n" for line in lines)
            try:
                connection.request(method, "/" + path, body, {"Content-Type": "application/json"})
            except ConnectionError as error:
                raise OSError(f"no OpenSearch answers on 127.0.0.1:{self.port}; start it first") from error
            response = connection.getresponse()
            if response.status != 200:
                raise ValueError(f"OpenSearch answered {response.status} to {method} /{path}")
            reply: Json = json.load(response)
            return reply
