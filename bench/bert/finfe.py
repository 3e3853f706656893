"""The TF-IDF baseline on FinFE's unseen evaluation texts: python finfe.py TRAIN.csv EVAL.csv"""

import csv
import sys
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def rows(path: str) -> list[tuple[str, str]]:
    """Read each row's text and label."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [(row["text"], row["label"]) for row in csv.DictReader(file)]


def main() -> None:
    """Fit character 1- to 3-grams with C = 10 on every training row; test by row, and by text as Tidings does."""
    texts, labels = zip(*rows(sys.argv[1]), strict=True)
    model = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 3)), LogisticRegression(C=10, max_iter=1000))
    model.fit(texts, labels)
    seen = set(texts)
    unseen = [row for row in rows(sys.argv[2]) if row[0] not in seen]
    versions = Counter(text for text, _ in set(unseen))
    agreed = [row for row in set(unseen) if versions[row[0]] == 1]
    for name, test in ("unseen rows", unseen), (f"of their {len(versions)} texts have one label", agreed):
        print(f"{len(test)} {name}: accuracy {model.score(*zip(*test, strict=True)):.4f}")


if __name__ == "__main__":
    main()
