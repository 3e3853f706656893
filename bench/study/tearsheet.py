"""The peer's report: the main tables and charts of `tidings report`, from whole-array NumPy and matplotlib."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from timeline import Array, Market

HORIZON, LAYERS, MIN_STOCKS, CLIP_MADS, COST = 20, 5, 30, 5, 0.0013
HORIZONS, DELAYS = [1, 5, 10, 20, 40, 60], [0, 1, 2, 5, 10, 20]

warnings.simplefilter("ignore", RuntimeWarning)  # of the dates without values


def centred(values: Array) -> Array:
    return np.asarray(values - np.nanmean(values, axis=1, keepdims=True))


def correlations(a: Array, b: Array, *, of_ranks: bool = True) -> Array:
    """Return each date's correlation, over the stocks that have both values."""
    both = ~np.isnan(a + b)
    a, b = (pd.DataFrame(np.where(both, x, np.nan)) for x in (a, b))
    a, b = (centred(pd.DataFrame(x).rank(axis=1).to_numpy() if of_ranks else np.asarray(x)) for x in (a, b))
    r = np.nansum(a * b, axis=1) / np.sqrt(np.nansum(a * a, axis=1) * np.nansum(b * b, axis=1))
    return np.where(both.sum(axis=1) >= MIN_STOCKS, r, np.nan)


def slopes(y: Array, x: Array) -> Array:
    """Return each date's slope of y on x, as a column."""
    x = centred(np.where(np.isnan(y), np.nan, x))
    return np.asarray(np.nansum(x * y, axis=1, keepdims=True) / np.nansum(x * x, axis=1, keepdims=True))


def treated(values: Array, size: Array) -> Array:
    """Clip, take the residual on size, and standardise."""
    median = np.nanmedian(values, axis=1, keepdims=True)
    reach = CLIP_MADS * np.nanmedian(np.abs(values - median), axis=1, keepdims=True)
    values = np.where(reach > 0, np.clip(values, median - reach, median + reach), values)
    residuals = centred(values - slopes(values, size) * size)
    return np.asarray(residuals / np.nanstd(residuals, axis=1, ddof=1, keepdims=True))


def newey_west_t(series: Array) -> float:
    x = series[~np.isnan(series)]
    lags, errors = min(2 * (HORIZON - 1), len(x) - 1), x - x.mean()
    weights = 1 - np.abs(np.arange(-lags, lags + 1)) / (lags + 1)
    return float(x.sum() / np.sqrt(np.correlate(errors, errors, "full")[len(x) - 1 - lags : len(x) + lags] @ weights))


def groups(values: Array, count: int) -> list[Array]:
    """Return a mask for each quantile of each date."""
    places = np.ceil(pd.DataFrame(values).rank(axis=1, pct=True).to_numpy() * count)
    return [places == place + 1 for place in range(count)]


def portfolio(members: Array, daily: Array) -> Array:
    """Return the value of equal weights held in one tranche for each day of the horizon, after costs."""
    weights = pd.DataFrame(members / np.maximum(members.sum(axis=1, keepdims=True), 1)).rolling(HORIZON, 1).mean()
    return np.cumprod(1 + np.nansum(weights * daily, axis=1) - COST * np.nansum(weights.diff().abs(), axis=1))


def analyse(market: Market, factors: dict[str, Array]) -> tuple[dict[str, pd.DataFrame], dict[str, pd.DataFrame]]:
    """Test the factors on the dates and stocks that all have. Return the tables, and the series to draw."""
    shared = ~np.isnan(sum(factors.values())) & ~market.is_st
    period = slice(int((shared.sum(axis=1) >= MIN_STOCKS).argmax()), None)
    dates, size = market.dates[period], np.log(market.total_cap[period])
    values = {name: treated(np.where(shared, x, np.nan)[period], size) for name, x in factors.items()}
    forward, daily = market.forward(HORIZON)[period], market.forward(1)[period]
    ic = pd.DataFrame({name: correlations(x, forward) for name, x in values.items()}, dates)

    def mean_ics(returns: dict[object, Array]) -> pd.DataFrame:
        means = {name: [np.nanmean(correlations(x, r)) for r in returns.values()] for name, x in values.items()}
        return pd.DataFrame(means, list(returns))

    layers = {name: groups(x, LAYERS) for name, x in values.items()}
    by_layer = {name: [np.nanmean(centred(forward)[m]) for m in masks] for name, masks in layers.items()}
    summary = {
        "Mean Rank IC": ic.mean(),
        "ICIR": ic.mean() / ic.std(),
        "Newey-West t": {name: newey_west_t(ic[name].to_numpy()) for name in ic},
        "Pearson IC": {name: np.nanmean(correlations(x, forward, of_ranks=False)) for name, x in values.items()},
        "Factor return": {name: np.nanmean(slopes(forward + 0 * x, x)) for name, x in values.items()},
        "Autocorrelation": {name: np.nanmean(correlations(x[1:], x[:-1])) for name, x in values.items()},
    }
    tables = {
        "Leaderboard": pd.DataFrame(summary),
        "Value correlation": mean_ics(dict(values.items())),
        "IC correlation": ic.corr(),
        "Rank IC by size": mean_ics({i + 1: np.where(m, forward, np.nan) for i, m in enumerate(groups(size, 3))}),
    }
    charts = {
        "Cumulative Rank IC": ic.cumsum(),
        "Excess return by layer": pd.DataFrame(by_layer, range(1, LAYERS + 1)),
        "Coverage": pd.DataFrame({name: np.mean(~np.isnan(x[period]), axis=1) for name, x in factors.items()}, dates),
        "Rank IC by month": ic.groupby(dates.strftime("%Y-%m")).mean(),
        "Rank IC by horizon": mean_ics({horizon: market.forward(horizon)[period] for horizon in HORIZONS}),
        "Decay of the Rank IC": mean_ics({delay: market.forward(1, delay)[period] for delay in DELAYS}),
    }
    for name, masks in layers.items():
        charts[f"Layers of {name}"] = pd.DataFrame({i + 1: portfolio(m, daily) for i, m in enumerate(masks)}, dates)
    return tables, charts


def write(path: Path, tables: dict[str, pd.DataFrame], charts: dict[str, pd.DataFrame]) -> None:
    """Write a page of tables, and pages of three charts."""
    with PdfPages(path) as pdf:
        page = Figure((8.3, 11.7))
        text = "\n\n".join(f"{title}\n{table.round(4).to_string()}" for title, table in tables.items())
        page.text(0.05, 0.95, text, family="monospace", size=8, va="top")
        pdf.savefig(page)
        for first in range(0, len(charts), 3):
            page = Figure((8.3, 11.7))
            for place, (title, chart) in enumerate(list(charts.items())[first : first + 3], 1):
                kind = "line" if isinstance(chart.index, pd.DatetimeIndex) else "bar"
                chart.plot(kind=kind, title=title, ax=page.add_subplot(3, 1, place))
            pdf.savefig(page)
