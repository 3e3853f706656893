"""Times every feature through the command line and the window's API, and updates the table in docs/width.md."""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path

import page
from cases import UNTIMED, Case, cases
from sizes import OVERVIEW, SIZES, raw_files
from timing import Cost, Window, run

ROOT = Path(__file__).parents[2]


def commands(program: Path, *words: str) -> Iterator[str]:
    """List the commands and their subcommands, as --help does."""
    text = subprocess.check_output([program, *words, "--help"], text=True)
    for word in re.findall(r"^  (\S+)", text.partition("Available Commands:")[2].partition("\n\n")[0], re.MULTILINE):
        yield (name := " ".join([*words, word]))
        if name not in UNTIMED:
            yield from commands(program, *words, word)


def check_nothing_is_missed(program: Path, openapi: Path, all_cases: list[Case]) -> None:
    paths = json.loads(openapi.read_text())["paths"]
    routes = {f"{method.upper()} {path.removeprefix('/api/')}" for path in paths for method in paths[path]}
    timed = {" ".join(c.command.split()[:words]) for c in all_cases for words in (1, 2)}
    if missed := {*commands(program), *routes} - timed - {c.operation() for c in all_cases} - UNTIMED.keys():
        sys.exit(f"neither timed nor listed with a reason in cases.py: {', '.join(sorted(missed))}")


def play(program: Path, scratch: Path, all_cases: list[Case], only: str) -> Iterator[tuple[Case, str, Cost]]:
    """Time the chosen cases in a new workspace, after those that they need."""
    chosen = [case for case in all_cases if re.search(only, case.name, re.IGNORECASE)]
    if not chosen:
        sys.exit(f"no case's name matches {only}")
    asked = [case for case in chosen if case.route]
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    for case in all_cases[: all_cases.index(chosen[-1]) + 1]:
        if case.command and (case.needed or case in chosen):
            yield case, "Command", run([str(program), "-w", str(scratch / "workspace"), *shlex.split(case.command)])
    shutil.rmtree(scratch / "restored", ignore_errors=True)
    for written in scratch.glob("*.*"):
        written.unlink()
    if asked:
        with closing(Window(program, scratch / "workspace", scratch)) as window:
            for case in all_cases[: all_cases.index(asked[-1]) + 1]:
                if case.route and (case.needed or case in chosen):
                    body = case.body(window.answers) if callable(case.body) else case.body
                    yield case, "Window", window.time(case.route, body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openapi", type=Path, help="the API's description")
    parser.add_argument("--sizes", default=",".join(size.name for size in SIZES), help="default: %(default)s")
    parser.add_argument("--only", default="", help="a regular expression for the names of the cases")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=ROOT / ".cache/width", help="for the generated files")
    parser.add_argument("--program", type=Path, default=ROOT / "bin/tidings")
    parser.add_argument("--keep", action="store_true", help="leave the last workspace in the folder")
    args = parser.parse_args()
    sizes, scratch = {size.name: size for size in SIZES}, args.folder.resolve() / "scratch"
    if unknown := set(args.sizes.split(",")) - sizes.keys():
        parser.error(f"unknown sizes: {', '.join(unknown)}")
    check_nothing_is_missed(args.program, args.openapi, cases(scratch, scratch, date.today(), 0))
    cells = page.read()
    for size in args.sizes.split(","):
        files = raw_files(args.program, args.folder.resolve(), sizes[size], args.seed)
        world = json.loads((files / OVERVIEW).read_text())
        all_cases = cases(files, scratch, date.fromisoformat(world["prices"]["to"]), world["corpora"][0]["documents"])
        for case, way, cost in play(args.program, scratch, all_cases, args.only):
            print(f"{size:6}{way:8}{case.name:36}{page.cell(cost):>18}{cost.processor:8.2f} s of CPU", flush=True)
            if re.search(args.only, case.name, re.IGNORECASE):
                cells[case.name, way, size] = page.cell(cost)
                page.write(all_cases, cells)
    if not args.keep:
        shutil.rmtree(scratch)
    for case in all_cases:
        if flags := page.flags(case, cells):
            print(f"flagged: {case.name}: {flags}")


if __name__ == "__main__":
    main()
