"""Makes the expected values of core/econ and core/event with statsmodels, pandas and SciPy.

python bench/factors/regressions.py DATA_FOLDER
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm

CORE = Path(__file__).parents[2] / "core"
OPTIONS = {"before": 3, "after": 5, "tail": 0.2, "lags": 3, "beta_days": 30}
BEFORE, AFTER, LAGS, BETA_DAYS = (int(OPTIONS[name]) for name in ("before", "after", "lags", "beta_days"))
FIRST_TRADABLE = 2


def combination(fit: Any, weights: Any, inflation: float = 1) -> list[float]:  # noqa: ANN401
    """The value and the standard error of a weighted sum of coefficients."""
    weights = np.asarray(weights, dtype=float)
    variance = weights @ np.asarray(fit.cov_params()) @ weights
    return [float(weights @ np.asarray(fit.params)), float(np.sqrt(inflation * variance))]


def regressions() -> dict[str, object]:
    """Every kind of error, with and without weights and date dummies, on an unbalanced panel."""
    random = np.random.default_rng(1)
    rows = pd.DataFrame([(t, i) for t in range(30) for i in range(9) if random.random() < 0.7], columns=["t", "stock"])
    shocks = random.normal(size=30)[rows.t] + random.normal(size=9)[rows.stock]
    rows["a"] = shocks + random.normal(size=len(rows))
    rows["b"] = 100 + random.normal(size=len(rows))
    rows["y"] = 0.3 * rows.a + shocks + random.standard_t(4, size=len(rows))
    rows["weight"] = random.uniform(0.2, 5, size=len(rows))
    rows = rows.round(4)
    date, stock = rows.t.to_numpy(), rows.stock.to_numpy()
    errors: dict[str, tuple[str, dict[str, object]]] = {
        "plain": ("nonrobust", {}),
        "series": ("HAC", {"maxlags": 4}),
        "newey-west": ("hac-groupsum", {"time": date, "maxlags": 4, "use_correction": False}),
        "date": ("cluster", {"groups": date}),
        "stock": ("cluster", {"groups": stock}),
        "both": ("cluster", {"groups": np.column_stack([date, stock])}),
    }
    fits = []
    for name, (kind, settings) in errors.items():
        for weighted in (False, True):
            for effects in (False,) if name == "series" else (False, True):
                intercepts = pd.get_dummies(rows.t, dtype=float) if effects else np.ones(len(rows))
                x = np.column_stack([rows.a, rows.b, intercepts])
                model = sm.WLS(rows.y.to_numpy(), x, rows.weight.to_numpy() if weighted else 1)
                fit = model.fit(cov_type=kind, cov_kwds=settings, use_t=True)
                if kind == "hac-groupsum":  # it counts clusters only in rows sorted by stock; here they are the dates
                    fit._results.df_resid_inference = rows.t.nunique() - 1
                slopes = [[fit.params[j], fit.bse[j], fit.pvalues[j], fit.conf_int()[j, 1]] for j in (0, 1)]
                fits.append({"errors": name, "weighted": weighted, "effects": effects, "slopes": slopes})
    return {"rows": rows.to_dict("list"), "fits": fits}


def betas(returns: pd.DataFrame, market: pd.Series) -> pd.DataFrame:
    def beta(stock: pd.Series) -> pd.Series:
        y, x = stock.where(market.notna()), market.where(stock.notna())
        return y.rolling(BETA_DAYS, BETA_DAYS // 2).cov(x) / x.rolling(BETA_DAYS, BETA_DAYS // 2).var()

    return returns.apply(beta).shift(1)


def tails(scores: pd.DataFrame) -> pd.DataFrame:
    """Each event's date, stock and side: 0 is high and 1 is low."""
    long = scores.stack().dropna().rename_axis(["t", "stock"]).rename("score").reset_index()
    found = []
    for t in long.t.unique():
        past = long[long.t <= t]
        pool = past[past.t >= past.t.iloc[max(0, len(past) - 100)]]
        if len(pool) < 20 or pool.score.nunique() == 1:
            continue
        for side, score in enumerate([-pool.score, pool.score]):
            chosen = (score.rank() - 0.5 < OPTIONS["tail"] * len(pool)) | (score == score.min())
            found.append(pool[chosen & (pool.t == t)].assign(side=side))
    return pd.concat(found)


