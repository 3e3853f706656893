"""Write what some benchmarks last reported into the table of docs/speed.md. Rows of other devices stay."""

import datetime
import os
import platform
import re
import sys
from importlib.metadata import version
from pathlib import Path

import psutil  # type: ignore[import-untyped, unused-ignore]

from races import HEADER, reported

PAGE = Path(__file__).parents[2] / "docs" / "speed.md"
BEGIN, END = "<!-- make bench writes from here -->", "<!-- to here -->"
PEERS = [
    *("torch", "transformers", "pandas", "pyarrow", "adbc-driver-sqlite", "polars", "scikit-learn"),
    *("jieba", "gensim", "xgboost-cpu", "alphainspect", "alphalens-reloaded", "pyqlib", "matplotlib"),
]


def machine(device: str) -> str:
    """Describe this machine and its peers, as the line for a device."""
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    memory = psutil.virtual_memory().total / 2**30
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    return (
        f"- **{device}**, {datetime.date.today()}: {os.cpu_count()} cores of {processor}, {memory:.0f} GiB; "
        f"Python {platform.python_version()}, {peers}."
    )


def main() -> None:
    """Take the benchmarks' names from the command line."""
    races = [race for benchmark in sys.argv[1:] for race in reported(benchmark)]
    devices = list(dict.fromkeys(race.device for race in races))
    before, rest = PAGE.read_text().split(BEGIN)
    old, after = rest.split(END)
    old_rows = [line for line in old.splitlines() if line.startswith("|")][2:]
    rows = [race.row() for race in races] + [row for row in old_rows if row.split(" | ")[1] not in devices]
    others = [line for line in old.splitlines() if line.startswith("- **") and line.split("**")[1] not in devices]
    table = "\n".join([HEADER, *rows, "", *map(machine, devices), *others])
    PAGE.write_text(f"{before}{BEGIN}\n{table}\n{END}{after}")
    print(table)


if __name__ == "__main__":
    main()
