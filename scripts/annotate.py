#!/usr/bin/env python3
"""Profiles `hexart run ARGS...` with perf, and disassembles the hottest compiled methods with their samples."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

HEXART = str(Path(__file__).resolve().parent.parent / "build" / "hexart")
CONTEXT = 6


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def record(arguments: list[str]) -> tuple[str, dict[str, Counter[int]]]:
    """The process's id, and the samples of each symbol by address."""
    with tempfile.TemporaryDirectory() as folder:
        data = f"{folder}/perf.data"
        options = ["-Xperf", "-Xcompiler-option", "dump-code"]
        command = ["perf", "record", "-q", "-N", "-o", data, "--", HEXART, "run", *options, *arguments]
        if subprocess.run(command, check=False).returncode != 0:
            sys.exit("annotate: the run failed")
        lines = output_of("perf", "script", "-i", data, "-F", "pid,ip,sym").splitlines()
    if not lines:
        sys.exit("annotate: perf took no samples")
    samples: dict[str, Counter[int]] = defaultdict(Counter)
    for line in lines:
        _, address, symbol = line.split(maxsplit=2)
        samples[symbol][int(address, 16)] += 1
    return lines[0].split()[0], samples


def show(code: Path, start: int, size: int, samples: Counter[int], total: int) -> None:
    span = [f"--start-address={start}", f"--stop-address={start + size}"]
    style = ["-b", "binary", "-m", "i386:x86-64", "-M", "intel", "--no-show-raw-insn"]
    listing = output_of("objdump", "-D", *style, *span, code)
    rows = [(int(address, 16), text) for address, text in re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.MULTILINE)]
    hot = [index for index, (address, _) in enumerate(rows) if samples[address] * 1000 >= total]
    shown = {near for index in hot for near in range(index - CONTEXT, index + CONTEXT + 1)}
    for index, (address, text) in enumerate(rows):
        if index in shown:
            share = f"{100 * samples[address] / total:.1f}" if samples[address] else ""
            print(f"{share:>5} {address:x} {' '.join(text.replace(' PTR', '').lower().split())}")
        elif index - 1 in shown:
            print("      ...")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--methods", type=int, default=3, help="how many methods to disassemble")
    parser.add_argument("--symbols", type=int, default=12, help="how many lines of the profile to show")
    options, arguments = parser.parse_known_args()
    for tool in ("perf", "objdump", HEXART):
        if shutil.which(tool) is None:
            sys.exit(f"annotate: {tool} is missing")

    pid, samples = record(arguments)
    total = sum(counts.total() for counts in samples.values())
    symbols, code = Path(f"/tmp/perf-{pid}.map"), Path(f"/tmp/perf-{pid}.code")
    # perf itself reads the map only if it takes the code cache for anonymous memory.
    compiled = samples.pop("[unknown]", Counter())
    methods = []
    for line in symbols.read_text("utf-8").splitlines():
        first, length, name = line.split(maxsplit=2)
        start, size = int(first, 16), int(length, 16)
        compiled.update(samples.pop(name, {}))
        methods.append((sum(compiled.get(address, 0) for address in range(start, start + size)), name, start, size))

    profile = [method[:2] for method in methods] + [(counts.total(), name) for name, counts in samples.items()]
    for weight, name in sorted(profile, reverse=True)[: options.symbols]:
        print(f"{100 * weight / total:5.1f}% {name[:150]}")
    hottest = sorted((it for it in methods if "JIT code" in it[1]), reverse=True)
    for weight, name, start, size in hottest[: options.methods]:
        print(f"\n{name}: {100 * weight / total:.1f}% of the samples, {size} bytes")
        show(code, start, size, compiled, total)
    symbols.unlink()
    code.unlink()


if __name__ == "__main__":
    main()
