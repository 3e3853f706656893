"""Time rptf, rprf and rpbf beside pipeline.py, in turns, and print Markdown tables."""

import argparse
import csv
import json
import os
import shutil
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from scipy.stats import spearmanr

import market
from measuring import Timing, measure

TREE_PLUGINS = ["rptf", "rprf", "rpbf"]
CILIN = market.DATA / "lexicons/cilin.txt"


@dataclass(frozen=True)
class Tidings:
    """The program, on the files in a folder."""

    program: str
    folder: Path

    def do(self, *arguments: str | Path) -> Timing:
        """Run a command."""
        return measure(self.program, *arguments, "-w", self.folder / "workspace", "--json")

    def start(self) -> float:
        """Import into an empty workspace, and return the seconds that the reports took."""
        shutil.rmtree(self.folder / "workspace", ignore_errors=True)
        self.do("import", "prices", self.folder / "prices.csv")
        return float(self.do("import", "texts", self.folder / "reports.csv").wall)

    def run(self, plugin: str, *params: str) -> Timing:
        """Make a factor with the paper's windows, which give two folds."""
        params += (f"cilin={CILIN}",) if plugin == "rpbf" else ()
        windows = ["--train-months", "36", "--test-months", "12", "--device", "cpu"]
        return self.do("run", plugin, "--texts", "reports", *windows, *(f"--param={param}" for param in params))

    def correlation(self, plugin: str) -> float:
        """Return the rank correlation of a run's scores with the revisions."""
        self.do("export", "scores", plugin, "-o", self.folder / "scores.csv")

        def column(name: str, heading: str) -> dict[tuple[str, ...], float]:
            with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
                return {(r["time"], r["ticker"], r["title"]): float(r[heading]) for r in csv.DictReader(file)}

        scores, revisions = column("scores.csv", "score"), column("reports.csv", "revision")
        return float(spearmanr([(s, revisions[key]) for key, s in scores.items() if key in revisions]).statistic)


def race(tidings: Tidings, rounds: int) -> None:
    """Features are timed as whole runs with one tree, and whole runs with all 200 on both sides."""
    times: dict[str, list[tuple[float, float]]] = {}
    for _ in range(rounds):
        tidings.start()
        features = {plugin: tidings.run(plugin, "trees=1").wall for plugin in TREE_PLUGINS}
        loading = tidings.start()
        runs = {plugin: tidings.run(plugin, "patience=0") for plugin in TREE_PLUGINS}
        folds = runs["rprf"].output["schedule"]
        model = json.loads((tidings.folder / "workspace/artifacts" / folds[0]["fit"] / "model.json").read_bytes())
        job = {"folds": folds, "cilin": str(CILIN), "patterns": [e["Pattern"] for e in model["features"]]}
        (tidings.folder / "job.json").write_text(json.dumps(job))
        files = tidings.folder / "reports.csv", tidings.folder / "job.json"
        peer = measure(sys.executable, Path(__file__).with_name("pipeline.py"), *files)
        theirs = peer.output["seconds"]
        rows = {f"Features of {plugin}": (features[plugin], theirs[plugin]) for plugin in TREE_PLUGINS}
        rows["All features"] = sum(features.values()), sum(theirs[plugin] for plugin in TREE_PLUGINS)
        rows["Whole run, with the import"] = loading + sum(run.wall for run in runs.values()), peer.wall
        for work, pair in rows.items():
            times.setdefault(work, []).append(pair)
    print("| Work | Tidings, s | Python, s | Ratio (range) |\n|---|---|---|---|")
    for work, pairs in times.items():
        ratios = sorted(b / a for a, b in pairs)
        ours, python = (statistics.median(side) for side in zip(*pairs, strict=True))
        spread = f"{statistics.median(ratios):.1f} ({ratios[0]:.1f} to {ratios[-1]:.1f})"
        print(f"| {work} | {ours:.1f} | {python:.1f} | {spread} |")
    for plugin, other in peer.output["correlations"].items():
        print(
            f"{plugin}: rank correlation with the test revisions {tidings.correlation(plugin):.3f}, Python {other:.3f}"
        )


def scale(tidings: Tidings) -> None:
    """Run every plugin with its defaults, and give the peak memory of the host and the plugin together."""
    print(f"| Work | Seconds | GB |\n|---|---|---|\n| import | {tidings.start():.0f} | |")
    for plugin in [*TREE_PLUGINS, "rpnn", "wfr"]:
        run = tidings.run(plugin)
        print(f"| {plugin} | {run.wall:.0f} | {run.gigabytes:.1f} |", flush=True)


def main() -> None:
    """Generate the files and time them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidings", help="the program, with its plugins beside it")
    parser.add_argument("--reports", type=int, default=10000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        tidings = Tidings(arguments.tidings, Path(name))
        market.write_prices(tidings.folder / "prices.csv")
        market.write_reports(tidings.folder / "reports.csv", arguments.reports)
        size = (tidings.folder / "reports.csv").stat().st_size / 1e6
        print(f"{os.cpu_count()} CPUs; {arguments.reports:,} reports, {size:.0f} MB\n", flush=True)
        if arguments.no_peer:
            scale(tidings)
        else:
            race(tidings, arguments.rounds)


if __name__ == "__main__":
    main()
