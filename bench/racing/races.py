"""The result of timing Tidings beside a peer, as every benchmark reports it."""

import json
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path

RESULTS = Path(__file__).parents[2] / ".cache" / "bench"
HEADER = "| Work | On | Tidings, s | Peer | Peer, s | Ratio | Target |\n|---|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Race:
    """Seconds of wall time in each round, for the same work. A slow peer may run in the first round only."""

    work: str
    peer: str
    ours: list[float]
    theirs: list[float]
    target: float | None = None
    device: str = "CPU"

    def ratios(self) -> list[float]:
        """Return how many times as fast Tidings was in each round."""
        theirs = self.theirs * len(self.ours) if len(self.theirs) == 1 else self.theirs
        return [b / a for a, b in zip(self.ours, theirs, strict=True)]

    def row(self) -> str:
        """Format the race as a row under HEADER."""
        target = "" if self.target is None else f"{self.target:g}"
        if self.target is not None and statistics.median(self.ratios()) < self.target:
            target += ", **missed**"
        ours, theirs = (figure(statistics.median(side)) for side in (self.ours, self.theirs))
        return f"| {self.work} | {self.device} | {ours} | {self.peer} | {theirs} | {spread(self.ratios())} | {target} |"


def figure(value: float) -> str:
    """Format a value to three significant digits."""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def spread(values: list[float]) -> str:
    """Format a median and its range."""
    median = figure(statistics.median(values))
    return f"{median} ({figure(min(values))}–{figure(max(values))})" if len(values) > 1 else median


def report(benchmark: str, races: list[Race]) -> None:
    """Print a benchmark's races, and leave them for table.py."""
    print(HEADER, *(race.row() for race in races), sep="\n", flush=True)
    RESULTS.mkdir(parents=True, exist_ok=True)
    (RESULTS / f"{benchmark}.json").write_text(json.dumps([asdict(race) for race in races], indent=1))


def reported(benchmark: str) -> list[Race]:
    """Read what a benchmark last reported."""
    return [Race(**race) for race in json.loads((RESULTS / f"{benchmark}.json").read_text())]
