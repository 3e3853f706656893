"""Times Tidings beside alphainspect, alphalens and qlib on one generated market.

Usage: benchmark.py TEST_BINARY [--stocks N] [--days N] [--rounds N] [--quick]
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import alphalens.performance as performance
import numpy as np
import pandas as pd
import polars as pl
from alphainspect.ic import calc_ic
from alphainspect.portfolio import calc_cum_return_by_quantile
from alphainspect.utils import with_factor_quantile
from alphalens.utils import get_clean_factor_and_forward_returns

from markets import PROGRAM, generate, tidings, wide
from topk import time_topk

HORIZON, LAYERS = 20, 5


def prepare(workspace: Path, stocks: int, days: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fills a workspace with a market and a slowly changing factor, and returns the adjusted closes and that factor."""
    rows = generate(workspace, stocks, days)
    close = wide(rows, rows["close"] * rows["adj_factor"])
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=close.shape), close.index, close.columns)
    factor = noise.ewm(alpha=0.1).mean().where(close.notna())
    factor.stack().dropna().rename("value").reset_index().to_parquet(workspace / "factor.parquet")
    tidings(workspace, "import", "factor", workspace / "factor.parquet")
    return close, factor


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def alphainspect(close: pd.DataFrame, factor: pd.DataFrame) -> tuple[Callable[[], float], float]:
    """Returns a timer and the mean Rank IC. The peer gets its forward returns ready-made and its rows in date order."""
    forward = close.ffill().shift(-1 - HORIZON) / close.shift(-1) - 1
    long = pd.DataFrame({"factor": factor.stack(), "forward": forward.stack()}).dropna()
    table = pl.from_pandas(long.rename_axis(["date", "asset"]).reset_index()).sort("date").rechunk()

    def work() -> None:
        calc_ic(table, ["factor"], ["forward"])
        calc_cum_return_by_quantile(with_factor_quantile(table, "factor", LAYERS), "forward")

    return lambda: timed(work), float(calc_ic(table, ["factor"], ["forward"])["factor__forward"].mean())


def alphalens(close: pd.DataFrame, factor: pd.DataFrame) -> float:
    values, prices = factor.stack().dropna(), close.ffill().shift(-1)

    def work() -> None:
        data = get_clean_factor_and_forward_returns(values, prices, periods=[HORIZON], filter_zscore=None, max_loss=1)
        performance.factor_information_coefficient(data)
        performance.mean_return_by_quantile(data, by_date=True, demeaned=False)

    return timed(work)


def in_memory(binary: Path, workspace: Path, name: str) -> tuple[float, str]:
    """Returns the seconds of one Go benchmark, and its line."""
    command: list[str | Path] = [binary, "-test.run=^$", f"-test.bench={name}$", "-test.benchtime=3x"]
    output = subprocess.check_output(command, env={**os.environ, "TIDINGS_BENCH_WORKSPACE": str(workspace)}, text=True)
    return float(re.findall(r"([\d.]+) ns/op", output)[0]) / 1e9, output


def process(workspace: Path, *args: str) -> tuple[float, float]:
    """Returns the seconds and the peak megabytes of a whole command."""
    started = time.perf_counter()
    command: list[str | Path] = ["/usr/bin/time", "-f", "%M", PROGRAM, "-w", workspace, *args, "--json"]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    json.loads(done.stdout)
    return seconds, int(done.stderr.split()[-1]) / 1000


def report(name: str, seconds: list[float], peer: float | None = None, note: str = "") -> float:
    median = statistics.median(seconds)
    ratio = f"{peer / median:8.1f}x" if peer else " " * 9
    print(f"{name:58}{median:8.3f} s ({min(seconds):.3f} to {max(seconds):.3f}){ratio}  {note}", flush=True)
    return median


def report_process(workspace: Path, rounds: int, command: str, peer: float | None = None) -> float:
    runs = [process(workspace, *command.split()) for _ in range(rounds)]
    return report(f"tidings {command}", [seconds for seconds, _ in runs], peer, f"{max(mb for _, mb in runs):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--stocks", type=int, default=4000)
    parser.add_argument("--days", type=int, default=1250)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out alphalens and qlib, which take minutes")
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # qlib warns of each suspended stock
    with tempfile.TemporaryDirectory() as folder:
        workspace, small = Path(folder, "large"), Path(folder, "small")
        close, factor = prepare(workspace, args.stocks, args.days)
        print(f"{args.stocks} stocks by {args.days} days on {os.cpu_count()} cores; medians of {args.rounds} rounds")

        time_peer, peer_ic = alphainspect(close, factor)
        rounds = [
            (time_peer(), in_memory(args.binary, workspace, "ICAndLayers"), process(workspace, "evaluate", "factor"))
            for _ in range(args.rounds)
        ]
        own_ic = float(re.findall(r"([-\d.e]+) micro-ic", rounds[0][1][1])[0]) / 1e6
        if abs(own_ic - peer_ic) > 1e-6:
            raise SystemExit(f"the two did not do the same work: Rank IC {own_ic} against {peer_ic}")
        peer = report("alphainspect, IC and layers in memory", [r[0] for r in rounds])
        report("Tidings, IC and layers in memory", [r[1][0] for r in rounds], peer)
        whole = report(
            "tidings evaluate factor", [r[2][0] for r in rounds], peer, f"{max(r[2][1] for r in rounds):.0f} MB"
        )
        report_process(workspace, args.rounds, "evaluate factor --full")
        report_process(workspace, args.rounds, "compare factor reversal")
        report_process(workspace, args.rounds, "events factor")
        report_process(workspace, args.rounds, "backtest factor")

        qlib = None
        if not args.quick:
            report("alphalens, IC and layers in memory, once", [alphalens(close, factor)])
            qlib = report("qlib, Top30-Drop1 in memory, once", [time_topk(close, factor)])
        report(
            "Tidings, Top30-Drop1 in memory",
            [in_memory(args.binary, workspace, "TopK")[0] for _ in range(args.rounds)],
            qlib,
        )
        report_process(workspace, args.rounds, "backtest factor --strategy topk", qlib)

        prepare(small, args.stocks // 10, args.days)
        print("a tenth of the stocks")
        tenth = report_process(small, args.rounds, "evaluate factor")
        print(f"ten times the cells take {whole / tenth:.1f} times as long")


if __name__ == "__main__":
    main()
