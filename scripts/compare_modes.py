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


def seconds_to_run(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def median_seconds(commands: dict[str, list[str]], runs: int) -> dict[str, float]:
    """The commands take turns, so that a change in the machine's load touches them all."""
    rounds = [{name: seconds_to_run(command) for name, command in commands.items()} for _ in range(runs)]
    return {name: statistics.median(times[name] for times in rounds) for name in commands}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hexart", default=str(Path(__file__).resolve().parent.parent / "build/hexart"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-boot-image", action="store_true", help="build each image from nothing")
    parser.add_argument("-cp", dest="class_path", required=True)
    parser.add_argument("program", nargs=argparse.REMAINDER, help="the main class and its arguments")
    options = parser.parse_args()
    hexart, class_path = options.hexart, options.class_path

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HEXART_CACHE=f"{folder}/cache", HEXART_DAEMON="off")
        program = ["-cp", class_path, *options.program]
        profile = f"{folder}/profile"
        base: list[str] = []
        if not options.no_boot_image:
            seconds_to_run([hexart, "compile", "--boot"])
            base = ["--boot-image", str(next(Path(folder).glob("cache/boot/*.image")))]
        seconds_to_run([hexart, "run", *program])
        seconds_to_run([hexart, "profile", "merge", "-cp", class_path, "-o", profile])

        images = {mode: f"{folder}/{name}" for mode, name in FILTERS.items()}
        compiler = [hexart, "compile", "--dex-file", class_path, "--profile-file", profile, *base]
        compiling = median_seconds(
            {mode: [*compiler, "--compiler-filter", FILTERS[mode], "--oat-file", images[mode]] for mode in FILTERS}, 3)
        launches = {"JIT only": ["-Xno-aot"]} | {mode: [f"-Ximage:{image}"] for mode, image in images.items()}
        commands = {mode: [hexart, "run", *how, *program] for mode, how in launches.items()}
        running = median_seconds(commands, options.runs)

        print("| Mode | Compile time | Image | Run time |\n|---|---|---|---|")
        for mode, seconds in running.items():
            cost = "none | none"
            if mode in images:
                cost = f"{compiling[mode]:.2f} s | {os.path.getsize(images[mode]) / 1e6:.1f} MB"
            print(f"| {mode} | {cost} | {seconds * 1000:.0f} ms |")


if __name__ == "__main__":
    main()
