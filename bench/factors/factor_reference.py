"""Records what alphalens, statsmodels and pandas make of the control factors, for app/e2e to match.

Each case is a command and the part of its JSON that is expected.
"""

import json
import os
import warnings
from pathlib import Path
from typing import Any

import alphalens.performance as performance
import numpy as np
import pandas as pd
import statsmodels.api as sm
from alphalens.utils import get_clean_factor_and_forward_returns
from scipy import stats

from markets import Market, a_shares, generated

FIXTURES = Path(__file__).parents[2] / "app/e2e/testdata"
STOCKS, DAYS, MIN_STOCKS, MIN_GROUP, NEW_DAYS = 120, 400, 30, 10, 90
Json = dict[str, Any]


def controls(m: Market) -> dict[str, pd.DataFrame]:
    price, trading = m.adjusted.ffill(), m.adjusted.notna()
    turnover = (m.traded_value / m.float_cap).rolling(21, min_periods=1).mean()
    turnover.iloc[:20] = np.nan
    return {
        "reversal": (1 - price / price.shift(21)).where(trading),
        "momentum": (price.shift(21) / price.shift(252) - 1).where(trading),
        "turnover": np.log(turnover).where(trading),
    }


def eligible(m: Market, members_only: bool = False) -> pd.DataFrame:
    dates = m.adjusted.index
    allowed = (m.is_st.ffill() != 1) & ~(
        dates.to_numpy()[:, None] < (m.listed + pd.Timedelta(days=NEW_DAYS)).to_numpy()
    )
    if members_only:
        member = allowed & False
        for spell in m.members[m.members["ticker"].isin(allowed.columns)].itertuples():
            member.loc[~(dates < spell.entry) & ~(dates >= spell.exit), spell.ticker] = True
        allowed &= member
    return allowed


def clipped(values: pd.Series) -> pd.Series:
    reach = 5 * (values - values.median()).abs().median() or np.inf
    return values.clip(values.median() - reach, values.median() + reach)


def exposures(m: Market, date: pd.Timestamp, stocks: pd.Index) -> pd.DataFrame:
    return pd.get_dummies(m.industry[stocks], dtype=float).assign(size=np.log(m.total_cap.loc[date, stocks]))


def treated(m: Market, factor: pd.DataFrame, against: pd.DataFrame | None = None) -> pd.DataFrame:
    rows = {}
    for date, row in factor.dropna(how="all").iterrows():
        values = row.dropna()
        design = exposures(m, date, values.index)
        if against is not None:
            other = clipped(against.loc[date, values.index])
            design["against"] = other.fillna(other.groupby(m.industry).transform("mean")).fillna(0)
        residuals = sm.OLS(clipped(values), design).fit().resid
        residuals = residuals.mask(residuals.abs() < 1e-10, 0)  # a stock that is alone in its industry
        rows[date] = (residuals - residuals.mean()) / residuals.std()
    return pd.DataFrame(rows).T.reindex_like(factor)


def forward(m: Market, horizon: int, delay: int = 0) -> pd.DataFrame:
    """Bought at the next close if the stock trades then, and sold at the last price."""
    return m.adjusted.ffill().shift(-1 - delay - horizon) / m.adjusted.shift(-1 - delay) - 1


def cleaned(m: Market, factor: pd.DataFrame, horizon: int, layers: int | None) -> pd.DataFrame:
    """Returns alphalens's own table, with its look-ahead filter off. Without layers, it has one bin."""
    values = factor.where(m.adjusted.shift(-1).notna()).rename_axis(index="date", columns="asset").stack().dropna()
    prices = m.adjusted.ffill().shift(-1).iloc[:-1]
    cuts: Json = {"quantiles": layers} if layers else {"quantiles": None, "bins": 1}
    return get_clean_factor_and_forward_returns(
        values, prices, periods=[horizon], filter_zscore=None, max_loss=1, **cuts
    )


