"""Measure the share of each side's time that goes to the matrix kernels, by sampling with Linux's perf."""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sides import TASKS, Transformers, run_plugin
from workloads import workloads

HERTZ = 250
# MKL's products and their packing; and oneDNN's, which are compiled at run time and so belong to no file.
KERNEL = re.compile(r"mkl_blas|gemm|/tmp/perf-\d+\.map|//anon")


@contextmanager
def sampling(path: Path) -> Iterator[None]:
    """Sample this process and those that it starts. perf runs its command once ready, and ends with it."""
    command = ["perf", "record", "-q", "-e", "cpu-clock", "-k", "realtime", f"-F{HERTZ}", f"-p{os.getpid()}"]
    command += ["-o", str(path), "--", "sh", "-c", "echo; cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as perf:
        if not perf.stdout or not perf.stdout.readline():
            raise SystemExit("perf could not start; see kernel.perf_event_paranoid")
        yield


def read_samples(path: Path) -> list[tuple[float, bool]]:
    """Return each sample's Unix time, and whether it fell in a matrix kernel."""
    listing = subprocess.check_output(["perf", "script", "-i", path, "-F", "time,ip,sym,dso"], text=True)
    return [(float(line.partition(":")[0]), bool(KERNEL.search(line))) for line in listing.splitlines()]


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_binary", help="built by go test -c ./plugins/bert")
    parser.add_argument("--scale", type=float, default=0.5, help="multiplies the number of texts")
    parser.add_argument("--only", default="", help="run the rows whose name holds this")
    arguments = parser.parse_args()

    print("CPU seconds, and their share in matrix kernels\n")
    print("| Work | Tidings | Tidings kept to MKL | transformers |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for work in workloads(Path(folder), arguments.scale, arguments.only):
            peer = Transformers(work)
            with sampling(path := Path(folder, "samples")):
                outcomes = [run_plugin(replace(work, only_mkl=only), arguments.test_binary) for only in (False, True)]
                outcomes.append(peer.run(work))
            samples = read_samples(path)
            for task in TASKS:
                spans = (getattr(outcome, task) for outcome in outcomes)
                hits = ([hit for at, hit in samples if start <= at < end] for start, end in spans)
                cells = (f"{len(some) / HERTZ:.1f}, {sum(some) / len(some):.0%}" for some in hits)
                print(f"| {work.name}: {task} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
