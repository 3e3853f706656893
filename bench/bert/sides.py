"""Run a workload on each side: score and then fit, from raw text and weights in the host's memory."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch

from peer import Peer, Training
from reference import write_json
from workloads import BATCH_SIZE, Workload

TASKS = ("fitting", "scoring")


@dataclass(frozen=True)
class Outcome:
    """The Unix times at which each task began and ended, and the logits."""

    fitting: list[float]
    scoring: list[float]
    logits: list[list[float]]

    def seconds(self, task: str) -> float:
        """Return how long one of TASKS took."""
        start, end = getattr(self, task)
        return float(end - start)


def run_plugin(work: Workload, test_binary: str) -> Outcome:
    """Run BenchmarkThroughput."""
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
        return Outcome(**json.loads(Path(f"{path}.outcome").read_text()))


class Transformers:
    """The peer, warmed up. Every run starts from the same weights and meets the same batches."""

    def __init__(self, work: Workload) -> None:
        self.peer = Peer(work.model, bfloat16=work.precision == "bfloat16")
        self.start = self._weights()
        self.peer.device = work.device
        self.run(replace(work, training=work.validation, scoring=work.validation.texts))

    def run(self, work: Workload) -> Outcome:
        """Score, and then fit."""
        peer = self.peer
        peer.model.load_state_dict(self.start)
        random.seed(0)
        start = time.time()
        peer.move(work.device)
        logits = peer.logits(work.scoring)
        scored = time.time()
        peer.move("cpu")

        fitting = time.time()
        peer.move(work.device)
        peer.fit(work.training.texts, work.training.classes, Training(work.epochs, BATCH_SIZE, learning_rate=3e-5))
        peer.logits(work.validation.texts)
        peer.model.load_state_dict(self._weights())  # as early stopping does
        peer.move("cpu")
        return Outcome([fitting, time.time()], [start, scored], logits.tolist())

    def _weights(self) -> dict[str, torch.Tensor]:
        return {name: value.clone() for name, value in self.peer.model.state_dict().items()}
