"""Loads the exports into pandas, alphalens and qlib by the lines of docs/exporting.md, and checks what they give."""

import contextlib
import json
import re
import subprocess
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from qlib.contrib.eva.alpha import calc_ic

import topk

ROOT = Path(__file__).resolve().parents[2]
PANDAS, ALPHALENS, QLIB = re.findall(r"```python\n(.*?)```", (ROOT / "docs/exporting.md").read_text(), re.DOTALL)
RUN = "news-bert"  # as the manual names it


def tidings(*args: str) -> dict[str, Any]:
    command = [str(ROOT / "bin/tidings"), "-w", "workspace", "--json", *args]
    answer: dict[str, Any] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return answer


def run(lines: str) -> dict[str, Any]:
    names: dict[str, Any] = {"pd": pd}
    exec(lines, names)
    return names


def check_pandas() -> None:
    readers = {"csv": pd.read_csv, "parquet": pd.read_parquet}
    for kind, name in {"prices": [], "index": [], "texts": [], "scores": [RUN], "factor": [RUN]}.items():
        for extension, read in readers.items():
            rows = tidings("export", kind, *name, "-o", f"{kind}.{extension}")["rows"]
            assert len(read(f"{kind}.{extension}")) == rows > 0
    loaded = run(PANDAS)
    assert loaded["factor"].count().sum() == rows and isinstance(loaded["factor"].index, pd.DatetimeIndex)
    assert loaded["prices"]["close"].dtype == np.float64
    print("pandas reads every row of 5 kinds, as CSV and as Parquet")


def check_alphalens(trade: str) -> None:
    tidings("export", "alphalens", RUN, "-o", "alphalens.parquet")
    for column, flags in {"factor": [], "raw": ["--raw"]}.items():
        theirs = run(ALPHALENS.replace('["factor"]', f'["{column}"]'))["ic"].iloc[:, 0].dropna()
        ours = tidings("evaluate", RUN, "--horizon", "5", "--min-stocks", "2", *flags)["rank_ic"]
        print(f"alphalens, {trade}, {column}: {theirs.mean():.12f} on {len(theirs)} days; ours {ours['mean']:.12f}")
        assert len(theirs) == ours["days"] and abs(theirs.mean() - ours["mean"]) < 1e-12


def check_qlib(trade: str) -> None:
    """qlib must buy each day's best stocks on the day that we do, and find our Rank IC under its own label."""
    tidings("export", "qlib", RUN, "-o", "qlib.parquet")
    prices = pd.read_csv("prices.csv", parse_dates=["date"])
    prices["ticker"] = prices["ticker"].str[-2:] + prices["ticker"].str[:6]
    close = prices.assign(close=prices["close"] * prices["adj_factor"]).pivot(index="date", columns="ticker")["close"]
    with topk.market({"close": close}):
        loaded = run(QLIB)
        positions, _ = topk.backtest(loaded["strategy"], close.index[20:60])
    first = min(day for day, position in positions.items() if position.get_stock_list())
    ranked = loaded["signal"].xs(close.index[close.index.get_loc(first) - 1]).nlargest(10)
    assert set(positions[first].get_stock_list()) == set(close.loc[first, ranked.index].dropna().index)

    label = topk.scores(close.ffill().shift(-2) / close.shift(-1) - 1)  # Ref($close, -2) / Ref($close, -1) - 1
    start = close.index[5]  # a same-close value of the first day has no day before it
    signal = loaded["signal"].loc[close.index[4] if trade == "same-close" else start :]
    signal, label = signal.align(label, join="inner")
    theirs = calc_ic(signal, label)[1].dropna()
    ours = tidings("evaluate", RUN, "--horizon", "1", "--min-stocks", "2", "--from", f"{start:%F}")["rank_ic"]
    print(f"qlib, {trade}: {theirs.mean():.12f} on {len(theirs)} days; ours {ours['mean']:.12f}")
    assert len(theirs) == ours["days"] and abs(theirs.mean() - ours["mean"]) < 1e-12


def main() -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        tidings("demo", "--data-only", "--stocks", "80", "--days", "250")
        for trade in ("next-close", "same-close", "next-open"):
            tidings("run", "lexicon", "--texts", "synthetic-news", "--name", RUN, "--trade", trade)
            if trade == "next-close":
                check_pandas()
            check_alphalens(trade)
            if trade != "next-open":
                check_qlib(trade)


if __name__ == "__main__":
    main()
