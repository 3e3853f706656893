"""The peer's rules of time: when a text counts, what a fold may learn from, and how scores become a factor."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

CLOSE_HOUR, LABEL_DELAY, WINDOW = 15, 30, 30
TRAIN_MONTHS, TEST_MONTHS, VALIDATION_SHARE = 12, 3, 0.2


def day_numbers(times: Any) -> Array:  # noqa: ANN401
    """Count calendar days from 1970."""
    return np.asarray(times, "datetime64[D]").astype(int)


class Market:
    """Arrays of trading days by stocks."""

    def __init__(self, path: Path) -> None:
        columns = ["date", "ticker", "close", "adj_factor", "volume", "float_cap", "total_cap", "is_st"]
        wide = pd.read_csv(path, engine="pyarrow", usecols=columns).pivot(index="date", columns="ticker")
        self.dates, self.tickers = pd.to_datetime(wide.index), wide["close"].columns
        self.days = day_numbers(self.dates)
        self.price = (wide["close"] * wide["adj_factor"]).ffill().to_numpy(float)
        self.traded, self.is_st = (wide["volume"] > 0).to_numpy(), (wide["is_st"] > 0).to_numpy()
        self.float_cap, self.total_cap = (wide[name].ffill().to_numpy(float) for name in ("float_cap", "total_cap"))

    def forward(self, horizon: int, delay: int = 0) -> Array:
        """Return, in row T, the return from the close of T+1, where the stock traded then."""
        start, returns = 1 + delay, np.full(self.price.shape, np.nan)
        bought = np.where(self.traded, self.price, np.nan)
        returns[: -start - horizon] = self.price[start + horizon :] / bought[start:-horizon] - 1
        return returns


def read_texts(path: Path, market: Market) -> pd.DataFrame:
    """Return the texts that count, in order of arrival, with the calendar day and the row of their next close."""
    texts = pd.read_csv(path, engine="pyarrow", dtype={"time": str, "body": str}).fillna({"body": ""})
    at = pd.to_datetime(texts["time"].where(texts["time"].str.len() > 10, texts["time"] + "T23:59:59+08:00"))
    at = at.dt.tz_convert("Asia/Shanghai").dt.tz_localize(None)
    texts = texts.assign(at=at, stock=market.tickers.get_indexer(texts["ticker"])).sort_values("at", kind="stable")
    texts = texts[~(texts.groupby(["ticker", "title", "body"])["at"].diff() <= pd.Timedelta(days=30))]
    day = day_numbers(texts["at"]) + (texts["at"].dt.hour >= CLOSE_HOUR).to_numpy()
    texts = texts.assign(
        text=(texts["title"] + "\n" + texts["body"]).str.strip(),
        day=day,
        row=market.days.searchsorted(day),
        known=day_numbers(texts["at"]) + LABEL_DELAY,
    )
    return texts[(texts["stock"] >= 0) & (texts["row"] < len(market.days))].reset_index(drop=True)


@dataclass(frozen=True)
class Fold:
    """Positions of samples."""

    train: Array
    validation: Array
    test: Array


def folds(market: Market, day: Array, known: Array) -> Iterator[Fold]:
    """Walk forward over samples in order of day. known is when each one's target was, or infinite without one."""
    start = market.dates[0].replace(day=1)
    while start + pd.DateOffset(months=TRAIN_MONTHS) <= market.dates[-1]:
        bounds = [start + pd.DateOffset(months=months) for months in (0, TRAIN_MONTHS, TRAIN_MONTHS + TEST_MONTHS)]
        first, cutoff, end = day_numbers(bounds)
        usable = np.flatnonzero((day >= first) & (day < cutoff) & (known < cutoff))
        begins = day[usable[int(len(usable) * (1 - VALIDATION_SHARE))]]
        test = np.flatnonzero((day >= cutoff) & (day < end))
        yield Fold(usable[known[usable] < begins], usable[day[usable] >= begins], test)
        start += pd.DateOffset(months=TEST_MONTHS)


def decayed_sum(market: Market, texts: pd.DataFrame, scores: Array) -> Array:
    """Sum each stock's scores of the last WINDOW calendar days, under weights that fall linearly."""
    scored = ~np.isnan(scores)
    cells = texts["row"].to_numpy()[scored], texts["stock"].to_numpy()[scored]
    sums, counts = np.zeros((2, *market.price.shape))
    np.add.at(sums, cells, scores[scored])
    np.add.at(counts, cells, 1)
    ages = market.days[:, None] - market.days
    weights = np.where((ages >= 0) & (ages < WINDOW), WINDOW - ages, 0.0)
    return np.where((weights @ counts > 0) & ~np.isnan(market.price), weights @ sums / WINDOW, np.nan)
