"""Record Captum's explanations by real checkpoints for the Go tests, or time them beside the plugin's.

Usage: explanations.py FOLDER [--race TEST_BINARY]
"""

import argparse
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch

import corpora
from attribution import Explainer
from peer import Peer, Training
from races import spread
from reference import CHINESE, TINY, write_json

LABELS = ["negative", "neutral", "positive"]
VALUES = [-1.0, 0.0, 1.0]
INTEGRATED = "integrated-gradients"
TOLERANCE = 0.01
STEPS = [6, 12, 25, 50, 100, 200, 400]  # Captum is told the fewest that suffice for each text, free of charge


def save_classifier(name: str, folder: Path, examples: list[tuple[str, str]]) -> None:
    """Give a checkpoint a classifier of LABELS, and fine-tune it if there are examples."""
    torch.manual_seed(0)
    random.seed(0)
    peer = Peer(name)
    peer.model.config.id2label = dict(enumerate(LABELS))
    peer.model.config.label2id = {label: i for i, label in enumerate(LABELS)}
    peer.model.classifier = torch.nn.Linear(peer.model.config.hidden_size, len(LABELS))
    if examples:
        peer.fit([text for text, _ in examples], [LABELS.index(label) for _, label in examples], Training(3, 32, 3e-4))
    peer.model.save_pretrained(folder)
    peer.tokenizer.save_pretrained(folder)


def checkpoints(folder: Path) -> dict[Path, list[str]]:
    """Return two classifiers, made on first use, with texts that they were not trained on."""
    phrases = random.Random(0).sample(corpora.phrases(), len(corpora.phrases()))
    tiny, base = folder / "tiny-phrasebank", folder / "base-chinese"
    for name, path, examples in (TINY, tiny, phrases[40:]), (CHINESE, base, []):
        if not path.exists():
            save_classifier(name, path, examples)
    return {tiny: [text for text, _ in phrases[:40]], base: random.Random(0).sample(corpora.headlines(), 3)}


def record(model: Path, texts: list[str]) -> None:
    """Write the explanations beside the model. The small one also reads a text of several windows."""
    explainer = Explainer(Peer(str(model)), VALUES)
    if model.name.startswith("tiny"):
        texts = [*texts, " ".join(texts[:10])]
    explained = [explainer.record(text) for text in texts]
    write_json(model.with_suffix(".explained.json"), {"model": str(model), "texts": texts, "explained": explained})


def time_plugin(binary: str, model: Path, texts: list[str], method: str, steps: int) -> float:
    """Return the mean milliseconds to explain one text, with the model loaded."""
    path = model.with_suffix(".workload.json")
    write_json(path, {"model": str(model), "texts": texts, "method": method, "steps": steps})
    command = [binary, "-test.run=^$", "-test.bench=Explaining", "-test.benchtime=1x"]
    printed = subprocess.check_output(command, env=os.environ | {"TIDINGS_BERT_WORKLOAD": str(path)}, text=True)
    return float(re.findall(r"([\d.]+) ns/op", printed)[0]) / 1e6 / len(texts)


def race(binary: str, model: Path, texts: list[str], rounds: int) -> None:
    """Print a row for each pairing."""
    explainer = Explainer(Peer(str(model), "cuda" if torch.cuda.is_available() else "cpu"), VALUES)
    usual_misses = [explainer.miss(text, 50) for text in texts]  # and a warm-up
    enough = {text: next((n for n in STEPS if explainer.miss(text, n) <= TOLERANCE), STEPS[-1]) for text in texts}
    theirs: dict[str, Callable[[str], object]] = {
        "enough": lambda text: explainer.integrated_gradients(text, enough[text]),
        "usual": explainer.integrated_gradients,
        "input": explainer.gradient_x_input,
    }
    ours = {"enough": (INTEGRATED, 0), "usual": (INTEGRATED, 50), "input": ("gradient-x-input", 0)}
    their_times: dict[str, list[float]] = {name: [] for name in theirs}
    our_times: dict[str, list[float]] = {name: [] for name in ours}
    for _ in range(rounds):
        for name, (method, steps) in ours.items():
            their_times[name].append(mean_milliseconds(theirs[name], texts))
            our_times[name].append(time_plugin(binary, model, texts, method, steps))
    for title, our, their in [
        ("Integrated gradients, both adding up within 1%", "enough", "enough"),
        (f"Each side's default; Captum's sum misses by up to {100 * max(usual_misses):.2g}%", "enough", "usual"),
        ("50 points each", "usual", "usual"),
        ("Gradient x input", "input", "input"),
    ]:
        ratios = [b / a for a, b in zip(our_times[our], their_times[their], strict=True)]
        cells = [model.name, title, spread(our_times[our]), spread(their_times[their]), spread(ratios)]
        print("|", " | ".join(cells), "|", flush=True)


def mean_milliseconds(explain: Callable[[str], object], texts: list[str]) -> float:
    """Return the mean time to explain one text."""
    start = time.perf_counter()
    for text in texts:
        explain(text)
    return 1000 * (time.perf_counter() - start) / len(texts)


def main() -> None:
    """Record or race both checkpoints."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--race", metavar="TEST_BINARY", help="built by go test -c ./plugins/bert")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    models = checkpoints(arguments.folder.resolve())
    if not arguments.race:
        for model, texts in models.items():
            record(model, texts)
        return
    print(f"Milliseconds a text, median and range of {arguments.rounds} rounds, in float32\n")
    print("| Model | Method | Tidings | Captum | Ratio |\n|---|---|---|---|---|")
    for model, texts in models.items():
        race(arguments.race, model, texts, arguments.rounds)
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} CPUs", file=sys.stderr)


if __name__ == "__main__":
    main()