def summary(series: pd.Series, overlap: int) -> Json:
    x, lags = series.dropna().to_numpy(), 2 * (overlap - 1)
    result: Json = {"days": len(x), "mean": x.mean()}
    if len(x) > max(2 * lags, 1):
        fit = sm.OLS(x, np.ones(len(x))).fit(cov_type="HAC", cov_kwds={"maxlags": lags, "use_correction": False})
        result |= {"ir": x.mean() / x.std(ddof=1), "t": fit.tvalues[0], "positive_share": (x > 0).mean()}
    return result


def by_date(a: pd.DataFrame, b: pd.DataFrame, method: str = "spearman", fewest: int = MIN_STOCKS) -> pd.Series:
    both = a.notna() & b.notna()
    a, b = a.where(both), b.where(both)
    if method == "spearman":
        a, b = a.rank(axis=1), b.rank(axis=1)
    return a.corrwith(b, axis=1).where(both.sum(axis=1) >= fewest).dropna()


def alphalens_ic(data: pd.DataFrame) -> pd.Series:
    return performance.factor_information_coefficient(data).iloc[:, 0].dropna()


def raw_layers(m: Market, factor: pd.DataFrame, horizon: int, layers: int) -> Json:
    data = cleaned(m, factor, horizon, layers)
    ic = alphalens_ic(data)
    means = performance.mean_return_by_quantile(data, demeaned=False)[0].iloc[:, 0]
    excess = performance.mean_return_by_quantile(data, by_date=True, demeaned=True)[0].iloc[:, 0].unstack(0)
    return {
        "rank_ic": summary(ic, horizon),
        "by_year": [{"name": str(year), **summary(part, horizon)} for year, part in ic.groupby(ic.index.year)],
        "by_month": [
            {"name": name, "mean": mean} for name, mean in ic.groupby(ic.index.strftime("%Y-%m")).mean().items()
        ],
        "layers": [
            {
                "mean_return": means[k],
                "excess": summary(excess[k], horizon),
                "turnover": performance.quantile_turnover(data["factor_quantile"], k).mean(),
            }
            for k in range(1, layers + 1)
        ],
        "spread": summary(excess[layers] - excess[1], horizon),
        "monotonicity": stats.spearmanr(range(layers), means).statistic,
    }


def regression(m: Market, factor: pd.DataFrame, horizon: int) -> Json:
    returns, coefficients, ts = forward(m, horizon), [], []
    for date in by_date(factor, returns).index:
        stocks = factor.columns[factor.loc[date].notna() & returns.loc[date].notna()]
        design = exposures(m, date, stocks).assign(factor=factor.loc[date, stocks])
        fit = sm.WLS(returns.loc[date, stocks], design, weights=np.sqrt(m.float_cap.loc[date, stocks])).fit()
        coefficients.append(fit.params["factor"])
        ts.append(fit.tvalues["factor"])
    return {
        "mean_abs_t": np.abs(ts).mean(),
        "share_above_2": (np.abs(ts) > 2).mean(),
        "mean_t": np.mean(ts),
        "factor_return": summary(pd.Series(coefficients), horizon),
    }


def full(m: Market, raw: pd.DataFrame, horizon: int) -> Json:
    factor, returns = treated(m, raw.where(eligible(m))), forward(m, horizon)
    tested = factor.where(returns.notna())
    caps = m.total_cap.where(eligible(m)).dropna(how="all")
    thirds = caps.apply(lambda row: pd.qcut(row, 3, labels=False), axis=1).reindex_like(factor)

    def group(
        name: object, values: pd.DataFrame, later: pd.DataFrame, overlap: int, fewest: int = MIN_STOCKS
    ) -> list[Json]:
        ic = by_date(values, later, fewest=fewest)
        return [{"name": str(name), **summary(ic, overlap)}] if len(ic) else []

    industries = sorted(set(m.industry) - {"unknown"})
    in_members = treated(m, raw.where(eligible(m, members_only=True)))
    return {
        "rank_ic": summary(alphalens_ic(cleaned(m, factor, horizon, None)), horizon),
        "ic": summary(by_date(factor, returns, "pearson"), horizon),
        "regression": regression(m, factor, horizon),
        "autocorrelation": by_date(tested, tested.shift()).mean(),
        "by_industry": [
            g
            for i in industries
            for g in group(i, factor.loc[:, m.industry == i], returns.loc[:, m.industry == i], horizon, MIN_GROUP)
        ],
        "by_size": [
            g
            for k, size in enumerate(["small", "middle", "large"])
            for g in group(size, factor.where(thirds == k), returns, horizon, MIN_GROUP)
        ],
        "by_universe": group("all", factor, returns, horizon) + group("members", in_members, returns, horizon),
        "by_horizon": [g for h in (1, 5, 10, 20, 40, 60) for g in group(h, factor, forward(m, h), h)],
        "by_delay": [g for d in (0, 1, 2, 5, 10, 20) for g in group(d, factor, forward(m, 1, d), 1)],
    }


