#!/usr/bin/env python3
"""Sets JIT only, everything ahead of time and hybrid side by side for one program, as a Markdown table."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

FILTERS = {"Everything ahead of time": "everything", "Hybrid": "speed-profile"}


def seconds_to_run(cache: Path, command: list[str]) -> float:
    environment = os.environ | {"HEXART_CACHE": str(cache), "HEXART_DAEMON": "off"}
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return time.perf_counter() - start


def median_seconds(folder: Path, commands: dict[str, list[str]], runs: int) -> dict[str, float]:
    """Each mode has a cache in `folder`. They take turns, so that a change in the machine's load touches them all."""
    rounds = [{mode: seconds_to_run(folder / mode, commands[mode]) for mode in commands} for _ in range(runs)]
    return {mode: statistics.median(times[mode] for times in rounds) for mode in commands}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hexart", default=str(Path(__file__).resolve().parent.parent / "build/hexart"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("-cp", dest="class_path", required=True)
    parser.add_argument("program", nargs=argparse.REMAINDER, help="the main class and its arguments")
    options = parser.parse_args()
    hexart, class_path = options.hexart, options.class_path
    program = ["-cp", class_path, *options.program]
    launches = {"JIT only": [hexart, "run", "-Xno-aot", *program]}
    launches |= {mode: [hexart, "run", *program] for mode in FILTERS}

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for mode in launches:
            seconds_to_run(folder / mode, [hexart, "compile", "--boot"])
            seconds_to_run(folder / mode, launches[mode])
        compiler = [hexart, "compile", "--dex-file", class_path, "--compiler-filter"]
        compiling = median_seconds(folder, {mode: [*compiler, FILTERS[mode]] for mode in FILTERS}, 3)

        print("| Mode | Compile time | Image | Run time |\n|---|---|---|---|")
        for mode, seconds in median_seconds(folder, launches, options.runs).items():
            cost = "none | none"
            if mode in FILTERS:
                size = next((folder / mode).glob("programs/*/*.image")).stat().st_size
                cost = f"{compiling[mode]:.2f} s | {size / 1e6:.1f} MB"
            print(f"| {mode} | {cost} | {seconds * 1000:.0f} ms |")


if __name__ == "__main__":
    main()
