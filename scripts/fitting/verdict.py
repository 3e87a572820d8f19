"""Whether a thread's error is the paste's. Each SET is INDEX,LABELS.

LABELS is JSON Lines. A line has a `paste`, and either `threads`, which labels each "forum:id" as same, related or
different, or `relevant`, the ids of all threads that hold the error. Each column is a logistic model whose prior is
moved so that a score above 0 means yes.
"""
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .choices import Choice, Features, Table, feature_names, fit

RIDGE = 0.3
FOLDS = 5
UNLISTED = "unlisted"  # Not the same error, though perhaps a related one.
LISTED_WEIGHT = 0.3  # A paste has many more of these pairs, and they were not judged one by one.
LISTED_RESULTS = 8
THRESHOLDS = {"same": 0.4, "shown": 0.55}
ANSWERS = {"same": {"same": True, "related": False, "different": False, UNLISTED: False},
           "shown": {"same": True, "related": True, "different": False}}


@dataclass
class Pair:
    features: Features
    label: str
    weight: float
    paste: int


def collect(programs: Path, index: str, labels: str) -> list[Pair]:
    cases = [json.loads(line) for line in Path(labels).read_text().splitlines() if line.strip()]
    batch = "".join(json.dumps({"paste": case["paste"]}) + "\n" for case in cases)
    output = subprocess.check_output([programs / "priorfix", "match", "--db", index, "--all", "--explain",
                                      "--limit", "100", "--batch", "-"], input=batch.encode())
    pairs = []
    for number, (case, line) in enumerate(zip(cases, output.splitlines())):
        for place, result in enumerate(json.loads(line)["results"]):
            features = {part["feature"]: part["value"] for part in result.get("explain_match", [])}
            label = case.get("threads", {}).get(f"{result['forum']}:{result['topic_id']}")
            if features and label:
                pairs.append(Pair(features, label, 1, number))
            elif features and "relevant" in case and place < LISTED_RESULTS:
                pairs.append(Pair(features, "same" if result["topic_id"] in case["relevant"] else UNLISTED,
                                  LISTED_WEIGHT, number))
    return pairs


def fit_column(pairs: list[Pair], column: str) -> Features:
    answers = ANSWERS[column]
    choices = [Choice([{}, pair.features], [not answers[pair.label], answers[pair.label]], pair.weight)
               for pair in pairs if pair.label in answers and (column == "same" or pair.weight == 1)]
    names = feature_names(choices)
    weights = dict(zip(names, map(float, fit(choices, names, RIDGE))))
    weights["prior"] -= float(np.log(THRESHOLDS[column] / (1 - THRESHOLDS[column])))
    return weights


def says_yes(weights: Features, pair: Pair) -> bool:
    return sum(weights.get(name, 0) * value for name, value in pair.features.items()) > 0


def print_figures(title: str, tables: list[Table], pairs: list[Pair]) -> None:
    """Each pair is judged by the table of its paste's fold. Pairs that a rule decided are not counted."""
    calls = [(pair.label, says_yes(table["same"], pair), says_yes(table["shown"], pair))
             for pair in pairs if pair.weight == 1 for table in [tables[pair.paste % len(tables)]]]
    called_same = [label == "same" for label, same, _ in calls if same]
    found = [same for label, same, _ in calls if label == "same"]
    shown = [same or similar for label, same, similar in calls if label == "different"]
    print(f"{title:18} same is right {sum(called_same)}/{len(called_same)}, same is found {sum(found)}/{len(found)},"
          f" different shown {sum(shown)}/{len(shown)}")


def fit_table(programs: Path, sets: list[str]) -> Table:
    pairs = [pair for one in sets for pair in collect(programs, *one.split(","))]

    def table_of(known: list[Pair]) -> Table:
        return {column: fit_column(known, column) for column in ANSWERS}
    table = table_of(pairs)
    print_figures("fitted on all", [table], pairs)
    print_figures("on other pastes", [table_of([pair for pair in pairs if pair.paste % FOLDS != fold])
                                      for fold in range(FOLDS)], pairs)
    return table
