"""Reads the markets of the references into pandas frames of dates by tickers."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

PROGRAM = Path(__file__).parents[2] / "bin/tidings"


@dataclass
class Market:
    """Every frame is missing where a stock has no row."""

    adjusted: pd.DataFrame
    traded_value: pd.DataFrame
    total_cap: pd.DataFrame
    float_cap: pd.DataFrame
    is_st: pd.DataFrame
    industry: pd.Series
    listed: pd.Series
    members: pd.DataFrame  # ticker, entry and exit


def tidings(workspace: Path, *args: str | Path) -> str:
    return subprocess.run([PROGRAM, "-w", workspace, *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def generate(workspace: Path, stocks: int, days: int) -> pd.DataFrame:
    """Fills a workspace with a generated market without news, and returns its price rows."""
    tidings(workspace, "demo", "--data-only", "--stocks", str(stocks), "--days", str(days), "--news", "0.001")
    with tempfile.TemporaryDirectory() as folder:
        tidings(workspace, "export", "prices", "-o", Path(folder, "prices.parquet"))
        return pd.read_parquet(Path(folder, "prices.parquet")).assign(date=lambda rows: pd.to_datetime(rows["date"]))


def wide(rows: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    return rows.assign(value=values).pivot(index="date", columns="ticker", values="value")


def from_rows(rows: pd.DataFrame, securities: pd.DataFrame, members: pd.DataFrame) -> Market:
    adjusted = wide(rows, rows["close"] * rows["adj_factor"])
    securities = securities.set_index("ticker").reindex(adjusted.columns)
    fields = [rows["volume"] * rows["close"], rows["total_cap"], rows["float_cap"], rows["is_st"]]
    traded_value, total_cap, float_cap, is_st = (wide(rows, field) for field in fields)
    industry, listed = securities["industry"].fillna("unknown"), pd.to_datetime(securities["listed"])
    return Market(adjusted, traded_value, total_cap, float_cap, is_st, industry, listed, members)


def generated(fixtures: Path, stocks: int, days: int) -> Market:
    """A generated market's prices, with the securities and members of the fixtures."""
    with tempfile.TemporaryDirectory() as folder:
        rows = generate(Path(folder), stocks, days)
    members = pd.read_csv(fixtures / "members.csv", parse_dates=["entry", "exit"])
    return from_rows(rows, pd.read_csv(fixtures / "securities.csv"), members)


def a_shares(folder: Path) -> Market:
    """The real prices, with the CSI 300 as members."""
    names = {"ts_code": "ticker", "vol": "volume", "total_mv": "total_cap", "circ_mv": "float_cap"}
    rows = pd.read_parquet(folder / "prices.parquet").rename(columns=names)
    rows = rows.astype({name: float for name in ("close", "volume", "total_cap", "float_cap")})
    rows = rows.assign(date=pd.to_datetime(rows["trade_date"].astype(str)), adj_factor=1.0, is_st=0.0)
    securities = pd.read_csv(folder / "stock_basic.csv", dtype=str).rename(columns={**names, "list_date": "listed"})
    members = pd.read_csv(folder / "csi300_members.csv", parse_dates=["opt-in", "opt-out"])
    members = members.rename(columns={"opt-in": "entry", "opt-out": "exit"})
    return from_rows(
        rows, securities, members.assign(ticker=members["symbol"].str[2:] + "." + members["symbol"].str[:2])
    )
