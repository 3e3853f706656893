"""Write reference.json: generated samples, and what scikit-learn makes of them.

Run it from anywhere, with scikit-learn installed: python reference.py
"""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import (
    TfidfVectorizer,
)
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

PHRASES = [
    ["成本上升", "利润下降", "未能扭亏", "Profit fell", "weak Q3"],
    ["召开会议", "变更地址", "annual meeting"],
    ["利润上升", "成本下降", "扭亏为盈", "profit rose", "Strong Q3"],
]
FILLERS = ["公司", "今年", "12.5%", "公告称", "the firm", "海外业务", "，", " "]
CANDIDATES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
HALF_LIFE = 5
TRAIN, VALIDATION = 90, 30


@dataclass
class Sample:
    """Pairs of a document and its age in days, with a class from 0 to 2."""

    items: list[tuple[int, int]]
    answer: int


def generate() -> tuple[list[str], list[Sample]]:
    """Return texts, and overlapping samples that mostly follow their latest text."""
    draw = random.Random(1)
    tones = [draw.randrange(3) for _ in range(TRAIN + VALIDATION + 2)]
    texts = ["".join([*draw.choices(FILLERS, k=3), draw.choice(PHRASES[tone])]) for tone in tones]
    samples = []
    for last in range(2, len(texts)):
        ages = sorted(draw.choices(range(5), k=draw.randint(1, 3)))
        items = [(last - back, age) for back, age in enumerate(ages)]
        answer = tones[last] if draw.random() < 0.8 else draw.randrange(3)
        samples.append(Sample(items[::-1], answer))
    return texts, samples


def ngrams(text: str) -> list[str]:
    """Return the words, and the 1- to 3-grams of each run of Chinese characters."""
    found: list[str] = re.findall(r"[a-z][a-z0-9]*", text.lower())
    for run in re.findall(r"[一-鿿]+", text):
        found += [run[i : i + n] for n in (1, 2, 3) for i in range(len(run) - n + 1)]
    return found


def features(texts: list[str], samples: list[Sample]) -> NDArray[np.float64]:
    """Return one dense row a sample, with TF-IDF learned on the training texts."""
    seen = {texts[document] for s in samples[:TRAIN] for document, _ in s.items}
    tfidf = TfidfVectorizer(analyzer=ngrams, min_df=2).fit(sorted(seen))
    vectors = tfidf.transform(texts).toarray()
    rows = np.zeros((len(samples), vectors.shape[1]))
    for row, sample in zip(rows, samples, strict=True):
        known = [(d, age) for d, age in sample.items if vectors[d].any()]
        for document, age in known:
            row += 0.5 ** (age / HALF_LIFE) * vectors[document] / np.sqrt(len(known))
    return rows


def main() -> None:
    """Fit every penalty, and keep the validation probabilities of the best."""
    texts, samples = generate()
    x, y = features(texts, samples), [sample.answer for sample in samples]
    probabilities = [
        LogisticRegression(C=c, tol=1e-10, max_iter=10000).fit(x[:TRAIN], y[:TRAIN]).predict_proba(x[TRAIN:])
        for c in CANDIDATES
    ]
    losses = [log_loss(y[TRAIN:], p) for p in probabilities]
    examples = [
        {
            "Items": [{"Document": d, "DaysAgo": age} for d, age in sample.items],
            "Class": sample.answer,
        }
        for sample in samples
    ]
    reference = {
        "Titles": texts,
        "Train": examples[:TRAIN],
        "Validation": examples[TRAIN:],
        "Losses": np.round(losses, 6).tolist(),
        "Probabilities": probabilities[int(np.argmin(losses))].round(6).tolist(),
    }
    content = json.dumps(reference, ensure_ascii=False) + "\n"
    Path(__file__).with_suffix(".json").write_text(content, encoding="utf-8")


if __name__ == "__main__":
    main()
