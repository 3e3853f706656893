"""The job of `tidings evaluate`, from Parquet files, in polars and alphainspect."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
from alphainspect.ic import calc_ic
from alphainspect.portfolio import calc_cum_return_by_quantile
from alphainspect.utils import with_factor_quantile

HORIZON, LAYERS, CLIP_MADS = 20, 5, 5


def ic_and_layers(table: pl.DataFrame) -> float:
    """Tests a table of date, asset, factor and forward, and returns its mean Rank IC."""
    calc_cum_return_by_quantile(with_factor_quantile(table, "factor", LAYERS), "forward")
    return float(calc_ic(table, ["factor"], ["forward"])["factor__forward"].mean())


def forward_returns(close: pd.DataFrame) -> pd.DataFrame:
    """From the next close, if the stock trades then, to its last price a horizon later."""
    return close.ffill().shift(-1 - HORIZON) / close.shift(-1) - 1


def read(folder: Path) -> pl.DataFrame:
    """Joins the factor to its exposures and forward returns, without ST stocks. Dense arrays beat joins here."""
    securities = pl.read_parquet(folder / "securities.parquet")
    asset = pl.col("ticker").cast(pl.Enum(securities["ticker"])).to_physical().alias("asset")
    prices, factor = pl.collect_all(
        [
            pl.scan_parquet(folder / "prices.parquet").select(
                "date", asset, pl.col("close") * pl.col("adj_factor"), "total_cap", "is_st"
            ),
            pl.scan_parquet(folder / "factor.parquet").select("date", asset, factor="value"),
        ]
    )
    dates = prices["date"].set_sorted().unique(maintain_order=True)
    priced, valued = (
        dates.search_sorted(rows["date"]).to_numpy() * len(securities) + rows["asset"].to_numpy()
        for rows in (prices, factor)
    )

    def dense(column: str) -> np.ndarray:
        cells = np.full(len(dates) * len(securities), np.nan)
        cells[priced] = prices[column].to_numpy()
        return cells

    close = pd.DataFrame(dense("close").reshape(len(dates), -1), copy=False)
    return factor.with_columns(
        forward=pl.Series(forward_returns(close).to_numpy().ravel()[valued], nan_to_null=True),
        size=np.log(dense("total_cap")[valued]),
        industry=securities["industry"].rank("dense").gather(factor["asset"]),
    ).filter(dense("is_st")[valued] == 0)


def treat(table: pl.DataFrame) -> pl.DataFrame:
    """Clips each date's values, removes industry and size by least squares, and standardises them."""
    factor, size = pl.col("factor"), pl.col("size")
    return (
        table.lazy()
        .with_columns(pl.col("date").set_sorted())
        .with_columns(factor - factor.median().over("date"))
        .with_columns(reach=CLIP_MADS * factor.abs().median().over("date"))
        .with_columns(factor.clip(-pl.col("reach"), pl.col("reach")))
        .with_columns(column - column.mean().over("date", "industry") for column in (factor, size))
        .with_columns(factor - size * ((factor * size).sum() / (size * size).sum()).over("date"))
        .select("date", "asset", "forward", factor / factor.std().over("date"))
        .drop_nulls("forward")
        .collect()
    )


def evaluate(folder: Path) -> float:
    return ic_and_layers(treat(read(folder)))
