#!/usr/bin/env python3
"""Compares the compiled results of many random programs with the interpreter's, or shrinks one that differs."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from differential.comparison import Batch, Coverage, Difference
from differential.configurations import CONFIGURATIONS, Configuration, rotation
from differential.reducer import listing, reduce
from harness.core import ROOT, Build, Failure, parse_seeds

BATCH_SIZE = 250
# In the others the compiler does not check its graphs, and is twice as fast.
ROUNDS_PER_VERIFIED_ROUND = 3


def report(total: Coverage) -> None:
    print("compiled:", ", ".join(f"{name} {count}" for name, count in total.programs.items()))
    print("changed graphs:", ", ".join(f"{name} {count}" for name, count in total.changes.most_common()))
    print("never used:", ", ".join(total.gaps()) or "nothing")


class Campaign:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.build = Build.load(arguments.build.resolve(), arguments.timeout)
        self.native = self.build.native()
        self.is_java: bool = arguments.java
        chosen = [CONFIGURATIONS[name] for name in arguments.configuration or []]
        self.rotation: list[Configuration] = chosen or rotation(self.build)

    def run_batch(self, number: int, seeds: range) -> Coverage | None:
        round_number, turn = divmod(number, len(self.rotation))
        configuration = self.rotation[turn]
        with tempfile.TemporaryDirectory(prefix="hexart-differ-") as folder:
            batch = Batch(self.build, self.native, seeds, Path(folder))
            try:
                if self.is_java:
                    batch.write_java()
                    batch.compare_with_hotspot()
                else:
                    batch.write_dex()
                batch.compare(configuration, verifies=round_number % ROUNDS_PER_VERIFIED_ROUND == 0)
            except Failure as failure:
                print(f"FAILED {seeds[0]}-{seeds[-1]} ({configuration.name}): {failure}", flush=True)
                if isinstance(failure, Difference) and not self.is_java:
                    options = f"--build {self.build.folder} --configuration {configuration.name}"
                    print(f"shrink it: {sys.argv[0]} {seeds[0]}-{failure.seed} {options} --reduce FOLDER", flush=True)
                return None
        return batch.coverage

    def run(self, seeds: range, jobs: int) -> bool:
        batches = [seeds[start:][:BATCH_SIZE] for start in range(0, len(seeds), BATCH_SIZE)]
        with ThreadPoolExecutor(jobs) as pool:
            results = list(pool.map(self.run_batch, range(len(batches)), batches))
        total = Coverage()
        for coverage in filter(None, results):
            total.add(coverage)
        if self.is_java:
            total.unused_opcodes.clear()
        if total.programs:
            report(total)
        seconds, failures = sum(os.times()[:4]), results.count(None)
        print(f"{len(seeds)} programs on {self.build.isa}, {failures} batches failed, {seconds:.0f} s of CPU")
        return None not in results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=parse_seeds, help="FIRST-LAST, or how many from 1")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder (default: build)")
    parser.add_argument("--configuration", choices=CONFIGURATIONS, action="append", help="(default: all, in turn)")
    parser.add_argument("--java", action="store_true", help="generate Java source, and compare with HotSpot too")
    parser.add_argument("--reduce", type=Path, metavar="FOLDER", help="shrink the last program, and leave it there")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="batches at a time (default: all cores)")
    parser.add_argument("--timeout", type=float, default=120, help="seconds a command, x5 if emulated (default: 120)")
    arguments = parser.parse_args()
    if arguments.reduce and (arguments.java or len(arguments.configuration or []) != 1):
        parser.error("--reduce needs one --configuration, and cannot shrink Java source")

    try:
        campaign = Campaign(arguments)
        if not arguments.reduce:
            return 0 if campaign.run(arguments.seeds, arguments.jobs) else 1
        folder = arguments.reduce.resolve()
        folder.mkdir(parents=True, exist_ok=True)
        batch = reduce(campaign.build, campaign.native, campaign.rotation[0], arguments.seeds, folder)
        print(listing(batch))
        batch.compare(campaign.rotation[0], verifies=True)
    except Difference as difference:
        print(difference)
    except (Failure, OSError) as failure:
        sys.exit(f"{parser.prog}: {failure}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
