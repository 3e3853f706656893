"""Time a command, and watch its memory."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped, unused-ignore]


@dataclass(frozen=True)
class Timing:
    """What a command and its children cost, and the JSON that it printed."""

    wall: float
    user: float
    gigabytes: float
    output: Any

    def __str__(self) -> str:
        return f"{self.wall:.2f} ({self.user:.2f})"


def measure(*command: str | Path) -> Timing:
    """Run a command. Its memory is the peak of its processes' summed resident sets."""
    peak, done = 0, threading.Event()

    def watch(root: psutil.Process) -> None:
        nonlocal peak
        while not done.wait(0.1):
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [root, *root.children(recursive=True)]))

    user, start = os.times().children_user, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        output, log = process.communicate()
    done.set()
    if process.returncode:
        sys.exit(log)
    return Timing(time.perf_counter() - start, os.times().children_user - user, peak / 1e9, json.loads(output))
