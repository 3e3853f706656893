"""Writes reference.json beside this file, from pandas, SciPy, statsmodels and scikit-learn."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from numpy.typing import NDArray
from scipy import stats
from sklearn import calibration, metrics
from statsmodels.stats import contingency_tables, proportion

DAYS, STOCKS, HORIZON, MIN_STOCKS = 40, 16, 3, 11


def flat(frame: pd.DataFrame) -> list[float | None]:
    return [None if np.isnan(v) else float(v) for v in np.ravel(frame)]


def treated(values: pd.Series, industries: pd.Series, caps: pd.Series) -> pd.Series:
    values = values.dropna()
    median = values.median()
    reach = 5 * (values - median).abs().median() or np.inf
    design = pd.get_dummies(industries[values.index], dtype=float)
    design["size"] = np.log(caps[values.index])
    return sm.OLS(values.clip(median - reach, median + reach), design).fit().resid


def summary(factor: pd.DataFrame, forward: pd.DataFrame) -> dict[str, float]:
    ics = []
    for day in factor.index:
        pairs = pd.concat([factor.loc[day], forward.loc[day]], axis=1).dropna()
        if len(pairs) >= MIN_STOCKS:
            ics.append(stats.spearmanr(pairs.iloc[:, 0], pairs.iloc[:, 1]).statistic)
    ic = np.array(ics)
    options = {"maxlags": 2 * (HORIZON - 1), "use_correction": False}
    fit = sm.OLS(ic, np.ones(len(ic))).fit(cov_type="HAC", cov_kwds=options)
    return {
        "days": len(ic),
        "mean": ic.mean(),
        "deviation": ic.std(ddof=1),
        "ir": ic.mean() / ic.std(ddof=1),
        "t": fit.tvalues[0],
        "positive_share": (ic > 0).mean(),
    }


def factor_case(rng: np.random.Generator) -> dict[str, Any]:
    shape = (DAYS, STOCKS)
    closes = pd.DataFrame(10 + rng.normal(0, 0.2, shape).cumsum(axis=0)).round(1)
    closes = closes.mask(rng.random(shape) < 0.05)
    factor = pd.DataFrame(rng.standard_t(2, shape)).round(0).mask(rng.random(shape) < 0.15)
    caps = pd.DataFrame(rng.lognormal(5, 1, shape)).round(1)
    industries = pd.Series([f"industry {stock % 2}" for stock in range(STOCKS)])
    # Bought at the next close if the stock trades then; sold at the last price.
    forward = closes.ffill().shift(-1 - HORIZON) / closes.shift(-1) - 1
    neutral = pd.DataFrame([treated(factor.loc[d], industries, caps.loc[d]) for d in factor.index])
    return {
        "stocks": STOCKS,
        "horizon": HORIZON,
        "min_stocks": MIN_STOCKS,
        "closes": flat(closes),
        "values": flat(factor),
        "caps": flat(caps),
        "industries": list(industries),
        "raw": summary(factor, forward),
        "treated": summary(neutral, forward),
    }


def roc(members: NDArray[np.bool_], beliefs: NDArray[np.float64]) -> list[float]:
    """Read the curve just past each whole percent, where an upright stretch has reached its top."""
    false, true, _ = metrics.roc_curve(members, beliefs)
    return [round(float(v), 8) for v in np.interp(np.arange(101) / 100 + 1e-12, false, true)]


def class_case(rng: np.random.Generator, classes: int) -> dict[str, Any]:
    truth = rng.integers(0, classes, 60)
    votes = rng.integers(1, 6, (60, classes)) + 2 * np.eye(classes)[truth]
    beliefs = votes / votes.sum(axis=1, keepdims=True)
    predicted = beliefs.argmax(axis=1)
    rival = np.where(np.arange(60) % 3 == 0, 0, predicted)
    return {
        "truth": truth.tolist(),
        "predicted": predicted.tolist(),
        "beliefs": beliefs.tolist(),
        "accuracy": metrics.accuracy_score(truth, predicted),
        "auc": metrics.roc_auc_score(truth, beliefs[:, 1] if classes == 2 else beliefs, multi_class="ovr"),
        "macro_f1": metrics.f1_score(truth, predicted, average="macro"),
        "mcc": metrics.matthews_corrcoef(truth, predicted),
        "confusion": metrics.confusion_matrix(truth, predicted).tolist(),
        "per_class": np.transpose(metrics.precision_recall_fscore_support(truth, predicted)).tolist(),
        "interval": proportion.proportion_confint((truth == predicted).sum(), len(truth), method="wilson"),
        "roc": [roc(truth == k, beliefs[:, k]) for k in range(classes)],
        "bins": calibration.calibration_curve(truth == predicted, beliefs.max(axis=1), n_bins=10)[0].tolist(),
        "confidences": calibration.calibration_curve(truth == predicted, beliefs.max(axis=1), n_bins=10)[1].tolist(),
        "brier": metrics.brier_score_loss(truth, beliefs, scale_by_half=False),
        "rival": rival.tolist(),
        "mcnemar": contingency_tables.mcnemar(metrics.confusion_matrix(truth == predicted, truth == rival)).pvalue,
    }


def main() -> None:
    rng = np.random.default_rng(1)
    cases = {"factor": factor_case(rng), "classes": [class_case(rng, k) for k in (2, 4, 5)]}
    Path(__file__).with_name("reference.json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
