"""The real texts in the folder that TIDINGS_TEST_DATA names."""

import csv
import gzip
import os
import sys
from pathlib import Path

import openpyxl  # type: ignore[import-untyped, unused-ignore]


def data_folder() -> Path:
    """Return the folder of real data."""
    return Path(os.environ.get("TIDINGS_TEST_DATA") or sys.exit("set TIDINGS_TEST_DATA to the folder of real data"))


def headlines() -> list[str]:
    """Return the titles of the labelled A-share news."""
    book = openpyxl.load_workbook(data_folder() / "ashare/news_labelled.xlsx", read_only=True)
    header, *rows = book.worksheets[0].values
    column = header.index("标题")
    return [str(row[column]) for row in rows if row[column] is not None]


def tweets() -> list[str]:
    """Return StockNet's tweets."""
    with gzip.open(data_folder() / "stocknet/tweets.csv.gz", "rt", encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def phrases() -> list[tuple[str, str]]:
    """Return Financial PhraseBank's distinct sentences, with their labels."""
    lines = (data_folder() / "sentiment/phrasebank_50agree.txt").read_text(encoding="latin-1").strip().split("\n")
    return list({text: label for text, _, label in (line.rpartition("@") for line in lines)}.items())


def passages() -> list[str]:
    """Return the analyst reports' abstracts in pieces of 125 characters, which fit the default length."""
    with (data_folder() / "reports/reports_2025.csv").open(encoding="utf-8-sig", newline="") as file:
        abstracts = [row["Conclusion"] for row in csv.DictReader(file)]
    return [text[start : start + 125] for text in abstracts for start in range(0, len(text), 125)]
