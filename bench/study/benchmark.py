"""Time a study of five plugins beside pipeline.py, in turns, and the same study after one more day."""

import argparse
import contextlib
import os
import statistics
import sys
import tempfile
from pathlib import Path

import agreement
import inputs
from devices import device_name
from measuring import Timing, measure
from races import Race, report
from workspace import FACTORS, Study, Workspace

HERE = Path(__file__).resolve().parent
STEPS = ["starting up", "prices", "texts", "segmenting", *FACTORS, "report", "all", "user CPU"]
# The peer imports those of other benchmarks.
PEER_PATH = f"PYTHONPATH={HERE.parent}{os.pathsep}{HERE.parent / 'han'}"


def peer_seconds(peer: Timing) -> dict[str, float]:
    steps: dict[str, float] = peer.output["seconds"]
    return steps | {"starting up": peer.wall - peer.output["working"], "all": peer.wall, "user CPU": peer.user}


def print_profile(firsts: list[Study], updates: list[Study], peers: list[Timing]) -> None:
    """Print the median seconds of each step. Steps that run at once add up to more than all."""
    sides = [[s.seconds() for s in firsts], [s.seconds() for s in updates], [peer_seconds(p) for p in peers]]
    print("| Step | Tidings, s | One more day, s | Python, s |\n|---|---|---|---|")
    for step in STEPS:
        cells = [
            f"{statistics.median(s[step] for s in side):.2f}" if side and step in side[0] else "" for side in sides
        ]
        print(f"| {step} | {' | '.join(cells)} |")
    print(flush=True)


def race(program: Path, rounds: int, with_peer: bool, with_checks: bool) -> list[Race]:
    """Work in the current folder, which holds the raw files."""
    firsts, updates, peers = [], [], []
    for number in range(rounds):
        workspace = Workspace(program, f"round-{number}")
        firsts.append(workspace.study(""))
        updates.append(workspace.update())
        if with_peer:
            peers.append(measure("env", PEER_PATH, sys.executable, HERE / "pipeline.py"))
            agreement.check_folds(firsts[-1], peers[-1])
    print_profile(firsts, updates, peers)
    device = firsts[0].runs()["bert"]["device"]
    if with_checks:
        agreement.check_update(workspace, Workspace(program, "fresh"), device)
    if with_checks and with_peer:
        agreement.check_quality(workspace, firsts[-1], peers[-1], Workspace(program, "reseeded"))

    first, update, on = [s.wall for s in firsts], [s.wall for s in updates], device_name()
    races = [Race("The same study after one more day", "Our first run", update, first, 20, on)]
    if with_peer:
        work = "A study of five plugins, from raw files to a report"
        races.insert(0, Race(work, "The same steps in Python", first, [p.wall for p in peers], 3, on))
    return races


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tidings", type=Path, help="the program, with its plugins beside it")
    parser.add_argument("--stocks", type=int, default=300)
    parser.add_argument("--days", type=int, default=430, help="trading days; the next must not begin a fold")
    parser.add_argument("--news", type=float, default=0.12, help="texts for each stock and calendar day")
    parser.add_argument("--seed", type=int, default=1, help="of the market")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true")
    parser.add_argument("--no-checks", action="store_true", help="leave out the two untimed studies that check results")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the files and workspaces")
    a = parser.parse_args()
    program = a.tidings.absolute()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (a.keep or Path(scratch, "study")).absolute()
        folder.mkdir()
        inputs.write_checkpoint(folder / "checkpoint")
        print(inputs.write_market(program, folder, a.stocks, a.days, a.news, a.seed), end="\n\n", flush=True)
        with contextlib.chdir(folder):
            report("study", race(program, a.rounds, not a.no_peer, not a.no_checks))


if __name__ == "__main__":
    main()
