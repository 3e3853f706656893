"""Time a command or a request, with its memory and its longest silence."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped, unused-ignore]

PARTS = 8 << 20  # bytes in each part of an upload


@dataclass
class Cost:
    """Wall and processor seconds, peak megabytes, and the longest wait in which nothing new was shown."""

    seconds: float = 0
    processor: float = 0
    megabytes: float = 0
    silence: float = 0
    began: float = field(default_factory=time.perf_counter)
    shown: dict[str, object] = field(default_factory=dict)

    def see(self, source: str, sign: object) -> None:
        """Note the time, if a source shows something that it did not before."""
        if sign != self.shown.get(source):
            now = time.perf_counter() - self.began
            self.silence, self.seconds, self.shown[source] = max(self.silence, now - self.seconds), now, sign


@contextmanager
def every(seconds: float, do: Callable[[], None]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(seconds):
            do()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def watched(pid: int) -> Iterator[Cost]:
    """Time a block, while sampling the summed resident sets of a process and its children."""
    cost, root = Cost(), psutil.Process(pid)

    def sample() -> None:
        with suppress(psutil.Error):
            resident = sum(p.memory_info().rss for p in [root, *root.children(recursive=True)])
            cost.megabytes = max(cost.megabytes, resident / 1e6)

    with every(0.1, sample):
        yield cost
        cost.see("end", True)
    sample()


def run(command: list[str]) -> Cost:
    """Run a command, for which each line on standard error is progress."""
    with tempfile.TemporaryFile() as output, tempfile.NamedTemporaryFile() as usage:
        timed = ["/usr/bin/time", "-f", "%U %S %M", "-o", usage.name, *command]  # sampling misses a short peak
        process = subprocess.Popen(timed, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, text=True)
        with watched(process.pid) as cost, process:
            for line in process.stderr or []:
                cost.see("stderr", line)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed: {cost.shown.get('stderr')}")
        user, system, kilobytes = map(float, usage.read().split())
    cost.processor, cost.megabytes = user + system, max(cost.megabytes, kilobytes / 1e3)
    return cost


class Window:
    """A server of the window's API on loopback, asked as the window asks it."""

    def __init__(self, program: Path, workspace: Path, home: Path) -> None:
        own = {**os.environ, "HOME": str(home), "XDG_CONFIG_HOME": str(home)}  # so that no real setting changes
        self.server = subprocess.Popen([program, "-w", workspace, "serve"], stdout=subprocess.PIPE, text=True, env=own)
        assert self.server.stdout
        self.address, self.token = self.server.stdout.readline().split()[1].split("/?token=")
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.answers: dict[str, Any] = {}  # the latest of each route

    def close(self) -> None:
        self.server.terminate()
        self.server.communicate()

    def call(self, route: str, body: object = None) -> bytes:
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": kind}
        try:
            with self.opener.open(urllib.request.Request(f"{self.address}/api/{route}", data, headers)) as answer:
                return bytes(answer.read())
        except urllib.error.HTTPError as refusal:
            sys.exit(f"{route} failed: {refusal.read().decode()}")

    def ask(self, route: str, body: object = None) -> Any:  # noqa: ANN401
        return json.loads(self.call(route, body))

    def time(self, route: str, body: Any) -> Cost:  # noqa: ANN401
        """Time a request, until the work that it starts is done."""
        server = psutil.Process(self.server.pid)
        before = sum(server.cpu_times()[:4])

        def look() -> None:
            cost.see("waiting", self.ask("waiting").get("reason"))
            if route == "data/import":
                cost.see("import", self.ask("data/progress")["rows"] or None)

        with watched(server.pid) as cost, every(0.5, look):
            if route == "data/upload":
                answer = self.upload(body, cost)
            elif route == "compare/step":
                answer = self.step(body, cost)
            else:
                answer = self.call(route, body)
                if route in ("jobs", "jobs/study", "classify", "today") and body:
                    self.await_jobs(cost)
            cost.see("answer", True)
        cost.processor, self.answers[route] = sum(server.cpu_times()[:4]) - before, json.loads(answer)
        return cost

    def upload(self, path: Path, cost: Cost) -> bytes:
        answer = b'{"upload": ""}'
        with path.open("rb") as file:
            for offset in range(0, path.stat().st_size, PARTS):
                query = f"name={path.name}&offset={offset}&upload={json.loads(answer)['upload']}"
                answer = self.call(f"data/upload?{query}", file.read(PARTS))
                cost.see("upload", offset)
        return answer

    def step(self, request: object, cost: Cost) -> bytes:
        page, step = str(time.time()), {"number": 0, "stage": ""}
        while step["stage"] != "finished":
            answer = self.call("compare/step", {"request": request, "page": page, "serial": 1, "after": step["number"]})
            step = json.loads(answer)
            cost.see("step", step["number"])
        return answer

    def await_jobs(self, cost: Cost) -> None:
        while True:
            jobs = self.ask("jobs")
            cost.see("jobs", [(job["state"], job.get("progress")) for job in jobs])
            if failures := [job["error"] for job in jobs if job["state"] == "failed"]:
                sys.exit(f"a job failed: {failures[0]}")
            if not any(job["state"] in ("queued", "running") for job in jobs):
                return
            time.sleep(0.05)
