"""Time the word2vec baselines beside classic.py, in turns, from a file of labelled texts to the test accuracy."""

import argparse
import sys
import tempfile
from pathlib import Path

from measuring import measure
from races import Race, report

# Each side draws its own split, so accuracies differ by about a third of this.
ACCURACY_TOLERANCE = 0.045


def race(plugin: str, program: str, texts: Path, rounds: int) -> Race:
    """Every round starts from an empty workspace. The peer gets the texts that the import kept."""
    ours, theirs = [], []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            tidings, exported = [program, "-w", f"{folder}/workspace", "--json"], Path(folder, "texts.csv")
            loading = measure(*tidings, "import", "texts", texts, "--name", "finfe")
            fit = measure(*tidings, "classify", plugin, "--texts", "finfe")
            measure(*tidings, "export", "texts", "-o", exported)
            peer = measure(sys.executable, Path(__file__).with_name("classic.py"), plugin, exported)
        ours.append(loading.wall + fit.wall)
        theirs.append(peer.wall)
        accuracy, other = fit.output["test"]["accuracy"], peer.output["accuracy"]
        print(f"{plugin}: accuracy {accuracy:.3f}, Python {other:.3f}", flush=True)
        if abs(accuracy - other) > ACCURACY_TOLERANCE:
            sys.exit("the accuracies differ by more than chance")
    return Race(f"`{plugin}` on FinFE, from the file to scores", "jieba, gensim, scikit-learn", ours, theirs, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidings", help="the program, with its plugins beside it")
    parser.add_argument("texts", type=Path, help="FinFE's training file")
    parser.add_argument("--rounds", type=int, default=3)
    a = parser.parse_args()
    report("baselines", [race(plugin, a.tidings, a.texts, a.rounds) for plugin in ("w2v-forest", "w2v-svm")])


if __name__ == "__main__":
    main()
