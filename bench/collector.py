#!/usr/bin/env python3
"""Compares the collector's pauses with those of HotSpot's ParallelGC, while about a gigabyte is live."""

import argparse
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent
WORKLOADS = ("cache", "forest", "journal")
HEAP = "-Xmx2500m"
PAUSE = re.compile(r"\b(young|full)\b.* ([\d.]+) ?ms$", re.IGNORECASE | re.MULTILINE)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def measure(command: list[str]) -> list[str]:
    """The cells of a row. The pauses that count are those after the live data has been built."""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr is not None
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    served = re.search(r"served in (\d+) ms", log)
    if status != 0 or served is None:
        sys.exit(f"{' '.join(command)} failed:\n{log[-2000:]}")
    pauses = PAUSE.findall(log.partition("built")[2])
    young = [float(time) for kind, time in pauses if kind.lower() == "young"]
    full = [float(time) for kind, time in pauses if kind.lower() == "full"]
    times = [statistics.median(young), percentile(young, 0.99), statistics.median(full), float(served[1])]
    return [str(len(young)), *(f"{time:.1f} ms" for time in times), f"{usage.ru_maxrss >> 10} MiB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hexart", default=str(BENCH.parent / "build/hexart"))
    parser.add_argument("--live", type=int, default=1024, metavar="MiB", help="in hexart's layout of objects")
    parser.add_argument("--vm", choices=("hexart", "ParallelGC"), help="run only this one")
    parser.add_argument("--workload", choices=WORKLOADS, help="run only this one")
    options = parser.parse_args()
    launchers = {
        "hexart": [options.hexart, "run", "-Xno-aot", "-verbose:gc"],
        "ParallelGC": ["java", "-XX:+UseParallelGC", "-Xlog:gc:stderr"],
    }

    print("| Workload | Collector | Young pauses | Median | 99th percentile | Full pause | Run time | Peak RSS |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run(["javac", "-d", classes, BENCH / "LargeHeap.java"], check=True)
        for workload in [options.workload] if options.workload else WORKLOADS:
            for vm in [options.vm] if options.vm else launchers:
                cells = measure([*launchers[vm], HEAP, "-cp", classes, "LargeHeap", workload, str(options.live)])
                print(f"| {workload} | {vm} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
