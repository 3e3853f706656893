"""The sizes of input, and their raw files."""

import csv
import json
import mmap
import random
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

# The generator's calendar has about this many days for each trading day.
CALENDAR_DAYS = 1.47
# What the generator said of its world. It is written last.
OVERVIEW = "overview.json"
# Analysts' reports are long, so they cover only enough trading days for one fold.
REPORT_DAYS = 300


@dataclass(frozen=True)
class Size:
    name: str
    stocks: int
    days: int
    texts: int


SIZES = [Size("small", 120, 744, 15_000), Size("usual", 500, 3750, 200_000), Size("large", 5000, 3750, 2_000_000)]


def raw_files(program: Path, root: Path, size: Size, seed: int) -> Path:
    """Return the folder of a size's files, and generate them unless they are there."""
    folder = root / f"{size.stocks}x{size.days}-{size.texts}-seed{seed}"
    if (folder / OVERVIEW).exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    world = folder / "world"

    def tidings(*args: object) -> str:
        return subprocess.check_output([program, "-w", world, "--json", *map(str, args)], text=True)

    news = size.texts / (size.stocks * size.days * CALENDAR_DAYS)
    demo = ["demo", "--data-only", "--stocks", size.stocks, "--news", news, "--seed", seed]
    tidings(*demo, "--days", REPORT_DAYS, "--reports")
    tidings("export", "texts", "synthetic-reports", "-o", folder / "reports.csv")
    shutil.rmtree(world)
    overview = tidings(*demo, "--days", size.days + 1)
    extent = json.loads(overview)["prices"]
    for kind, *name in (["prices"], ["index"], ["texts", "synthetic-news"]):
        tidings("export", kind, *name, "-o", folder / f"{kind}.csv")
    shutil.rmtree(world)
    for kind in ("prices", "texts"):
        hold_back(folder / f"{kind}.csv", extent["to"], folder / f"new-{kind}.csv")
    describe_stocks(folder, extent["from"], random.Random(seed))
    write_series(folder, random.Random(seed))
    (folder / OVERVIEW).write_text(overview)
    return folder


def hold_back(path: Path, date: str, to: Path) -> None:
    """Move the rows from a date on to another file."""
    with path.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0) as content:
            cut = content.find(f"\n{date}".encode()) + 1
            to.write_bytes(content.readline() + content[cut:])
        file.truncate(cut)


def describe_stocks(folder: Path, first_day: str, draw: random.Random) -> None:
    """Give the stocks one of 30 industries, and put 60% of them in a universe."""
    with (folder / "new-prices.csv").open() as file:
        tickers = [row["ticker"] for row in csv.DictReader(file)]
    securities = [f"{ticker},industry {draw.randrange(30)}" for ticker in tickers]
    members = [f"{ticker},{first_day}" for ticker in tickers if draw.random() < 0.6]
    (folder / "securities.csv").write_text("\n".join(["ticker,industry", *securities]))
    (folder / "members.csv").write_text("\n".join(["ticker,entry", *members]))


def write_series(folder: Path, draw: random.Random) -> None:
    """Write two series of noise on the trading days."""
    with (folder / "index.csv").open() as file:
        rows = [f"{row['date']},{draw.gauss()},{draw.gauss()}" for row in csv.DictReader(file)]
    (folder / "series.csv").write_text("\n".join(["date,a,b", *rows]))
