"""The order of results. Each SET is NAME=INDEX,QUERIES.

QUERIES is JSON Lines with `relevant`, the ids of the right topics, and either a `paste`, or a `question` with the
`details` of its post. A question is asked three ways: alone, as a draft, and through `search`. Sets with one NAME are
pooled, and every NAME counts equally, or N times if it is written NAME*N. The report gives MRR@10 over all
candidates, with the weights fitted on all sets and with the reported set left out.

An index with vectors teaches the columns "+meaning", and one without them the others. A column that no set teaches
keeps its weights.
"""
import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from .choices import Choice, Table, Vector, feature_names, fit

COLUMNS = ["error", "question", "draft", "keywords", "question+meaning", "draft+meaning"]
# Labels cannot teach these. They do not say which thread helps, each holds one forum and little code, and they name
# only one of the threads with the same error.
FIXED = {"solved": 0.3, "product": 1.5, "as_typed": 3.0, "same_error": 2.5}
# People judge a list by its titles. Fixing this weight higher than it is fitted costs no measurable relevance.
# An equal signature adds nothing to the other features on average, but it must decide a tie.
FIXED_IN = {"question": {"headline_in_title": 2.0}, "keywords": {"headline_in_title": 2.0},
            "question+meaning": {"headline_in_title": 1.0}, "error": {"signature": 0.1}}
MAY_BE_NEGATIVE = {"refers", "length", "commonplace"}
RIDGE = 0.001
UNREACHABLE = 0.01
CANDIDATES = "400"
# The few results of a search teach little, so its weights lean on those of questions.
TEACHERS = {"keywords": ["keywords", "question"]}


@dataclass
class Asked:
    name: str
    way: str
    column: str
    choice: Choice


def as_choice(reply: dict[str, Any], relevant: list[int]) -> Choice:
    results = [result for result in reply["results"] if "explain" in result]
    return Choice([{part["feature"]: part["value"] for part in result["explain"]} for result in results],
                  [result["topic_id"] in relevant for result in results])


def collect(programs: Path, name: str, index: str, path: str) -> list[Asked]:
    queries = [json.loads(line) for line in Path(path).read_text("utf-8-sig").split("\n") if line.strip()]
    texts = []
    for query in queries:
        ways = {"paste": query["paste"]} if "paste" in query else {
            "question": query["question"], "draft": f"{query['question']}\n\n{query['details']}"}
        texts += [(way, text, query["relevant"]) for way, text in ways.items() if query["relevant"]]
    options = ["--db", index, "--explain", "--limit", CANDIDATES]
    output = subprocess.check_output([programs / "priorfix", "match", *options, "--all", "--batch", "-"],
                                     input="".join(json.dumps({"paste": text}) + "\n" for _, text, _ in texts).encode())
    asked = []
    for (way, text, relevant), line in zip(texts, output.split(b"\n")):
        reply = json.loads(line)
        choice = as_choice(reply, relevant)
        suffix = "+meaning" if choice.options and "meaning" in choice.options[0] else ""
        asked.append(Asked(name, way + suffix, reply["reads_as"].replace("keywords", "question") + suffix, choice))
        if way + suffix == "question":
            found = subprocess.run([programs / "priorfix", "search", *options[:-1], "60", "--json", "--", text],
                                   capture_output=True).stdout
            asked.append(Asked(name, "search", "keywords", as_choice(json.loads(found or '{"results": []}'), relevant)))
    return asked


def fit_columns(asked: list[Asked], names: list[str]) -> dict[str, Vector]:
    columns = {}
    for column in COLUMNS:
        by_name = defaultdict(list)
        for one in asked:
            if one.column in TEACHERS.get(column, [column]) and any(one.choice.right):
                by_name[one.name].append(one.choice)
        times = {name: int(name.partition("*")[2] or 1) for name in by_name}
        choices = [replace(one, weight=times[name] / max(len(group), 50) / sum(times.values()))
                   for name, group in by_name.items() for one in group]
        if not choices:
            continue
        fixed = FIXED | FIXED_IN.get(column, {})
        columns[column] = fit(choices, names, RIDGE, fixed, set(names) - MAY_BE_NEGATIVE, UNREACHABLE)
    return columns


def reciprocal_rank(choice: Choice, names: list[str], weights: Vector) -> float:
    if not any(choice.right):
        return 0
    order = np.argsort(-choice.values(names) @ weights, kind="stable")[:10]
    return next((1 / rank for rank, at in enumerate(order, 1) if choice.right[at]), 0)


def report(asked: list[Asked], names: list[str], columns: dict[str, Vector]) -> None:
    blank = np.zeros(len(names))
    print(f"{'':30}{'in the pool':>12}{'fitted on all':>15}{'on the others':>15}")
    for name in dict.fromkeys(one.name for one in asked):
        others = fit_columns([one for one in asked if one.name != name] or asked, names)
        for way in dict.fromkeys(one.way for one in asked if one.name == name):
            own = [one for one in asked if (one.name, one.way) == (name, way)]
            figures = [np.mean([reciprocal_rank(one.choice, names, table.get(one.column, blank))
                                for one in own])
                       for table in (columns, others)]
            print(f"{name:12}{way:18}{np.mean([any(one.choice.right) for one in own]):12.3f}"
                  + "".join(f"{figure:15.3f}" for figure in figures), flush=True)


def fit_table(programs: Path, sets: list[str]) -> Table:
    asked = [one for text in sets for one in collect(programs, *re.split("[=,]", text))]
    names = feature_names([one.choice for one in asked])
    for one in asked:
        one.choice.values(names)
    columns = fit_columns(asked, names)
    report(asked, names, columns)
    return {column: dict(zip(names, map(float, weights))) for column, weights in columns.items()}
