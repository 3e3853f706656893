"""Our side of the study: what a user types, in the folder of the raw files."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from measuring import Timing, measure
from timeline import Array, Market

STUDY = Path(__file__).with_name("study.toml").resolve()
FACTORS = ["bert", "han", "farmpredict", "sestm", "lexicon"]


@dataclass(frozen=True)
class Study:
    """The four commands of one pass."""

    prices: Timing
    texts: Timing
    run: Timing
    report: Timing

    @property
    def wall(self) -> float:
        return float(sum(command.wall for command in vars(self).values()))

    def runs(self) -> dict[str, Any]:
        """Return each run's record."""
        return {record["name"]: record for record in self.run.output["runs"]}

    def seconds(self) -> dict[str, float]:
        """Return each step's. Starting up is what the study took beside its runs."""
        runs = {name: record["seconds"] for name, record in self.runs().items()}
        others = {"prices": self.prices.wall, "texts": self.texts.wall, "report": self.report.wall}
        whole = {"all": self.wall, "user CPU": sum(command.user for command in vars(self).values())}
        return runs | others | {"starting up": max(self.run.wall - sum(runs.values()), 0)} | whole

    def rank_ics(self) -> dict[str, float]:
        return {factor["name"]: factor["rank_ic"]["mean"] for factor in self.report.output["factors"]}


@dataclass(frozen=True)
class Workspace:
    program: Path
    name: str

    def do(self, *arguments: str | Path) -> Timing:
        return measure(self.program, *arguments, "-w", self.name, "--json")

    def study(self, *suffixes: str, seed: int = 0) -> Study:
        """Import the files of prices and of texts with these suffixes, run the study and report."""
        return Study(
            self.do("import", "prices", *(f"prices{suffix}.csv" for suffix in suffixes)),
            self.do("import", "texts", *(f"texts{suffix}.csv" for suffix in suffixes), "--name", "news"),
            self.do("run", STUDY, f"--seed={seed}"),
            self.do("report", *FACTORS, "-o", f"{self.name}.pdf"),
        )

    def update(self) -> Study:
        """Repeat the study with one more day, which must refit nothing and reach that day."""
        study, day = self.study("-next"), pd.read_csv("prices-next.csv")["date"].max()
        for name, record in study.runs().items():
            if record["reused"] != record["folds"] or record["last"] != day:
                sys.exit(f"{name} reused {record['reused']} of {record['folds']} folds, and ends on {record['last']}")
        return study

    def factor(self, name: str) -> pd.DataFrame:
        """Return a factor's dates by tickers."""
        self.do("export", "factor", name, "-o", "factor.csv")
        return pd.read_csv("factor.csv", parse_dates=["date"]).pivot(index="date", columns="ticker", values="value")

    def factors(self, market: Market) -> dict[str, Array]:
        """Return every factor on a market's axes."""
        return {name: self.factor(name).reindex(market.dates, columns=market.tickers).to_numpy() for name in FACTORS}
