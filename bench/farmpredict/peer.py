"""FarmPredict in Python, from a CSV file to test scores: jieba on all cores, SciPy and scikit-learn.

It is given k, takes approximate components and stores nothing, so it does less than the plugin.
"""

import csv
import json
import multiprocessing
import sys
from pathlib import Path
from typing import TypeAlias

import jieba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import lasso_path
from sklearn.metrics import roc_auc_score
from sklearn.utils.extmath import randomized_svd

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int32]

STOP_WORDS = Path(__file__).parents[2] / "plugins/internal/terms/stopwords.txt"
MIN_DOCUMENTS, MAX_WORDS, FACTORS, SCREEN, PATIENCE = 10, 10_000, 20, 1000, 6


def cut(texts: list[str]) -> tuple[list[str], Indices, list[int]]:
    """Return some texts' words, each text's distinct words as indices into those, and how many each has."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(word, len(numbers)) for word in set(jieba.cut(text))] for text in texts]
    return list(numbers), np.array([i for row in rows for i in row], np.int32), [len(row) for row in rows]


def matrix(texts: list[str], train: int) -> sparse.csr_array:
    """Return the binary matrix of the words that are widespread in the first texts."""
    jieba.setLogLevel("ERROR")
    jieba.initialize()  # once, before the workers fork
    numbers: dict[str, int] = {}
    columns, lengths = [], [0]
    with multiprocessing.get_context("fork").Pool() as pool:
        for words, indices, sizes in pool.imap(cut, (texts[i : i + 500] for i in range(0, len(texts), 500))):
            columns.append(np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)[indices])
            lengths += sizes
    flat, starts = np.concatenate(columns), np.cumsum(lengths, dtype=np.int32)
    stop = {word for line in STOP_WORDS.read_text(encoding="utf-8").splitlines() for word in line.split("#")[0].split()}
    spread = np.bincount(flat[: starts[train]], minlength=len(numbers))
    spread *= [word[0].isalpha() and word not in stop for word in numbers]
    kept = np.argsort(-spread, kind="stable")[: min(MAX_WORDS, (spread >= MIN_DOCUMENTS).sum())]
    return sparse.csr_array((np.ones(len(flat), np.float32), flat, starts))[:, kept]


def fit(x: sparse.csr_array, y: Array, x_validation: sparse.csr_array, y_validation: Array) -> tuple[float, Array]:
    """Return the base and the weight of each word."""
    n = len(y)
    means = np.bincount(x.indices, minlength=x.shape[1]) / n
    # One more component than k covers the mean; centring then happens inside their span.
    span = randomized_svd(x, FACTORS + 1, random_state=0)[2].T
    projected = x @ span - means @ span
    variances, rotation = np.linalg.eigh(projected.T @ projected / n)
    whitening = rotation[:, 1:] / np.sqrt(variances[1:])
    f, to_factors = projected @ whitening, span @ whitening
    loadings = x.T @ f.astype(np.float32) / n

    centred = y - y.mean()
    on_factors = f.T @ centred / n
    left_over = np.sqrt(np.maximum(means * (1 - means) - (loadings**2).sum(axis=1), 1e-12))
    products = x.T @ (centred - f @ on_factors).astype(np.float32) / left_over
    kept = np.argsort(-np.abs(products))[:SCREEN]

    screened, b, scale = x[:, kept], loadings[kept], left_over[kept]
    covariance = (screened.T @ screened).toarray() / n - np.outer(means[kept], means[kept]) - b @ b.T
    gram = n * np.eye(FACTORS + len(kept))
    gram[FACTORS:, FACTORS:] = n * covariance / np.outer(scale, scale)
    xy = np.concatenate([n * on_factors, products[kept]])
    unread = np.broadcast_to(0.0, (n, len(xy)))  # with a Gram matrix, only the shape is used
    coefficients, tried = np.zeros(len(xy)), []
    for step, alpha in enumerate(np.abs(xy).max() / n * np.geomspace(1, 1e-3, 50)):
        coefficients = lasso_path(
            unread, centred, alphas=[alpha], precompute=gram, Xy=xy, coef_init=coefficients, check_input=False
        )[1][:, 0]
        on_words = coefficients[FACTORS:] / scale
        weights = to_factors @ (coefficients[:FACTORS] - b.T @ on_words)
        weights[kept] += on_words
        base = y.mean() - means @ weights
        loss = np.mean((base + x_validation @ weights.astype(np.float32) - y_validation) ** 2)
        tried.append((loss, step, base, weights))
        if step >= min(tried)[1] + PATIENCE:
            break
    return min(tried)[2:]


def main() -> None:
    """Fit on the first texts, choose the penalty on the next, and print the AUC of the rest."""
    path, train, validation = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    with path.open(encoding="utf-8", newline="") as file:
        rows = [(row["title"] + "\n" + row["body"], row["label"]) for row in csv.DictReader(file)]
    y, test = np.array([2.0 * int(label) - 1 for _, label in rows]), train + validation
    x = matrix([text.lower() for text, _ in rows], train)
    base, weights = fit(x[:train], y[:train], x[train:test], y[train:test])
    print(json.dumps({"auc": roc_auc_score(y[test:], base + x[test:] @ weights)}))


if __name__ == "__main__":
    main()
