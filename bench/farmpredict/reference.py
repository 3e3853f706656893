"""Compute each step of FarmPredict and SESTM on a small dense case, for the plugins' tests."""

import json
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.stats import rankdata
from sklearn.decomposition import PCA
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression

Array: TypeAlias = NDArray[np.float64]

PLUGINS = Path(__file__).parents[2] / "plugins"
TRAIN, VALIDATION, TEST, WORDS, SCREEN = 240, 80, 12, 30, 12
TRAINING, VALIDATING, TESTING = slice(TRAIN), slice(TRAIN, TRAIN + VALIDATION), slice(TRAIN + VALIDATION, None)


def generate() -> tuple[list[str], Array, Array]:
    """Return words, their counts in each text, and targets. The words come most widespread first."""
    random = np.random.default_rng(1)
    n = TRAIN + VALIDATION + TEST
    topics = random.normal(size=(n, 3))
    counts = random.poisson(np.exp(-1 + 0.9 * topics[:, np.arange(WORDS) % 3])).astype(float)
    counts[counts.sum(axis=1) == 0, 0] = 1
    effects = np.zeros(WORDS)
    effects[:6] = [1, -1, 0.8, -0.8, 0.6, -0.6]
    targets = np.round((counts > 0) @ effects + 0.3 * topics[:, 0] + 0.7 * random.normal(size=n), 1) + 0.05
    order = np.argsort(-(counts[TRAINING] > 0).sum(axis=0), kind="stable")
    return [f"w{j:02}" for j in order], counts[:, order], targets


def corrected_eigenvalues(values: Array, n: int) -> Array:
    """Apply Fan, Guo and Zheng's correction to all but the last eigenvalue."""
    p, corrected = len(values), []
    for j in range(1, p):
        value = values[j - 1]
        m = (np.sum(1 / (values[j:] - value)) + 1 / ((3 * value + values[j]) / 4 - value)) / (p - j)
        r = (p - j) / (n - 1)
        corrected.append(-1 / (-(1 - r) / value + r * m))
    return np.array(corrected)


def regress(z: Array, y: Array, penalty: float, form: str) -> Array:
    """Return the intercept and coefficients of a LASSO on the standardised columns, in their own units."""
    scale = z.std(axis=0)
    if form == "linear":
        model = Lasso(alpha=penalty, tol=1e-14, max_iter=100_000)
    else:
        c = 1 / (penalty * len(y))
        model = LogisticRegression(C=c, l1_ratio=1, solver="saga", tol=1e-12, max_iter=100_000, random_state=0)
    model.fit(z / scale, y)
    return np.append(model.intercept_, model.coef_.ravel() / scale)


def farmpredict(counts: Array, targets: Array, weighting: str, form: str) -> dict[str, Any]:
    """Follow the method with X and U dense."""
    matrices: dict[str, Array] = {
        "binary": (counts > 0) * 1.0,
        "count": counts,
        "normalised": counts / counts.sum(axis=1)[:, None],
    }
    x = matrices[weighting]
    y: Array = targets if form == "linear" else (targets > 0) * 1.0
    eigenvalues = np.linalg.eigvalsh(np.corrcoef(x[TRAINING].T))[::-1]
    corrected = corrected_eigenvalues(eigenvalues, TRAIN)
    k = int(np.flatnonzero(corrected > 1 + 2 * np.sqrt(WORDS / (TRAIN - 1))).max()) + 1

    centred = x - x[TRAINING].mean(axis=0)
    scores = PCA(k, svd_solver="full").fit_transform(x[TRAINING])
    loadings = centred[TRAINING].T @ (scores / scores.std(axis=0)) / TRAIN
    f = np.linalg.solve(loadings.T @ loadings, loadings.T @ centred.T).T
    u = centred - f @ loadings.T

    residuals = y[TRAINING] - LinearRegression().fit(f[TRAINING], y[TRAINING]).predict(f[TRAINING])
    correlations = np.corrcoef(u[TRAINING].T, residuals)[-1, :-1]
    screened = np.argsort(-np.abs(correlations))[:SCREEN]

    z = np.hstack([f, u[:, screened]])
    largest = np.abs((z[TRAINING] / z[TRAINING].std(axis=0)).T @ (y[TRAINING] - y[TRAINING].mean())).max() / TRAIN
    lambdas = np.geomspace(largest, largest / 1000, 50)
    path = np.array([regress(z[TRAINING], y[TRAINING], penalty, form) for penalty in lambdas[1:]])
    predicted = path[:, :1] + path[:, 1:] @ z.T
    losses = (predicted - y) ** 2 if form == "linear" else np.logaddexp(0, predicted) - y * predicted
    best = int(losses[:, VALIDATING].mean(axis=1).argmin())
    return {
        "weighting": weighting,
        "form": form,
        "eigenvalues": eigenvalues[:-1],
        "corrected": corrected,
        "loadings": loadings.T,
        "correlations": correlations,
        "screened": screened,
        "path": [{"lambda": lambdas[1 + i], "coefficients": path[i]} for i in (2, 15, 40)],
        "lambda": lambdas[1 + best],
        "scores": predicted[best, TESTING],
    }


