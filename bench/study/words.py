"""The peer's models of words: jieba once for all, then FarmPredict, SESTM and the lexicon."""

import itertools
import multiprocessing
import re
from pathlib import Path

import jieba
import numpy as np
from farmpredict import peer as farmpredict
from scipy import sparse
from scipy.stats import rankdata
from sklearn.feature_extraction.text import CountVectorizer

from timeline import Array, Fold

LISTS = Path(__file__).parents[2] / "plugins/lexicon/lists"
SESTM_LAMBDA, NEGATION_REACH = 0.1, 8


def cut(text: str) -> list[str]:
    return [word for word in jieba.cut(text.lower()) if word[0].isalpha()]


def entries(path: Path) -> list[str]:
    return [word for line in path.read_text(encoding="utf-8").splitlines() for word in line.split("#")[0].split()]


class Words:
    """Each text's words, and their counts. A fold only picks rows and columns."""

    def __init__(self, texts: list[str]) -> None:
        jieba.setLogLevel("ERROR")
        jieba.initialize()  # once, before the workers fork
        with multiprocessing.get_context("fork").Pool() as pool:
            self.texts = pool.map(cut, texts)
        counter = CountVectorizer(analyzer=lambda words: words, dtype=np.float32)
        self.counts = sparse.csr_array(counter.fit_transform(self.texts))
        self.spellings = counter.get_feature_names_out()
        self.is_stop = np.isin(self.spellings, entries(farmpredict.STOP_WORDS))

    def spread(self, rows: Array) -> Array:
        """Count the texts that hold each word."""
        return np.bincount(self.counts[rows].indices, minlength=len(self.spellings))

    def matrix(self, train: Array) -> sparse.csr_array:
        """Return the counts of the words that are widespread in some texts, the most widespread first."""
        spread = self.spread(train) * ~self.is_stop
        kept = min(farmpredict.MAX_WORDS, (spread >= farmpredict.MIN_DOCUMENTS).sum())
        return self.counts[:, np.argsort(-spread, kind="stable")[:kept]]


def has_words(x: sparse.csr_array) -> Array:
    return np.diff(x.indptr) > 0


def farm_scores(words: Words, labels: Array, fold: Fold) -> Array:
    x = words.matrix(fold.train).sign()
    base, weights = farmpredict.fit(x[fold.train], labels[fold.train], x[fold.validation], labels[fold.validation])
    return np.where(has_words(x[fold.test]), base + x[fold.test] @ weights, np.nan)


def shares(counts: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(counts.sum(axis=1), 1)) @ counts


def tones(counts: sparse.csr_array, topics: Array) -> Array:
    """Return p - 1/2 for every text's likeliest p, by Newton's method on all at once."""
    x, n = shares(counts).tocoo(), counts.shape[0]
    negative, gap, p = topics[1, x.col], (topics[0] - topics[1])[x.col], np.full(n, 0.5)
    for _ in range(30):
        pull = gap / np.maximum(negative + p[x.row] * gap, 1e-300)
        slope = np.bincount(x.row, x.data * pull, n) + SESTM_LAMBDA * (1 / p - 1 / (1 - p))
        curvature = np.bincount(x.row, x.data * pull**2, n) + SESTM_LAMBDA * (1 / p**2 + 1 / (1 - p) ** 2)
        step = slope / curvature
        p = np.clip(p + step, p / 2, (1 + p) / 2)
        if np.abs(step).max() < 1e-9:
            break
    return p - 0.5


def sestm_scores(words: Words, labels: Array, fold: Fold) -> Array:
    x, y = words.matrix(fold.train), labels[fold.train]
    train, validation, test = (x[rows].tocsc() for rows in (fold.train, fold.validation, fold.test))
    signs, p, ranks = (1 + np.sign(y)) / 2, rankdata(y) / len(y), rankdata(labels[fold.validation])
    leanings = signs @ train.sign() / train.sign().sum(axis=0) - signs.mean()
    trials = []
    for share, size in itertools.product([0.1, 0.25, 0.5, 1], [10, 25, 50, 100, 250, 500]):
        sides = [sign * leanings[: int(np.ceil(share * len(leanings)))] for sign in (1, -1)]
        kept = [word for side in sides for word in np.argsort(-side, kind="stable")[:size] if side[word] > 0]
        counts = train[:, kept].tocsr()
        mixture = np.column_stack([p, 1 - p]) * has_words(counts)[:, None]
        topics = np.linalg.solve(mixture.T @ mixture, mixture.T @ shares(counts)).clip(min=0)
        topics /= topics.sum(axis=1, keepdims=True)
        trials.append((np.corrcoef(tones(validation[:, kept], topics), ranks)[0, 1], kept, topics))
    _, kept, topics = max(trials, key=lambda trial: trial[0])
    return np.where(has_words(test[:, kept].tocsr()), tones(test[:, kept], topics), np.nan)


def lexicon_scores(texts: list[str]) -> Array:
    """Return each text's mean of the Chinese terms, of which a negation reverses those that follow it closely."""
    roles: dict[str, str | int] = {"negations": "not", "not-negations": 0, "clause-openers": "end", "neutral": 0}
    roles |= {"zh-positive": 1, "zh-negative": -1}
    role_of = {word: role for name, role in roles.items() for word in entries(LISTS / f"{name}.txt") if word > "~"}
    role_of |= dict.fromkeys("，。；：！？\n", "end")
    phrases, number = re.compile("|".join(sorted(role_of, key=len, reverse=True))), re.compile(r"[\d.]+")

    def score(text: str) -> float:
        weights, negated_until = [], 0
        for match in phrases.finditer(number.sub("0", text)):
            role = role_of[match[0]]
            if isinstance(role, str):
                negated_until = match.end() + NEGATION_REACH if role == "not" else 0
            elif role:
                weights.append(-role if match.start() < negated_until else role)
        return sum(weights) / len(weights) if weights else np.nan

    return np.array([score(text) for text in texts])
