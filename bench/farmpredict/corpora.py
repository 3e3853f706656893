"""The real texts in the folder that TIDINGS_TEST_DATA names, and long corpora made from them."""

import csv
import datetime
import os
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import openpyxl  # type: ignore[import-untyped, unused-ignore]

DATA = Path(os.environ.get("TIDINGS_TEST_DATA") or "absent")
ARTICLE_LENGTH = 500
DAYS = 3000


class Text(NamedTuple):
    """A row in Tidings's own columns."""

    time: str
    title: str
    body: str
    label: int


def column(name: str, heading: str, delimiter: str = ",") -> list[str]:
    """Return one column of a table."""
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return [row[heading] for row in csv.DictReader(file, delimiter=delimiter)]


def headlines() -> list[Text]:
    """Return the distinct labelled A-share headlines, oldest first."""
    _, *rows = openpyxl.load_workbook(DATA / "ashare/news_labelled.xlsx", read_only=True).worksheets[0].values
    texts = [
        Text(datetime.datetime.strptime(str(date), "%Y年%m月%d日").date().isoformat(), str(title), "", int(str(label)))
        for date, _, _, label, title in rows
    ]
    return sorted({text.title: text for text in sorted(texts, reverse=True)}.values())


def prose() -> dict[str, list[str]]:
    """Return the longer Chinese texts, by kind."""
    return {
        "news bodies": column("ashare/news_labelled_bodies.csv", "正文"),
        "news flashes": column("ashare/news_astock.tsv", "text_a", "\t"),
        "report abstracts": column("reports/reports_2025.csv", "Conclusion"),
    }


def articles(count: int) -> Iterator[Text]:
    """Give real headlines and their labels bodies of real sentences, drawn at random, oldest first."""
    draw, titles = random.Random(count), headlines()
    found = {s for texts in prose().values() for text in texts for s in re.findall(r"[^。\s][^。\n]+。", text)}
    sentences = sorted(sentence for sentence in found if len(sentence) <= 120)
    for i in range(count):
        headline, body = draw.choice(titles), ""
        while len(headline.title) + len(body) < ARTICLE_LENGTH - 30:
            body += draw.choice(sentences)
        day = datetime.date(2010, 1, 1) + datetime.timedelta(i * DAYS // count)
        yield headline._replace(time=day.isoformat(), body=body)