def study(scores: pd.DataFrame, returns: pd.DataFrame, market: pd.Series) -> dict[str, object]:
    """Regresses abnormal returns on a dummy for each side and event day, grouping errors by calendar day."""
    events = tails(scores)
    events["beta"] = betas(returns, market).shift(BEFORE).to_numpy()[events.t, events.stock]
    executed = returns.shift(1 - FIRST_TRADABLE).notna().to_numpy()[events.t, events.stock]
    events = events[executed & events.beta.notna()]
    days = np.arange(-BEFORE, AFTER + 1)
    rows = events.merge(pd.DataFrame({"day": days}), how="cross").eval("date = t + day")
    rows = rows[rows.date < len(market)]
    rows["abnormal"] = returns.to_numpy()[rows.date, rows.stock] - rows.beta * market.to_numpy()[rows.date]
    rows = rows.dropna()
    dummies = np.eye(2 * len(days))[rows.side * len(days) + rows.day + BEFORE]
    settings = {"time": rows.date.to_numpy(), "maxlags": 5, "use_correction": False}
    fit = sm.OLS(rows.abnormal.to_numpy(), dummies).fit(cov_type="hac-groupsum", cov_kwds=settings)

    def path(sides: list[int]) -> list[list[float]]:
        spans = [days == day for day in days] + [days <= day for day in days]
        spans += [days < 0, (days >= 0) & (days < FIRST_TRADABLE), days >= FIRST_TRADABLE]
        return [combination(fit, np.kron(sides, span)) for span in spans]

    return {"events": len(events), "high": path([1, 0]), "low": path([0, 1]), "difference": path([1, -1])}


def panel(scores: pd.DataFrame, returns: pd.DataFrame, market: pd.Series) -> dict[str, object]:
    abnormal = returns - betas(returns, market).mul(market, axis=0)
    present = scores.stack().dropna()
    standard = (scores - present.mean()) / present.std()
    lags = range(1, LAGS + 1)
    columns = {f"score {lag}": standard.shift(lag).fillna(0) for lag in lags}
    columns |= {f"return {lag}": abnormal.shift(lag) for lag in lags}
    columns |= {f"has {lag}": scores.shift(lag).notna().astype(float) for lag in lags}
    rows = pd.DataFrame({name: column.stack() for name, column in (columns | {"y": abnormal}).items()}).dropna()
    within = rows - rows.groupby(level=0).transform("mean")
    x = within.drop(columns="y").loc[:, within.abs().max() > 1e-9]
    groups = rows.index.to_frame().to_numpy()
    fit = sm.OLS(within.y, x).fit(cov_type="cluster", cov_kwds={"groups": groups})
    inflation = fit.df_resid / (fit.df_resid - len(np.unique(groups[:, 0])))  # the date effects are parameters too
    sums = [x.columns == name for name in x.columns[: 2 * LAGS]]
    sums.append(x.columns.isin([f"score {lag}" for lag in lags if lag >= FIRST_TRADABLE]))
    return {"rows": len(rows), "panel": [combination(fit, weights, inflation) for weights in sums]}


def market_slopes(scores: pd.DataFrame, market: pd.Series) -> list[list[float]]:
    daily = pd.DataFrame({"mean": scores.mean(axis=1), "dispersion": scores.std(axis=1)}).dropna()
    daily = (daily - daily.mean()) / daily.std()
    slopes = []
    for lag in range(1, LAGS + 1):
        rows = daily.assign(y=market.shift(-lag)).dropna()
        settings = {"maxlags": int(4 * (len(rows) / 100) ** (2 / 9))}
        fit = sm.OLS(rows.y, sm.add_constant(rows[daily.columns])).fit(cov_type="HAC", cov_kwds=settings)
        slopes += [combination(fit, weights) for weights in np.eye(3)[1:]]
    return slopes


def analyses(scores: pd.DataFrame, returns: pd.DataFrame, market: pd.Series) -> dict[str, object]:
    slopes = {"options": OPTIONS, "market": market_slopes(scores, market)}
    return study(scores, returns, market) | panel(scores, returns, market) | slopes


def generated() -> dict[str, object]:
    """Sparse, tied scores; suspensions; and gaps in the market's return."""
    random = np.random.default_rng(2)
    shape = (150, 16)
    market = pd.Series(random.normal(0, 0.01, shape[0])).round(4)
    scores = pd.DataFrame(random.normal(size=shape)).round(1).where(random.random(shape) < 0.25)
    returns = np.outer(market, random.uniform(0.5, 1.5, shape[1])) + random.normal(0, 0.02, shape)
    returns = (returns + 0.004 * scores.shift(2).fillna(0)).round(4).where(random.random(shape) < 0.97)
    market.loc[[70, 71, 120]] = np.nan
    given = {"scores": scores, "returns": returns, "index": market}
    cells = {name: [None if np.isnan(v) else v for v in np.ravel(table)] for name, table in given.items()}
    return cells | analyses(scores, returns, market)


def real(folder: Path) -> dict[str, object]:
    """Every seventh A-share, scored by its open over its close, against those stocks' equal-weight return."""
    prices = pd.read_parquet(folder / "ashare/prices.parquet")

    def wide(field: str) -> pd.DataFrame:
        return pd.DataFrame(prices.pivot(index="trade_date", columns="ts_code", values=field).to_numpy()[:, ::7])

    close = wide("close")
    returns = close / close.ffill().shift(1) - 1
    return analyses(wide("open") / close, returns, returns.mean(axis=1))


def save(path: str, value: object) -> None:
    (CORE / path).write_text(json.dumps(value, separators=(",", ":"), allow_nan=False) + "\n")


if __name__ == "__main__":
    save("econ/testdata/regressions.json", regressions())
    save("event/testdata/generated.json", generated())
    save("event/testdata/ashare.json", real(Path(sys.argv[1])))