def sestm(counts: Array, targets: Array, candidates: int, per_side: int) -> dict[str, Any]:
    """Follow the method for one pair of thresholds. A text without a kept word has no score."""
    holds, positive = counts[TRAINING] > 0, targets[TRAINING] > 0
    leanings = (holds & positive[:, None]).sum(axis=0) / holds.sum(axis=0) - positive.mean()
    sides = [sign * leanings[:candidates] for sign in (1, -1)]
    kept = [j for side in sides for j in np.argsort(-side, kind="stable")[:per_side] if side[j] > 0]
    d, p = counts[:, kept], rankdata(targets[TRAINING]) / TRAIN
    used = d[TRAINING].sum(axis=1) > 0
    shares = d[TRAINING][used] / d[TRAINING][used].sum(axis=1)[:, None]
    topics = np.linalg.lstsq(np.column_stack([p, 1 - p])[used], shares)[0].clip(min=0)
    topics /= topics.sum(axis=1)[:, None]

    def score(row: Array) -> float:
        def loss(tone: float) -> float:
            return -float(row @ np.log([tone, 1 - tone] @ topics) / row.sum() + 0.1 * np.log(tone * (1 - tone)))

        return float(minimize_scalar(loss, bounds=(1e-9, 1 - 1e-9), options={"xatol": 1e-12}).x) - 0.5

    scores = np.array([score(row) if row.any() else 0 for row in d])
    return {
        "leanings": leanings,
        "kept": kept,
        "topics": topics,
        "correlation": np.corrcoef(scores[VALIDATING], rankdata(targets[VALIDATING]))[0, 1],
        "scores": scores[TESTING],
    }


def write(path: str, content: dict[str, Any]) -> None:
    """Write JSON to ten decimal places, so that another BLAS seldom changes the file."""
    plain = json.dumps(content, default=lambda array: array.tolist())
    rounded = json.loads(plain, parse_float=lambda number: round(float(number), 10))
    (PLUGINS / path).write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


def main() -> None:
    """Write the case, and what each plugin should make of it."""
    words, counts, targets = generate()
    titles = [" ".join(np.repeat(words, row.astype(int))) for row in counts]
    write("internal/tone/tonetest/case.json", {"titles": titles, "targets": targets, "vocabulary": words})
    settings = [("binary", "linear"), ("count", "linear"), ("normalised", "linear"), ("binary", "logistic")]
    write("farmpredict/testdata/reference.json", {"fits": [farmpredict(counts, targets, *s) for s in settings]})
    write(
        "sestm/testdata/reference.json", {"half": sestm(counts, targets, 15, 3), "all": sestm(counts, targets, 30, 6)}
    )


if __name__ == "__main__":
    main()
