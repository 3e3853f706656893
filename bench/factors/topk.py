"""Runs qlib's TopK-Dropout backtest on pandas frames of dates by tickers."""

import logging
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import qlib
from qlib.backtest import get_strategy_executor
from qlib.backtest.backtest import backtest_loop
from qlib.contrib.strategy import TopkDropoutStrategy

CAPITAL = 10_000_000


@contextmanager
def market(fields: dict[str, pd.DataFrame]) -> Iterator[None]:
    """Points qlib at a temporary store of the fields. It needs "close", which is NaN on a suspended day."""
    close = fields["close"]
    ones = close * 0 + 1
    fields = {"factor": ones, "volume": ones * 1e12, "change": close.ffill().pct_change(), **fields}
    days = [*close.index, close.index[-1] + pd.Timedelta(days=1)]  # qlib looks up the day after the last
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for part in ("calendars", "instruments"):
            (root / part).mkdir()
        (root / "calendars/day.txt").write_text("".join(f"{day:%Y-%m-%d}\n" for day in days))
        span = f"{days[0]:%Y-%m-%d}\t{days[-1]:%Y-%m-%d}"
        (root / "instruments/all.txt").write_text("".join(f"{ticker}\t{span}\n" for ticker in close.columns))
        for ticker in close.columns:
            features = root / "features" / ticker.lower()
            features.mkdir(parents=True)
            for name, frame in fields.items():  # a file is the number of its first day, then the values
                np.append(0, frame[ticker].to_numpy()).astype("<f4").tofile(features / f"{name}.day.bin")
        qlib.init(provider_uri=folder, region="cn", kernels=1, logging_level=logging.ERROR)
        yield


def scores(factor: pd.DataFrame) -> pd.Series:
    """Returns a factor in qlib's long form."""
    return factor.rename_axis(index="datetime", columns="instrument").stack().dropna().sort_index()


def backtest(strategy: TopkDropoutStrategy, dates: pd.DatetimeIndex, **exchange: object) -> tuple[Any, float]:
    """Trades at each next close inside market(). Returns the positions by day, and the seconds of the trading alone."""
    executor = {
        "class": "SimulatorExecutor",
        "module_path": "qlib.backtest.executor",
        "kwargs": {"time_per_step": "day", "generate_portfolio_metrics": True},
    }
    terms = {"freq": "day", "deal_price": "close", "trade_unit": None, "min_cost": 0, **exchange}
    first, last = dates[1], dates[-1]
    prepared = get_strategy_executor(first, last, strategy, executor, pd.Series(0.0, dates), CAPITAL, terms)
    started = time.perf_counter()
    portfolios, _ = backtest_loop(first, last, *prepared)
    return portfolios["1day"][1], time.perf_counter() - started


def time_topk(close: pd.DataFrame, factor: pd.DataFrame, top: int = 30, drop: int = 1) -> float:
    """Returns the seconds of qlib's trading loop, with costs and price limits.

    Both frames have a DatetimeIndex and a column for each ticker. Writing qlib's store, loading the quotes
    into its in-memory NumPy exchange and reshaping the factor are not timed.
    """
    with market({"close": close}):
        strategy = TopkDropoutStrategy(signal=scores(factor), topk=top, n_drop=drop, forbid_all_trade_at_limit=False)
        return backtest(strategy, close.index, limit_threshold=0.095, open_cost=0.0013, close_cost=0.0023)[1]
