"""Runs one process and takes its cost."""

import os
import re
import resource
import signal
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .results import Sample

GNU_TIME = Path("/usr/bin/time")  # A direct child would inherit Python's own peak RSS.

Command = Sequence[str | Path]


class Failure(Exception):
    """A command failed, timed out or gave a different result."""


@dataclass
class Outcome:
    cost: Sample
    stdout: bytes
    stderr: str


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000


class Runner:
    def __init__(self, work: Path, cache: Path, timeout: int) -> None:
        self.work = work
        self.timeout = timeout
        self.env = {k: v for k, v in os.environ.items() if not re.search(r"JAVA.*_OPTIONS|^CLASSPATH$", k)}
        # A daemon started by one run would compete with the next for the processors.
        self.env |= {"HEXART_CACHE": str(cache), "HEXART_DAEMON": "off", "LC_ALL": "C.UTF-8", "TZ": "UTC"}

    def run(self, command: Command, cwd: Path | None = None) -> Outcome:
        out, err, rss = (self.work / name for name in ("stdout", "stderr", "rss"))
        with out.open("wb") as stdout, err.open("wb") as stderr:
            cpu_before, start = children_cpu_ms(), time.perf_counter()
            child = subprocess.Popen([GNU_TIME, "-f", "%M", "-o", rss, *command], cwd=cwd or self.work, env=self.env,
                                     stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, process_group=0)
            status = self.wait(child)
            wall, cpu = (time.perf_counter() - start) * 1000, children_cpu_ms() - cpu_before
        log = err.read_text(errors="replace")
        if wall >= self.timeout * 1000:
            raise Failure(f"no result after {self.timeout} s")
        if status != 0:
            raise Failure(f"exit status {status}: {(log or out.read_text(errors='replace')).strip()[:400]}")
        return Outcome(Sample(wall, wall, cpu, int(rss.read_text()) / 1024), out.read_bytes(), log)

    def wait(self, child: subprocess.Popen[bytes]) -> int:
        signal.signal(signal.SIGALRM, lambda *_: os.killpg(child.pid, signal.SIGKILL))
        signal.alarm(self.timeout)  # Popen.wait(timeout) polls, which would blur short runs.
        try:
            return child.wait()
        except KeyboardInterrupt:
            os.killpg(child.pid, signal.SIGKILL)
            raise
        finally:
            signal.alarm(0)
