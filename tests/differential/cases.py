"""The `random` suite: a seeded slice of what tests/differ.py does at length."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from differential.comparison import Batch, Coverage
from differential.configurations import CONFIGURATIONS, Configuration, usable
from differential.java_source import HUGE_SEED
from harness.core import Build, Case, Failure

# LLVM takes thirty times as long as the other back ends.
PORTABLE_COUNT = 25


def check_dex(build: Build, configuration: Configuration, seeds: range, coverage: Coverage, scratch: Path) -> None:
    batch = Batch(build, build.native(), seeds, scratch)
    batch.write_dex()
    batch.compare(configuration, verifies=True)
    coverage.add(batch.coverage)


def check_coverage(coverage: Coverage, _scratch: Path) -> None:
    if gaps := coverage.gaps():
        raise Failure(f"the cases before this one never used: {', '.join(gaps)}")


def check_java(build: Build, seeds: range, names: list[str], scratch: Path) -> None:
    batch = Batch(build, build.native(), seeds, scratch)
    batch.write_java()
    batch.compare_with_hotspot()
    for name in names:
        batch.compare(CONFIGURATIONS[name], verifies=True)


def random_cases(build: Build) -> Iterator[Case]:
    count = 60 if build.is_emulated else 200
    coverage = Coverage()
    chosen = [each for each in usable(build) if each.emulated_share or not build.is_emulated]
    for number, configuration in enumerate(chosen):
        first = 1 + number * count
        seeds = range(first, first + (PORTABLE_COUNT if configuration.is_portable else count))
        yield Case(f"dex ({configuration.name})", partial(check_dex, build, configuration, seeds, coverage))
    if not build.launcher:
        yield Case("dex uses every opcode and pass", partial(check_coverage, coverage))
    yield Case("java", partial(check_java, build, range(1, 1 + count), ["cold", "trained", "graph-color", "quick"]))
    yield Case("huge method", partial(check_java, build, range(HUGE_SEED, HUGE_SEED + 1), ["aot", "aot-quick"]))
