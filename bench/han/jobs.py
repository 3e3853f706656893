"""What the plugin and the PyTorch model are both given, and how to give it to the plugin."""

import json
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors.torch import load_file
from torch import Tensor

from peer import Settings


@dataclass(frozen=True)
class Example:
    """A stock's recent texts as (document, days ago), oldest first, with the class to predict."""

    items: list[tuple[int, int]]
    label: int
    day: str = ""


@dataclass(frozen=True)
class Job:
    documents: list[str]
    train: list[Example]
    validation: list[Example]
    test: list[Example]


@dataclass(frozen=True)
class Outcome:
    """One fit: P(up) of each test example or None, the best validation loss, and timings."""

    up: list[float | None]
    validation_loss: float
    epoch_seconds: float
    scoring_seconds: float


@dataclass(frozen=True)
class Vectors:
    words: list[str]
    table: Tensor


class Plugin:
    """Runs the built plugin through the driver, over the same wire as the host."""

    def __init__(self, driver: Path, job: Job) -> None:
        self.driver, self.scratch = driver, tempfile.TemporaryDirectory()
        self.job = Path(self.scratch.name) / "job.json"
        self.job.write_text(json.dumps(job, default=vars))
        self.peak_megabytes = 0.0
        self.artifact = Path(self.scratch.name) / "artifact"

    def fit(self, plugin: str, params: Mapping[str, object], seed: int) -> Outcome:
        """Fit and score."""
        self.artifact.mkdir(exist_ok=True)
        flags = {"plugin": plugin, "job": self.job, "params": json.dumps(params), "seed": seed, "out": self.artifact}
        command = [str(self.driver), *(f"-{name}={value}" for name, value in flags.items())]
        answer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        self.peak_megabytes = answer.pop("peak_megabytes")
        return Outcome(**answer)

    def run(self, settings: Settings, seed: int, **more: object) -> tuple[Outcome, Vectors]:
        """Fit and score with han. Return the outcome, and the word vectors in the artifact."""
        outcome = self.fit("han", asdict(settings) | {"class_weights": False} | more, seed)
        words = json.loads((self.artifact / "han.json").read_text())["words"]
        return outcome, Vectors(words, load_file(self.artifact / "model.safetensors")["embedding.weight"].clone())
