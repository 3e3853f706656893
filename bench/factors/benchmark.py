"""Times factor tests and a backtest beside alphainspect, alphalens and qlib, on one generated market."""

import argparse
import os
import re
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import alphalens.performance as performance
import numpy as np
import pandas as pd
import polars as pl
from alphalens.utils import get_clean_factor_and_forward_returns

import peer
from markets import PROGRAM, generate, tidings, wide
from measuring import measure
from races import Race, report
from topk import time_topk

INDUSTRIES, TARGET = 30, 2

# A side of a race returns its seconds, and its mean Rank IC.
Side = Callable[[], tuple[float, float]]


def prepare(folder: Path, stocks: int, days: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Writes and imports a market and a slowly changing factor, and returns the adjusted closes and that factor."""
    rows, random = generate(folder / "generated", stocks, days), np.random.default_rng(1)
    close = wide(rows, rows["close"] * rows["adj_factor"])
    factor = pd.DataFrame(random.normal(size=close.shape), close.index, close.columns).ewm(alpha=0.1).mean()
    factor = factor.where(close.notna())
    industries = [f"industry {number}" for number in random.integers(INDUSTRIES, size=close.shape[1])]
    for kind, table in {
        "prices": rows,
        "securities": pd.DataFrame({"ticker": close.columns, "industry": industries}),
        "factor": factor.stack().dropna().rename("value").reset_index(),
    }.items():
        pl.from_pandas(table).cast({pl.Datetime: pl.Date}).write_parquet(folder / f"{kind}.parquet", compression="lz4")
        tidings(folder / "workspace", "import", kind, folder / f"{kind}.parquet")
    return close, factor


def timed(work: Callable[[], float]) -> tuple[float, float]:
    started = time.perf_counter()
    ic = work()
    return time.perf_counter() - started, ic


def alphalens(values: pd.Series, prices: pd.DataFrame) -> float:
    data = get_clean_factor_and_forward_returns(values, prices, periods=[peer.HORIZON], filter_zscore=None, max_loss=1)
    performance.mean_return_by_quantile(data, by_date=True, demeaned=False)
    return float(performance.factor_information_coefficient(data).mean().iloc[0])


def in_memory(binary: Path, workspace: Path, name: str) -> tuple[float, float]:
    """Runs one Go benchmark, which may report a Rank IC."""
    command: list[str | Path] = [binary, "-test.run=^$", f"-test.bench={name}$", "-test.benchtime=3x"]
    output = subprocess.check_output(command, env={**os.environ, "TIDINGS_BENCH_WORKSPACE": str(workspace)}, text=True)
    figures = {unit: float(value) for value, unit in re.findall(r"([-\d.e]+) (ns/op|micro-ic)", output)}
    return figures["ns/op"] / 1e9, figures.get("micro-ic", np.nan) / 1e6


def evaluate(workspace: Path) -> tuple[float, float]:
    timing = measure(PROGRAM, "-w", workspace, "evaluate", "factor", "--json")
    return timing.wall, timing.output["rank_ic"]["mean"]


def check_agreement(name: str, own_ic: float, peer_ic: float) -> None:
    if not abs(own_ic - peer_ic) < 1e-6:
        raise SystemExit(f"{name} did not do the same work: its Rank IC is {peer_ic}, against {own_ic}")


def race(work: str, name: str, ours: Side, theirs: Side, rounds: int) -> Race:
    theirs()  # which compiles alphainspect's kernels
    results = [(ours(), theirs()) for _ in range(rounds)]
    check_agreement(name, results[0][0][1], results[0][1][1])
    return Race(work, name, [a[0] for a, _ in results], [b[0] for _, b in results], TARGET)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the tests of core/evaluate, compiled")
    parser.add_argument("--stocks", type=int, default=4000)
    parser.add_argument("--days", type=int, default=1250)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="leave out alphalens and qlib, which take a minute")
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # qlib warns of each suspended stock
    with tempfile.TemporaryDirectory() as name:
        folder, workspace, rounds = Path(name), Path(name, "workspace"), args.rounds
        close, factor = prepare(folder, args.stocks, args.days)
        long = pd.DataFrame({"factor": factor.stack(), "forward": peer.forward_returns(close).stack()}).dropna()
        table = pl.from_pandas(long.rename_axis(["date", "asset"]).reset_index()).sort("date").rechunk()
        tested = race(
            "Rank IC and five layers, in memory",
            "alphainspect",
            partial(in_memory, args.binary, workspace, "ICAndLayers"),
            partial(timed, partial(peer.ic_and_layers, table)),
            rounds,
        )
        from_files = partial(timed, partial(peer.evaluate, folder))
        whole = race("`evaluate`, from files", "polars, alphainspect", partial(evaluate, workspace), from_files, rounds)
        races = [tested, whole]
        if not args.quick:
            seconds, ic = timed(partial(alphalens, long["factor"], close.ffill().shift(-1)))
            check_agreement("alphalens", peer.ic_and_layers(table), ic)
            races.insert(1, Race(tested.work, "alphalens", tested.ours, [seconds], TARGET))
            qlib = [time_topk(close, factor)]
            traded = [in_memory(args.binary, workspace, "TopK")[0] for _ in range(rounds)]
            topk = ["-w", str(workspace), "backtest", "factor", "--strategy", "topk", "--json"]
            command = [measure(PROGRAM, *topk).wall for _ in range(rounds)]
            races.append(Race("Top30-Drop1, in memory", "qlib", traded, qlib, TARGET))
            races.append(Race("`backtest --strategy topk`, from files", "qlib, in memory", command, qlib, TARGET))
    report("factors", races)


if __name__ == "__main__":
    main()
