"""Time rptf, rprf and rpbf beside pipeline.py, which is so slow that it runs in the first round only."""

import argparse
import csv
import json
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scipy.stats import spearmanr

import market
from measuring import Timing, measure
from races import Race, report

TREE_PLUGINS = ["rptf", "rprf", "rpbf"]
CORRELATION_TOLERANCE = 0.06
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


def run_peer(tidings: Tidings, folds: list[dict[str, Any]]) -> Timing:
    """Give the peer the folds and expressions of the finished runs, and check that it predicts as well."""
    model = json.loads((tidings.folder / "workspace/artifacts" / folds[0]["fit"] / "model.json").read_bytes())
    job = {"folds": folds, "cilin": str(CILIN), "patterns": [e["Pattern"] for e in model["features"]]}
    (tidings.folder / "job.json").write_text(json.dumps(job))
    files = tidings.folder / "reports.csv", tidings.folder / "job.json"
    peer = measure(sys.executable, Path(__file__).with_name("pipeline.py"), *files)
    for plugin, theirs in peer.output["correlations"].items():
        ours = tidings.correlation(plugin)
        print(f"{plugin}: rank correlation with the test revisions {ours:.3f}, Python {theirs:.3f}")
        if abs(ours - theirs) > CORRELATION_TOLERANCE:
            sys.exit("the correlations differ by more than chance")
    return peer


def race(tidings: Tidings, reports: int, rounds: int) -> list[Race]:
    """Both sides grow all 200 trees. rprf has its own row, since Python's expressions would swamp the rest."""
    of_words, of_expressions = [], []
    for number in range(rounds):
        loading = tidings.start()
        runs = {plugin: tidings.run(plugin, "patience=0") for plugin in TREE_PLUGINS}
        of_words.append(loading + runs["rptf"].wall + runs["rpbf"].wall)
        of_expressions.append(loading + runs["rprf"].wall)
        if number == 0:
            peer = run_peer(tidings, runs["rprf"].output["schedule"])
    matching, work = peer.output["seconds"]["rprf"], f"on {reports:,} reports, from the file to scores"
    return [
        Race(f"`rptf` and `rpbf` {work}", "jieba, scikit-learn, xgboost", of_words, [peer.wall - matching], 2),
        Race(f"`rprf` {work}", "re, xgboost", of_expressions, [matching], 2),
    ]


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
    parser.add_argument("--reports", type=int, default=8000)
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
            report("rpst", race(tidings, arguments.reports, arguments.rounds))


if __name__ == "__main__":
    main()
