"""StockNet (Xu and Cohen, 2018) with its published split and labels."""

import csv
import gzip
from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from jobs import Example, Job

DAYS = 5
DOWN_BELOW, UP_FROM = -0.005, 0.0055
START, VALIDATION, TEST, END = "2014-01-01", "2015-08-01", "2015-10-01", "2016-01-01"


def rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def load(folder: Path, per_day: int) -> Job:
    """An example is a stock's move on a day, with the latest tweets of each of the five UTC dates before it."""
    tweets: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in sorted(rows(folder / "tweets.csv.gz"), key=lambda row: (row["time"], row["text"])):
        if row["text"] not in (same_day := tweets[row["ticker"], row["time"][:10]]):
            same_day.append(row["text"])
    closes: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for row in rows(folder / "prices.csv.gz"):
        if row["Adj Close"] not in ("", "null"):
            closes[row["Ticker"]].append((row["Date"], float(row["Adj Close"])))
    moves = sorted(
        (day, ticker, close / previous - 1)
        for ticker, series in closes.items()
        for (_, previous), (day, close) in pairwise(sorted(series))
        if START <= day < END
    )

    documents: dict[str, int] = {}
    examples = []
    for day, ticker, move in moves:
        if DOWN_BELOW <= move < UP_FROM:
            continue
        items = [
            (documents.setdefault(text, len(documents)), age)
            for age in reversed(range(DAYS))
            for text in tweets[ticker, str(date.fromisoformat(day) - timedelta(age + 1))][-per_day:]
        ]
        examples.append(Example(items, int(move > 0), day))

    def between(start: str, end: str) -> list[Example]:
        return [example for example in examples if start <= example.day < end]

    return Job(list(documents), between(START, VALIDATION), between(VALIDATION, TEST), between(TEST, END))
