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
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from .figures import Answer, megabytes_in, megabytes_of_process
from .forums import Json, read_lines
from .ours import Cost

RESULTS = 10
OPENSEARCH_REPEATS = 8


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


def timed_here(search: Callable[[str], list[int]], texts: list[str]) -> list[Answer]:
    answers = []
    for text in texts:
        start = time.perf_counter()
        topics = search(text) if distinct_words(text) else []
        answers.append(Answer(topics, (time.perf_counter() - start) * 1000))
    return answers


class Peer(ABC):
    name: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def write(self, batches: Iterable[list[Document]]) -> None: ...

    @abstractmethod
    def any_word(self, texts: list[str]) -> list[Answer]: ...

    @abstractmethod
    def phrase(self, texts: list[str]) -> list[Answer]: ...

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

    def any_word(self, texts: list[str]) -> list[Answer]:
        return self._search("OP_OR", distinct_words, texts)

    def phrase(self, texts: list[str]) -> list[Answer]:
        return self._search("OP_PHRASE", str.split, texts)

    def _search(self, operator: str, words_of: Callable[[str], list[str]], texts: list[str]) -> list[Answer]:
        xapian = xapian_bindings()
        enquiry = xapian.Enquire(xapian.Database(str(self.folder)))
        enquiry.set_weighting_scheme(xapian.BM25Weight(1.2, 0, 1, 0.75, 0.1))

        def best(text: str) -> list[int]:
            enquiry.set_query(xapian.Query(getattr(xapian.Query, operator), words_of(text)))
            return [hit.docid for hit in enquiry.get_mset(0, RESULTS)]
        return timed_here(best, texts)


class Fts5(Peer):
    name = "SQLite FTS5"

    def write(self, batches: Iterable[list[Document]]) -> None:
        with closing(sqlite3.connect(self.folder / "threads.db")) as db, db:
            db.execute("""CREATE VIRTUAL TABLE threads USING fts5(title, body, tokenize="unicode61 tokenchars '_'")""")
            for batch in batches:
                db.executemany("INSERT INTO threads(rowid, title, body) VALUES (?, ?, ?)", batch)

    def any_word(self, texts: list[str]) -> list[Answer]:
        return self._search(lambda text: '" OR "'.join(distinct_words(text)), texts)

    def phrase(self, texts: list[str]) -> list[Answer]:
        return self._search(str, texts)

    def _search(self, spell: Callable[[str], str], texts: list[str]) -> list[Answer]:
        best = "SELECT rowid FROM threads(?) ORDER BY bm25(threads, 2, 1) LIMIT ?"
        with closing(sqlite3.connect(self.folder / "threads.db")) as db:
            return timed_here(lambda text: [row[0] for row in db.execute(best, (f'"{spell(text)}"', RESULTS))], texts)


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

    def any_word(self, texts: list[str]) -> list[Answer]:
        return [self._search({"match": {"thread": " ".join(distinct_words(text))}}) for text in texts]

    def phrase(self, texts: list[str]) -> list[Answer]:
        return [self._search({"match_phrase": {"thread": text}}) for text in texts]

    def megabytes(self) -> float:
        return float(self._ask("GET", f"{self.INDEX}/_stats/store")["_all"]["total"]["store"]["size_in_bytes"]) / 1e6

    def peak_megabytes(self) -> float:
        """What its JVM has set aside."""
        memory = next(iter(self._ask("GET", "_nodes/_local/stats/jvm")["nodes"].values()))["jvm"]["mem"]
        return float(memory["heap_committed_in_bytes"] + memory["non_heap_committed_in_bytes"]) / 1e6

    def remove(self) -> None:
        super().remove()
        self._ask("DELETE", f"{self.INDEX}?ignore_unavailable=true")

    def _search(self, query: Json) -> Answer:
        """The server's own time is in whole milliseconds, so it is taken for several runs, one after another."""
        search = [{"request_cache": False}, {"query": query, "size": RESULTS, "track_total_hits": False,
                                             "_source": False}]
        reply = self._ask("POST", f"{self.INDEX}/_msearch?max_concurrent_searches=1", *search * OPENSEARCH_REPEATS)
        return Answer([int(hit["_id"]) for hit in reply["responses"][0]["hits"]["hits"]],
                      reply["took"] / OPENSEARCH_REPEATS)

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
