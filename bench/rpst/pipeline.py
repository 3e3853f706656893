"""rptf, rprf and rpbf in Python, on all cores. Prints the seconds of each plugin and the scores' rank correlations.

Usage: pipeline.py REPORTS.csv JOB.json

It is spared the host's work: the labels are given, no sentence is masked, and no factor is built or stored.
Words and matches are found once for all folds, and each expression is searched once in a whole report.
"""

import csv
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path

import jieba
import numpy as np
import xgboost
from scipy.sparse import csr_matrix, hstack
from scipy.stats import rankdata, spearmanr
from sklearn.feature_extraction.text import CountVectorizer

JOB = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
PATTERNS = [re.compile(pattern, re.IGNORECASE | re.MULTILINE) for pattern in JOB["patterns"]]
CLAUSE_END = re.compile(r"[，。；：！？,;:!?]")
PARAMS = {"tree_method": "hist", "max_depth": 5, "eta": 0.05, "subsample": 0.85}


def words_of(text: str) -> list[str]:
    """Return the words, with a line break for each clause's end."""
    return [word for word in jieba.cut(CLAUSE_END.sub("\n", text)) if word == "\n" or word[0].isalpha()]


def matches_of(text: str) -> list[int]:
    """Return the expressions that match."""
    clauses = CLAUSE_END.sub("\n", text)
    return [i for i, pattern in enumerate(PATTERNS) if pattern.search(clauses)]


def counted(texts: list[list[str]]) -> csr_matrix:
    """Count every term once, so that a fold only picks columns."""
    return CountVectorizer(analyzer=lambda terms: terms, dtype=np.float32).fit_transform(texts)


def common(counts: csr_matrix, rows: slice, most: int) -> csr_matrix:
    """Keep the columns that are in most of the training rows."""
    return counts[:, np.argsort(-counts[rows].getnnz(axis=0))[:most]].log1p()


def bigrams(words: list[str], class_of: dict[str, str]) -> list[str]:
    """Return the pairs of classes within clauses."""
    classes = [class_of.get(word, word) for word in words]
    return [a + b for a, b in pairwise(classes) if a != "\n" and b != "\n"]


def main() -> None:
    """Run the three factors."""
    seconds: dict[str, float] = defaultdict(float)
    last = time.perf_counter()

    def lap(step: str) -> None:
        nonlocal last
        seconds[step], last = seconds[step] + time.perf_counter() - last, time.perf_counter()

    with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
        reports = list(csv.DictReader(file))
    days, revisions = [r["time"] for r in reports], np.array([float(r["revision"]) for r in reports])
    jieba.initialize()
    with Pool() as pool:
        titles, bodies = (pool.map(words_of, [r[field] for r in reports]) for field in ("title", "body"))
        in_titles, in_bodies = counted(titles), counted(bodies)
        lap("rptf")
        matches = pool.map(matches_of, [r["title"] + "\n" + r["body"] for r in reports])
    starts, columns = np.cumsum([0, *map(len, matches)]), [column for row in matches for column in row]
    matched = csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(reports), len(PATTERNS)))
    lap("rprf")
    lines = [line.split() for line in Path(JOB["cilin"]).read_text(encoding="gb18030").splitlines()]
    class_of = {word: code for code, *words in lines if code.endswith("=") for word in words}
    pairs = counted([bigrams([*title, "\n", *body], class_of) for title, body in zip(titles, bodies, strict=True)])
    lap("rpbf")

    features: dict[str, Callable[[slice], csr_matrix]] = {
        "rptf": lambda rows: hstack([common(in_titles, rows, 200), common(in_bodies, rows, 1000)], format="csr"),
        "rprf": lambda _: matched,
        "rpbf": lambda rows: common(pairs, rows, 2000),
    }
    correlations = {}
    for name, matrix in features.items():
        scores: list[tuple[float, float]] = []
        for fold in JOB["folds"]:
            cut, end = np.searchsorted(days, fold["test_from"]), np.searchsorted(days, fold["test_to"], "right")
            held = slice(cut - fold["validation"], cut)
            train = slice(max(held.start - fold["train"], 0), held.start)
            x = matrix(train)
            fitted = xgboost.QuantileDMatrix(x[train], rankdata(revisions[train]) / (train.stop - train.start))
            checked = xgboost.DMatrix(x[held], rankdata(revisions[held]) / fold["validation"])
            booster = xgboost.train(PARAMS, fitted, 200, evals=[(checked, "held")], verbose_eval=False)
            scores.extend(zip(booster.inplace_predict(x[cut:end]), revisions[cut:end], strict=True))
            lap(name)
        correlations[name] = spearmanr(scores).statistic
    print(json.dumps({"seconds": seconds, "correlations": correlations}))


if __name__ == "__main__":
    main()
