"""The table of figures in the manual, which is also where they are kept between runs."""

import re
from pathlib import Path

from cases import UNTIMED, Case
from races import figure
from sizes import SIZES
from timing import Cost

PAGE = Path(__file__).parents[2] / "docs/width.md"
BLOCK = re.compile(r"(?<=<!-- width -->\n).*(?=<!-- /width -->)", re.DOTALL)
WAYS = ["Command", "Window"]
COLUMNS = [(way, size.name) for way in WAYS for size in SIZES]

PATIENCE = 2  # seconds without progress
SILENT = " †"
# From the usual size to the large one: how many times as long a job and a small question may take.
JOB_GROWTH, QUESTION_GROWTH = 15, 3
UNNOTICED = 0.25  # seconds, under which no growth matters

Cells = dict[tuple[str, str, str], str]  # by case, way and size


def cell(cost: Cost) -> str:
    seconds = figure(cost.seconds) if cost.seconds >= 1 else f"{cost.seconds:.3f}"
    return f"{seconds} ({cost.megabytes:,.0f}){SILENT if cost.silence > PATIENCE else ''}"


def read() -> Cells:
    rows = [line.split("|")[1:] for line in BLOCK.findall(PAGE.read_text())[0].splitlines() if line.startswith("| ")]
    return {(row[0].strip(), *key): text.strip() for row in rows for key, text in zip(COLUMNS, row[1:], strict=False)}


def flags(case: Case, cells: Cells) -> str:
    found = []
    for way in WAYS:
        texts = [cells.get((case.name, way, size.name), "") for size in SIZES]
        if all(texts[1:]):
            usual, large = (float(text.split()[0].replace(",", "")) for text in texts[1:])
            if large > max(UNNOTICED, usual * (QUESTION_GROWTH if case.small else JOB_GROWTH)):
                found.append("grows with the workspace" if case.small else "grows faster than its job")
        if any(text.endswith(SILENT) for text in texts):
            found.append("silent")
    return ", ".join(sorted(set(found)))


def write(cases: list[Case], cells: Cells) -> None:
    rows = [["Case", *(", ".join(column) for column in COLUMNS), "Flags"]]
    rows += [[c.name, *(cells.get((c.name, *column), "") for column in COLUMNS), flags(c, cells)] for c in cases]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines.insert(1, "|---" * len(rows[0]) + "|")
    lines += ["", "Not timed:", "", *(f"- `{name}`: {reason}." for name, reason in UNTIMED.items()), ""]
    PAGE.write_text(BLOCK.sub(lambda _: "\n".join(lines), PAGE.read_text()))
