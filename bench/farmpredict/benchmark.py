"""Time `tidings classify farmpredict` beside peer.py, in turns, from a CSV file to test scores."""

import argparse
import csv
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import corpora
from measuring import measure
from races import Race, report

AUC_TOLERANCE = 0.005


def race(name: str, texts: Iterable[corpora.Text], tidings: str, rounds: int, with_peer: bool) -> Race:
    """Every round starts from an empty workspace, so nothing is cached."""
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        path, workspace = Path(folder, "news.csv"), Path(folder, "workspace")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(corpora.Text._fields)
            writer.writerows(texts)
        for _ in range(rounds):
            loading = measure(tidings, "import", "texts", path, "-w", workspace, "--json")
            plugin = measure(tidings, "classify", "farmpredict", "--texts", "news", "-w", workspace, "--json")
            shutil.rmtree(workspace)
            ours.append(loading.wall + plugin.wall)
            auc = plugin.output["test"]["auc"]
            print(f"{name}: import {loading}, classify {plugin}, {plugin.gigabytes:.2f} GB, AUC {auc:.4f}", flush=True)
            if with_peer:
                split = [str(plugin.output[part]["samples"]) for part in ("train", "validation")]
                peer = measure(sys.executable, Path(__file__).with_name("peer.py"), path, *split)
                theirs.append(peer.wall)
                if abs(peer.output["auc"] - auc) > AUC_TOLERANCE:
                    sys.exit(f"the peer's AUC is {peer.output['auc']:.4f}")
    return Race(f"`farmpredict` on {name}, from the file to scores", "jieba, scikit-learn", ours, theirs, 2)


def main() -> None:
    """Run the real headlines, then generated articles."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidings", help="the program, with tidings-plugin-farmpredict beside it")
    parser.add_argument("--articles", type=int, default=30000, help="five sixths are fitted on")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()

    options = arguments.tidings, arguments.rounds, not arguments.no_peer
    headlines = corpora.headlines()
    races = [
        race(f"{len(headlines):,} headlines", headlines, *options),
        race(f"{arguments.articles:,} articles", corpora.articles(arguments.articles), *options),
    ]
    if not arguments.no_peer:
        report("farmpredict", races)


if __name__ == "__main__":
    main()