def periodic(m: Market, factor: pd.DataFrame, period: str) -> Json:
    dates = factor.index.to_series()
    ends = dates.groupby(factor.index.to_period(period)).max().iloc[:-1].to_numpy()
    returns = m.adjusted.ffill().shift(-1).loc[ends].shift(-1) / m.adjusted.shift(-1).loc[ends] - 1
    return {"rank_ic": summary(by_date(factor.loc[ends], returns), 1)}


def contest(m: Market, factors: dict[str, pd.DataFrame], horizon: int) -> Json:
    allowed, returns = eligible(m, members_only=True), forward(m, horizon)
    shared = allowed & sum(factors.values()).notna()
    period = shared.any(axis=1).cummax()
    values = {name: treated(m, factor.where(shared)) for name, factor in factors.items()}
    ics = {name: by_date(factor, returns) for name, factor in values.items()}

    def unique(name: str) -> pd.Series:
        rows = {}
        for date in ics[name].index:
            table = pd.DataFrame({other: v.loc[date] for other, v in values.items()})[
                returns.loc[date].notna()
            ].dropna()
            rows[date] = sm.OLS(table[name], sm.add_constant(table.drop(columns=name))).fit().resid.round(11)
        return by_date(pd.DataFrame(rows).T.reindex_like(returns), returns)

    names = list(factors)
    return {
        "factors": [
            {
                "rank_ic": summary(ics[name], horizon),
                "unique_rank_ic": summary(unique(name), horizon),
                "own_rank_ic": summary(
                    by_date(treated(m, factors[name].where(allowed).where(period, axis=0)), returns), horizon
                ),
            }
            for name in names
        ],
        "pairs": [
            {
                "value_correlation": by_date(values[a], values[b]).mean(),
                "ic_correlation": ics[a].corr(ics[b]),
                "difference": {"mean": (ics[a] - ics[b]).mean()},
            }
            for i, a in enumerate(names)
            for b in names[i + 1 :]
        ],
    }


def cases(m: Market) -> list[Json]:
    factors = controls(m)
    turnover = factors["turnover"].where(eligible(m))
    orthogonal = treated(
        m, turnover.where(factors["reversal"].notna().any(axis=1), axis=0).where(eligible(m, True)), factors["reversal"]
    )
    expected = {
        "evaluate turnover --raw --horizon 1": raw_layers(m, turnover, 1, 5),
        "evaluate turnover --raw --horizon 5 --layers 10": raw_layers(m, turnover, 5, 10),
        "evaluate reversal --full": full(m, factors["reversal"], 20),
        "evaluate turnover --raw --rebalance weekly": periodic(m, turnover, "W"),
        "evaluate turnover --raw --rebalance monthly": periodic(m, turnover, "M"),
        "evaluate turnover --against reversal --universe members": {
            "rank_ic": summary(by_date(orthogonal, forward(m, 20)), 20)
        },
        "compare reversal momentum turnover --universe members --horizon 5": contest(m, factors, 5),
    }
    return [{"command": command, "expected": figures} for command, figures in expected.items()]


def main() -> None:
    warnings.simplefilter("ignore")
    markets = {
        "generated": generated(FIXTURES, STOCKS, DAYS),
        "ashare": a_shares(Path(os.environ["TIDINGS_TEST_DATA"], "ashare")),
    }
    for name, market in markets.items():
        lines = [json.dumps(case, ensure_ascii=False, allow_nan=False, separators=(",", ":")) for case in cases(market)]
        (FIXTURES / f"{name}.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
