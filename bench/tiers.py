#!/usr/bin/env python3
"""Says how much faster the quick tier compiles one program's hot methods than the optimizing tier does."""

import argparse
import re
import subprocess
from pathlib import Path

COMPILED = re.compile(r"^\[jit\] compiled (\S+): .* in (\d+) us$", re.MULTILINE)
BACKENDS = ("quick", "optimizing")


def first_compilations(hexart: str, backend: str, program: list[str]) -> dict[str, int]:
    """The processor time of each method's, in microseconds. The program waits for each, so that runs are alike."""
    command = [hexart, "run", "-Xno-aot", "-verbose:jit", "-Xcompiler-option", "wait", f"--compiler-backend={backend}"]
    log = subprocess.run(command + program, check=True, capture_output=True, text=True, errors="replace").stderr
    return {method: int(time) for method, time in reversed(COMPILED.findall(log))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hexart", default=str(Path(__file__).resolve().parent.parent / "build/hexart"))
    parser.add_argument("--runs", type=int, default=3, help="each method counts with its best time in these")
    parser.add_argument("-cp", dest="class_path", required=True)
    parser.add_argument("program", nargs=argparse.REMAINDER, help="the main class and its arguments")
    options = parser.parse_args()
    program = ["-cp", options.class_path, *options.program]

    runs = [(backend, first_compilations(options.hexart, backend, program))
            for _ in range(options.runs) for backend in BACKENDS]
    common = set.intersection(*(set(times) for _, times in runs))
    if not common:
        raise SystemExit("the program is too short for both tiers to compile the same method")
    quick, optimizing = (
        sum(min(times[method] for backend, times in runs if backend == wanted) for method in common) / 1000
        for wanted in BACKENDS)
    print(f"{len(common)} methods: quick {quick:.1f} ms, optimizing {optimizing:.1f} ms, "
          f"{optimizing / quick:.1f} times as fast")


if __name__ == "__main__":
    main()
