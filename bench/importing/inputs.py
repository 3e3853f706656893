"""The files that are imported."""

import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import polars as pl

PROGRAM = Path(__file__).parents[2] / "bin/tidings"
DAYS = 2500


@dataclass(frozen=True)
class Input:
    """A file, and its columns of the date and the ticker."""

    name: str
    kind: str
    file: Path
    keys: str


def with_repeats(texts: pl.DataFrame) -> pl.DataFrame:
    """Give one text in a hundred twice."""
    return pl.concat([texts, texts.gather_every(100)]).sort("time", maintain_order=True)


def reports(headlines: pl.DataFrame, data: Path, count: int) -> pl.DataFrame:
    """Give headlines bodies of 1 to 3 KB, cut from real abstracts, each under a number of its own."""
    abstracts = pl.read_csv(data / "reports/reports_2025.csv")["Conclusion"].drop_nulls()
    long = [text.encode() for text in abstracts if len(text.encode()) >= 1000]
    draw = random.Random(1)
    texts = headlines.gather_every(max(len(headlines) // count, 1)).head(count)
    bodies = [f"{n} {draw.choice(long)[: draw.randint(1000, 3000)].decode(errors='ignore')}" for n in range(len(texts))]
    return texts.with_columns(body=pl.Series(bodies))


def generate(folder: Path, data: Path, scale: float) -> list[Input]:
    """Write the files. At scale 1 there are 5 million bars, 1 million headlines and 100,000 reports."""
    tidings: list[str | Path] = [PROGRAM, "-w", folder / "generated"]
    prices, headlines, bodies = folder / "prices.csv", folder / "headlines.csv", folder / "reports.csv"
    market = ["--stocks", str(round(2000 * scale)), "--days", str(DAYS), "--news", "0.14"]
    subprocess.run([*tidings, "demo", "--data-only", *market], check=True, capture_output=True)
    for kind, file in ("prices", prices), ("texts", headlines):
        subprocess.run([*tidings, "export", kind, "-o", file], check=True, capture_output=True)
    texts = pl.read_csv(headlines, infer_schema=False)
    with_repeats(texts).write_csv(headlines)
    with_repeats(reports(texts, data, round(100_000 * scale))).write_csv(bodies)
    return [
        Input("daily bars, CSV", "prices", prices, "date, ticker"),
        Input("real daily bars, Parquet", "prices", data / "ashare/prices.parquet", "trade_date, ts_code"),
        Input("headlines", "texts", headlines, "time, ticker"),
        Input("reports of 1 to 3 KB", "texts", bodies, "time, ticker"),
    ]


def last_day(source: Input, folder: Path) -> tuple[Path, Path]:
    """Split a CSV file into the rows before its last day, and that day's with the day before as overlap."""
    rows = pl.read_csv(source.file, infer_schema=False)
    day = pl.col(source.keys.partition(",")[0]).str.head(len("2021-03-04"))
    overlap, last = rows.select(day.unique().sort().tail(2)).to_series()
    earlier, latest = folder / "earlier.csv", folder / "latest.csv"
    rows.filter(day < last).write_csv(earlier)
    rows.filter(day >= overlap).write_csv(latest)
    return earlier, latest
