"""Writes this folder's files as pandas, pyarrow and openpyxl save them."""

import datetime as dt
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.datetime import CALENDAR_MAC_1904

# Each time column means 15:00 in Shanghai on 4 March, then the bare date 5 March.
local = pd.Series([dt.datetime(2021, 3, 4, 15), dt.datetime(2021, 3, 5)])
zoned = local.dt.tz_localize("Asia/Shanghai")
pq.write_table(
    pa.table(
        {
            "naive_ns": pa.array(local, pa.timestamp("ns")),
            "naive_ms": pa.array(local, pa.timestamp("ms")),
            "zoned_us": pa.array(zoned, pa.timestamp("us", "UTC")),
            "date": local.dt.date,
            "clock": [dt.time(15), None],
            "tickers": [["600519.SH", "000001.SZ"], []],
            "title": ["a", "b"],
            "label": [1.0, float("nan")],
            "forecast": pa.array([Decimal("-12.34"), None], pa.decimal128(9, 2)),
        }
    ),
    "texts.parquet",
    store_schema=False,
)
pq.write_table(
    pa.table({"time": zoned, "title": ["a", "b"]}),
    "int96.parquet",
    use_deprecated_int96_timestamps=True,
    store_schema=False,
)

for name in ["texts.xlsx", "texts1904.xlsx"]:
    book = openpyxl.Workbook()
    if "1904" in name:
        book.epoch = CALENDAR_MAC_1904
    book.active.append(["moment", "date", "clock", "ticker", "title"])
    book.active.append([dt.datetime(2021, 3, 4, 15), dt.date(2021, 3, 4), dt.time(15), 1, "a"])
    book.active.append([dt.datetime(2021, 3, 5), dt.date(2021, 3, 5), None, 1, "b"])
    book.save(name)
