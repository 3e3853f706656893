"""Time whole processes of tidings import beside pandas into SQLite, and then the imports that follow a first one."""

import argparse
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from inputs import PROGRAM, Input, generate, last_day
from measuring import Timing, measure
from races import Race, figure, report

PEER = Path(__file__).with_name("peer.py")
WORD = "净利润"
TARGETS = {"prices": 3, "texts": 1}


def emptied(folder: Path) -> Path:
    """Make a folder anew, and leave the disk nothing to write from earlier work."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.sync()
    return folder


def tidings(workspace: Path, *arguments: str | Path) -> Timing:
    return measure(PROGRAM, "-w", workspace, "--json", *arguments)


def peer(folder: Path, *arguments: str | Path) -> Timing:
    return measure(sys.executable, PEER, folder / "peer.db", *arguments)


def agree(work: str, ours: int, theirs: int) -> None:
    if ours != theirs or not ours:
        sys.exit(f"{work}: Tidings counts {ours}, and the peer {theirs}")


def race(source: Input, scratch: Path, rounds: int) -> list[Race]:
    """Race an import, and for texts the first search. The first round also finds pandas's faster writer."""
    ours, theirs, our_searches, their_searches = [], [], [], []
    writers = ["sqlite3", "ADBC"]
    for turn in range(rounds):
        workspace = emptied(scratch / "workspace")
        ours.append(tidings(workspace, "import", source.kind, source.file))
        tried = {
            w: peer(emptied(scratch / "peer"), "import", source.kind, source.file, source.keys, w) for w in writers
        }
        writers = [min(tried, key=lambda writer: tried[writer].wall)]
        theirs.append(tried[writers[0]])
        rows = ours[-1].output["rows"]
        with closing(sqlite3.connect(scratch / "peer/peer.db")) as stored:
            agree(source.name, rows, stored.execute("SELECT count(*) FROM rows").fetchone()[0])
        for side, timing in {"Tidings": ours[-1], **tried}.items():
            print(f"{source.name}, {side}: {timing} s, {timing.gigabytes:.2f} GB", file=sys.stderr)
        if source.kind == "texts":
            our_searches.append(tidings(workspace, "search", WORD))
            if turn == 0:
                their_searches.append(peer(scratch / "peer", "search", WORD))
            agree(f"searching {source.name}", our_searches[-1].output["total"], their_searches[0].output)
    work = f"{rows:,} {source.name}"
    races = [Race(f"Import {work}", f"pandas, {writers[0]}", walls(ours), walls(theirs), TARGETS[source.kind])]
    if our_searches:
        races.append(Race(f"Index {work} for search", "SQLite FTS5", walls(our_searches), walls(their_searches)))
    return races


def walls(timings: list[Timing]) -> list[float]:
    return [timing.wall for timing in timings]


def later_imports(source: Input, scratch: Path) -> list[str]:
    """Add a last day by itself, and then within the whole file, and undo each. Returns rows of a table."""
    workspace = emptied(scratch / "workspace")
    earlier, latest = last_day(source, scratch)
    command = ["import", source.kind, "--name", "grown"]
    tidings(workspace, *command, earlier)
    os.sync()
    steps: dict[str, Timing] = {}
    for work, file in ("one more day", latest), ("the whole file again, with one more day", source.file):
        steps[f"Import {work}"] = tidings(workspace, *command, file)
        steps[f"Undo {work}"] = tidings(workspace, "undo", "--yes")
    added = [timing.output["rows"] for work, timing in steps.items() if work.startswith("Import")]
    if added[0] != added[1]:
        sys.exit(f"{source.name}: the last day added {added[0]} rows by itself, and {added[1]} within the whole file")
    return [f"| {source.name} | {work} | {figure(timing.wall)} |" for work, timing in steps.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real test data")
    parser.add_argument("--scale", type=float, default=1, help="of the generated files")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        inputs = generate(scratch, arguments.data, arguments.scale)
        report("import", [each for source in inputs for each in race(source, scratch, arguments.rounds)])
        print("\n| After a first import of | Work | Tidings, s |\n|---|---|---|")
        for source in inputs:
            if source.file.parent == scratch:
                print(*later_imports(source, scratch), sep="\n", flush=True)


if __name__ == "__main__":
    main()
