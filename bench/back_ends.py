#!/usr/bin/env python3
"""Compares the three back ends on the kernels: the speed and size of an image's code, and the time to compile it."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import astuple, dataclass
from pathlib import Path

from timing.cases import GROUPS, SUITE, load_cases

BACK_ENDS = ("quick", "optimizing", "portable")


@dataclass
class Figures:
    round_ms: float
    code_kib: float
    compile_ms: float


class Comparison:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.environment = {**os.environ, "HEXART_CACHE": str(folder / "cache"), "HEXART_DAEMON": "off"}
        self.boot_kib = row(self.hexart("compile", "--boot", "--dump-stats").stdout, "code")
        self.boot = json.loads(self.hexart("status", "--json").stdout)["boot_image"]["path"]

    def hexart(self, *arguments: str | Path | int) -> subprocess.CompletedProcess[str]:
        command = [self.options.hexart, *map(str, arguments)]
        outcome = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        if outcome.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{outcome.stderr[-2000:]}")
        return outcome

    def measure(self, kernel: str) -> list[Figures]:
        """One training run, on another size, serves all back ends. They take turns, and each has its best round."""
        classes, profile = self.folder / kernel, self.folder / f"{kernel}.prof"
        subprocess.run(["javac", "-d", classes, SUITE / f"kernels/{kernel}.java"], check=True)
        self.hexart("run", "-cp", classes, kernel, 2, max(1, self.options.scale // 2))
        self.hexart("profile", "merge", "-cp", classes, "-o", profile)
        images = [self.folder / f"{kernel}-{back_end}.image" for back_end in BACK_ENDS]
        figures = []
        for back_end, image in zip(BACK_ENDS, images):
            options = [f"--compiler-backend={back_end}", f"--profile-file={profile}", f"--boot-image={self.boot}"]
            stats = self.hexart("compile", *options, f"--oat-file={image}", "--dump-stats", "-j1", classes).stdout
            figures.append(Figures(float("inf"), row(stats, "code") - self.boot_kib, row(stats, "compile")))
        outputs = set()
        for each, image in list(zip(figures, images)) * self.options.runs:
            size = (self.options.rounds, self.options.scale)
            outcome = self.hexart("run", f"-Ximage:{image}", "-Xusejit:false", "-cp", classes, kernel, *size)
            each.round_ms = min(each.round_ms, *(int(time) / 1000 for time in re.findall(r"(\d+) us", outcome.stderr)))
            outputs.add(outcome.stdout)
        if len(outputs) != 1:
            sys.exit(f"the back ends disagree on {kernel}: {outputs}")
        return figures


def row(stats: str, name: str) -> int:
    return next(int(value) for value in re.findall(rf"^{name} +(\d+)", stats, re.MULTILINE))


def print_row(title: str, cells: list[str]) -> None:
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hexart", default=str(SUITE.parent / "build/hexart"))
    parser.add_argument("--group", choices=GROUPS, action="append", help="(default: all)")
    parser.add_argument("--only", metavar="KERNEL,...")
    parser.add_argument("--scale", type=int, default=100, metavar="PERCENT")
    parser.add_argument("--rounds", type=int, default=5, help="in each run")
    parser.add_argument("--runs", type=int, default=2, help="of each image")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder, to leave the images in")
    options = parser.parse_args()
    cases = [case for case in load_cases() if case.kind == "kernels" and case.group in (options.group or GROUPS)]
    kernels = [case.name for case in cases if not options.only or case.name in options.only.split(",")]
    if not kernels:
        parser.error("no kernel is chosen")

    print("Each cell has the quick, the optimizing and the portable back end.\n")
    print_row("Kernel", ["A round, ms", "Code, KiB", "Compiling, ms"])
    print("|---" * 4 + "|")
    table = []
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(options, (options.keep or Path(scratch)).resolve())
        for kernel in kernels:
            table.append(list(zip(*map(astuple, comparison.measure(kernel)))))
            print_row(kernel, [" / ".join(f"{value:.{n}f}" for value in cell) for n, cell in zip((1, 0, 0), table[-1])])
    means = [
        " / ".join(f"{statistics.geometric_mean(cell[i] / cell[1] for cell in column):.2f}" for i in range(3))
        for column in zip(*table)
    ]
    print_row("Mean ratio to optimizing", means)


if __name__ == "__main__":
    main()
