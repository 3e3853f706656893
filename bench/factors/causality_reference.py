"""Makes the expected values of core/econ's time-series tests with statsmodels.

python bench/factors/causality_reference.py DATA_FOLDER

The generated series are stored with their results. Of the real copper prices, only results are.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from statsmodels.api import OLS, add_constant
from statsmodels.multivariate.cancorr import CanCorr
from statsmodels.tsa.api import VAR
from statsmodels.tsa.stattools import adfuller, grangercausalitytests
from statsmodels.tsa.tsatools import lagmat
from statsmodels.tsa.vector_ar.vecm import coint_johansen

OUTPUT = Path(__file__).parents[2] / "core/econ/testdata/causality.json"


def unit_root(values: np.ndarray) -> dict[str, float]:
    statistic, p, lags, observations, critical, _ = adfuller(values, result_object=False)
    return {"statistic": statistic, "p": p, "lags": lags, "observations": observations, "critical": critical["5%"]}


def johansen(pair: np.ndarray, lags: int) -> dict[str, list[float]]:
    test = coint_johansen(pair, 0, lags - 1)
    eigenvalues, trace = test.eig, test.lr1
    if lags == 1:  # coint_johansen then pairs each change with the level after it, not the one before
        eigenvalues = CanCorr(np.diff(pair, axis=0), pair[:-1]).cancorr ** 2
        trace = -(len(pair) - 1) * np.log(1 - eigenvalues)[::-1].cumsum()[::-1]
    return {"eigenvalues": eigenvalues.tolist(), "trace": trace.tolist(), "critical": test.cvt[:, 1].tolist()}


def granger(pair: np.ndarray, lags: int) -> list[dict[str, float]]:
    tests = [grangercausalitytests(order, [lags])[lags][0]["ssr_ftest"] for order in (pair[:, ::-1], pair)]
    return [{"f": f, "p": p, "freedom": freedom, "lags": lags} for f, p, freedom, _ in tests]


def toda_yamamoto(pair: np.ndarray, lags: int) -> list[dict[str, float]]:
    past, now = lagmat(pair, lags + 1, trim="both", original="sep")
    columns = add_constant(past, prepend=False)
    restrictions = np.eye(columns.shape[1])[: 2 * lags]
    tests = [OLS(now[:, 1 - cause], columns).fit().f_test(restrictions[cause::2]) for cause in range(2)]
    return [{"f": float(test.fvalue), "p": float(test.pvalue), "freedom": test.df_denom} for test in tests]


def dynamics(pair: np.ndarray, lags: int, periods: int) -> dict[str, object]:
    criteria = VAR(pair).select_order(min(10, len(pair) // 10)).ics
    by_aic = lags or 1 + int(np.argmin(criteria["aic"][1:]))
    lags = lags or 1 + int(np.argmin(criteria["bic"][1:]))
    fit = VAR(pair).fit(lags)
    impulses = fit.irf(periods)
    errors, shares = impulses.stderr(orth=True), fit.fevd(periods + 1).decomp
    return {
        "orders": {"aic": list(criteria["aic"]), "sc": list(criteria["bic"])},
        "var": {
            "lags": lags,
            "observations": fit.nobs,
            "stable": bool(fit.is_stable()),
            "roots": sorted(1 / np.abs(fit.roots), reverse=True),
            "coefficients": [
                [{"value": fit.params[j, i], "standard_error": fit.stderr[j, i]} for j in range(1, 1 + 2 * lags)]
                for i in range(2)
            ],
        },
        "granger": granger(pair, lags),
        "granger_at_aic": None if by_aic == lags else granger(pair, by_aic),
        "responses": [
            {
                "values": impulses.orth_irfs[:, series, shock].tolist(),
                "standard_errors": errors[:, series, shock].tolist(),
                "variance_shares": shares[series, :, shock].tolist(),
            }
            for series in range(2)
            for shock in range(2)
        ],
    }


def case(pair: np.ndarray, lags: int, periods: int) -> dict[str, object]:
    levels = [unit_root(column) for column in pair.T]
    given = dynamics(pair, lags, periods)
    assert isinstance(given["var"], dict)
    cointegration = johansen(pair, given["var"]["lags"])
    expected = given | {
        "adf_levels": levels,
        "adf_changes": [unit_root(np.diff(column)) for column in pair.T],
        "johansen": cointegration,
    }
    stationary = [level["p"] < 0.05 for level in levels]
    if not all(stationary):
        expected["differenced"] = dynamics(np.where(stationary, pair[1:], np.diff(pair, axis=0)), lags, periods)
    tied = not any(stationary) and cointegration["trace"][0] > cointegration["critical"][0]
    expected["toda_yamamoto"] = toda_yamamoto(pair, given["var"]["lags"]) if tied else None
    return {"options": {"lags": lags, "periods": periods}, "expected": expected}


def generated() -> dict[str, object]:
    random = np.random.default_rng(1)

    def noise(length: int) -> np.ndarray:
        return np.asarray(random.normal(size=(length, 2)) @ np.array([[1, 0.4], [0, 1]]))

    lead, tied, explosive = noise(200), noise(200), noise(60)
    for t in range(2, 200):
        lead[t] += [0.5 * lead[t - 1, 0], 0.4 * lead[t - 2, 0] - 0.3 * lead[t - 1, 1]]
        tied[t] += [tied[t - 1, 0], 0.7 * tied[t - 1, 1] + 0.3 * tied[t - 1, 0]]
    for t in range(1, 60):
        explosive[t, 0] += 1.08 * explosive[t - 1, 0]
    pairs = {
        "a lead": (lead, 0),
        "a mood and a price": (np.c_[lead[:, 0], 5000 + lead[:, 1].cumsum()], 3),
        "random walks": (noise(150).cumsum(axis=0), 1),
        "cointegrated": (tied, 2),
        "explosive": (explosive, 0),
        "the shortest": (noise(30), 6),
    }
    return {name: case(p.round(4), lags, 8) | {"pair": p.round(4).T.tolist()} for name, (p, lags) in pairs.items()}


def copper(folder: Path) -> dict[str, object]:
    prices = pd.read_csv(folder / "futures/shfe_copper.csv")
    cases = {}
    for columns, log, lags, periods in [
        (["volume", "close"], True, 0, 60),
        (["open_interest", "close"], False, 5, 8),
        (["high", "low"], False, 2, 8),
    ]:
        pair = prices[columns].to_numpy()
        expected = case(np.log(pair) if log else pair, lags, periods)
        cases[" and ".join(columns)] = expected | {"columns": columns, "log": log}
    return dict(cases)


if __name__ == "__main__":
    cases = {"generated": generated(), "copper": copper(Path(sys.argv[1]))}
    rounded = json.loads(json.dumps(cases), parse_float=lambda text: float(f"{float(text):.12g}"))
    OUTPUT.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")
