"""Time `tidings classify farmpredict` beside peer.py, in turns, and print a Markdown table."""

import argparse
import csv
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import corpora
from measuring import Timing, measure


def median(timings: list[Timing]) -> Timing:
    """Return the round of median wall time."""
    return sorted(timings, key=lambda timing: timing.wall)[len(timings) // 2]


def compare(name: str, texts: Iterable[corpora.Text], tidings: str, rounds: int, with_peer: bool) -> None:
    """Print one row. Every round starts from an empty workspace, so nothing is cached."""
    imports, ours, theirs = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        path, workspace = Path(folder, "news.csv"), Path(folder, "workspace")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(corpora.Text._fields)
            writer.writerows(texts)
        for _ in range(rounds):
            imports.append(measure(tidings, "import", "texts", path, "-w", workspace, "--json"))
            ours.append(measure(tidings, "classify", "farmpredict", "--texts", "news", "-w", workspace, "--json"))
            shutil.rmtree(workspace)
            if with_peer:
                split = [str(ours[-1].output[part]["samples"]) for part in ("train", "validation")]
                theirs.append(measure(sys.executable, Path(__file__).with_name("peer.py"), path, *split))
    loading, plugin = median(imports), median(ours)
    cells = [name, str(loading), str(plugin), f"{plugin.gigabytes:.2f}", f"{plugin.output['test']['auc']:.4f}"]
    if with_peer:
        peer = median(theirs)
        ratios = f"{peer.wall / plugin.wall:.1f}, {peer.wall / (loading.wall + plugin.wall):.1f}"
        cells += [str(peer), f"{peer.output['auc']:.4f}", ratios]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    """Run the real headlines, then each size of generated articles."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidings", help="the program, with tidings-plugin-farmpredict beside it")
    parser.add_argument("--articles", type=int, nargs="*", default=[6000, 30000], help="five sixths are fitted on")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()

    headings = ["Texts", "import", "classify", "GB", "AUC"]
    if not arguments.no_peer:
        headings += ["Python", "Its AUC", "Ratio without, with import"]
    print(f"{os.cpu_count()} CPUs; seconds of wall (and user CPU) time in the median of {arguments.rounds} rounds\n")
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    options = arguments.tidings, arguments.rounds, not arguments.no_peer
    headlines = corpora.headlines()
    compare(f"{len(headlines):,} headlines", headlines, *options)
    for count in arguments.articles:
        compare(f"{count:,} articles", corpora.articles(count), *options)


if __name__ == "__main__":
    main()
