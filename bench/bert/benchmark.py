"""Time the plugin beside transformers, in turns, and print a Markdown table of texts per second."""

import argparse
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
import transformers

import corpora
from peer import Peer, Training
from reference import CHINESE, TINY, write_json

BATCH_SIZE = 32
VALIDATION_SIZE = 8


@dataclass(frozen=True)
class Labelled:
    """Texts and their classes."""

    texts: list[str]
    classes: list[int]


@dataclass(frozen=True)
class Workload:
    """What both sides are given. The validation texts also serve to warm up."""

    model: str
    device: str
    precision: str
    epochs: int
    training: Labelled
    validation: Labelled
    scoring: list[str]


def workload(model: str, corpus: list[str], training: int, scoring: int, epochs: int = 1) -> Workload:
    """Draw distinct texts, since the plugin scores a repeated text once. Classes do not affect speed."""
    distinct = list(dict.fromkeys(corpus))

    def draw(count: int) -> Labelled:
        texts = random.Random(count).sample(distinct, min(max(2, count), len(distinct)))
        return Labelled(texts, [i % 2 for i in range(len(texts))])

    cuda = torch.cuda.is_available()
    precision = "bfloat16" if cuda and torch.cuda.is_bf16_supported(including_emulation=False) else "float32"
    device = "cuda" if cuda else "cpu"
    return Workload(model, device, precision, epochs, draw(training), draw(VALIDATION_SIZE), draw(scoring).texts)


def time_transformers(work: Workload, compiled: bool) -> tuple[float, float]:
    """Return texts trained and scored per second, from and to a checkpoint in the host's memory."""
    peer = Peer(work.model, work.device, bfloat16=work.precision == "bfloat16")
    training = Training(epochs=work.epochs, batch_size=BATCH_SIZE, learning_rate=3e-5)
    warm_up, start = work.training if compiled else work.validation, time.perf_counter()
    if compiled:
        peer.model.compile(dynamic=True)
    peer.fit(warm_up.texts, warm_up.classes, replace(training, epochs=1))
    peer.logits(warm_up.texts)
    if compiled:
        print(f"torch.compile and its first epoch took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    peer.move("cpu")

    start = time.perf_counter()
    peer.move(work.device)
    peer.fit(work.training.texts, work.training.classes, training)
    peer.logits(work.validation.texts)
    best = {name: value.clone() for name, value in peer.model.state_dict().items()}  # as early stopping does
    peer.model.load_state_dict(best)
    peer.move("cpu")
    fitted = time.perf_counter()
    peer.move(work.device)
    peer.logits(work.scoring)
    trained = work.epochs * len(work.training.texts)
    return trained / (fitted - start), len(work.scoring) / (time.perf_counter() - fitted)


def time_plugin(work: Workload, test_binary: str) -> tuple[float, float]:
    """Return texts trained and scored per second."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "workload.json")
        write_json(path, asdict(work))
        result = subprocess.run(
            [test_binary, "-test.run=^$", "-test.bench=Throughput", "-test.benchtime=1x"],
            env=os.environ | {"TIDINGS_BERT_WORKLOAD": str(path)},
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
    if result.returncode:
        sys.exit(result.stdout)
    rates = {unit: float(rate) for rate, unit in re.findall(r"([\d.]+) (trained|scored)/s", result.stdout)}
    return rates["trained"], rates["scored"]


def summary(values: list[float]) -> str:
    """Format a median and its range."""
    median = statistics.median(values)
    digits = 0 if median >= 100 else 1 if median >= 10 else 2
    return f"{median:,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def compare(name: str, work: Workload, test_binary: str, rounds: int, compiled: bool) -> None:
    """Print a row for training and one for scoring."""
    results = [(time_plugin(work, test_binary), time_transformers(work, compiled)) for _ in range(rounds)]
    for stage, (verb, size) in enumerate(
        [("train", work.epochs * len(work.training.texts)), ("score", len(work.scoring))]
    ):
        ours = [plugin[stage] for plugin, _ in results]
        theirs = [peer[stage] for _, peer in results]
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        print(f"| {name} | {verb} {size:,} | {summary(ours)} | {summary(theirs)} | {summary(ratios)} |", flush=True)


def main() -> None:
    """Run both models."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_binary", help="built by go test -c ./plugins/bert")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of texts")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--compile", action="store_true", help="give the peer torch.compile, without its time")
    parser.add_argument("--only", default="", help="run the rows whose name holds this")
    arguments = parser.parse_args()

    cuda = torch.cuda.is_available()
    scale, epochs = arguments.scale * (5 if cuda else 1), 3 if cuda else 1
    tiny = workload(TINY, corpora.tweets(), int(4096 * scale), int(16384 * scale))
    if cuda:
        scale *= 5
    rows = {
        "BERT-tiny, tweets": tiny,
        "BERT-base, headlines": workload(CHINESE, corpora.headlines(), int(224 * scale), int(512 * scale), epochs),
    }
    if cuda:
        rows["BERT-base, abstracts"] = workload(CHINESE, corpora.passages(), int(224 * scale), int(512 * scale))
    machine = torch.cuda.get_device_name() if cuda else f"{os.cpu_count()} {platform.machine()} CPUs"
    print(f"{machine}, {tiny.precision}, transformers {transformers.__version__} on torch {torch.__version__};")
    print(f"texts per second, median and range of {arguments.rounds} rounds\n")
    print("| Model and texts | Work | Tidings | transformers | Ratio |\n|---|---|---|---|---|")
    for name, work in rows.items():
        if arguments.only in name:
            compare(name, work, arguments.test_binary, arguments.rounds, arguments.compile)


if __name__ == "__main__":
    main()
