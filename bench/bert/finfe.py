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


def plain(text: str) -> str:
    """Drop what Tidings ignores in telling texts apart."""
    narrow = "".join(chr(ord(c) - 0xFEE0) if "！" <= c <= "～" else c for c in text)
    return "".join(c for c in narrow.lower() if not c.isspace() and c not in ",;:!?~\"'、。…“”‘’")


def main() -> None:
    """Fit character 1- to 3-grams with C = 10 on every training row; test by row, and by text as Tidings does."""
    texts, labels = zip(*rows(sys.argv[1]), strict=True)
    model = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 3)), LogisticRegression(C=10, max_iter=1000))
    model.fit(texts, labels)
    seen, seen_plainly = set(texts), set(map(plain, texts))
    unseen = [row for row in rows(sys.argv[2]) if row[0] not in seen]
    versions = Counter(text for text, _ in set(unseen))
    agreed = {plain(text): (text, label) for text, label in unseen if versions[text] == 1}
    distinct = [row for wording, row in agreed.items() if wording not in seen_plainly]
    for name, test in ("unseen rows", unseen), ("texts with one label and a wording of their own", distinct):
        print(f"{len(test)} {name}: accuracy {model.score(*zip(*test, strict=True)):.4f}")


if __name__ == "__main__":
    main()
