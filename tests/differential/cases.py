"""The `random` suite: a seeded slice of what tests/differ.py does at length."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from differential.comparison import HERE, Batch, Coverage, Difference
from differential.configurations import CONFIGURATIONS, Configuration, usable
from differential.java_source import HUGE_SEED
from differential.reducer import listing, reduce
from harness.core import ROOT, Build, Case, Command, Failure, Outcome
from harness.images import install_boot_image
from harness.java import compile_programs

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


def faulty_batch(build: Build, scratch: Path) -> tuple[Build, Batch, int]:
    """The build of miscompile.cc, and the first program that it gets wrong."""
    faulty = replace(build, folder=build.folder / "tests/differential")
    batch = Batch(faulty, build, range(2, 400), scratch)
    batch.write_dex()
    try:
        batch.compare(CONFIGURATIONS["trained"])
    except Difference as difference:
        return faulty, batch, difference.seed
    raise Failure("no program shows the wrong pass")


def check_reducer(build: Build, scratch: Path) -> None:
    faulty, batch, seed = faulty_batch(build, scratch)
    whole = Batch(faulty, build, range(seed, seed + 1), scratch)
    whole.write_dex()
    before = listing(whole)
    after = listing(reduce(faulty, build, CONFIGURATIONS["trained"], range(batch.seeds[0], seed + 1), scratch))
    if "xor-int" not in after or 3 * len(after) > len(before):
        raise Failure(f"a listing of {len(before)} characters shrank to:\n{after}")


def check_bisection(build: Build, scratch: Path) -> None:
    faulty = replace(build, folder=build.folder / "tests/differential")
    compile_programs(build, [HERE / "Miscompiled.java"], scratch)
    install_boot_image(faulty, scratch)

    def bisect(vm: Build) -> Outcome:
        command: Command = [ROOT / "scripts/bisect", *vm.program("hexart"), "run", "-cp", scratch, "Miscompiled"]
        return build.execute(command, build.isolated_environment(scratch))

    outcome = bisect(faulty)
    outcome.require_status(0)
    expected = [
        "method: Miscompiled.guilty(I)I",
        "inlining: Miscompiled.flip(II)I at Miscompiled.guilty(I)I@7",
        "pass: reduce-strength",
    ]
    outcome.require(outcome.stdout.splitlines()[:3] == expected, outcome.stdout)
    outcome = bisect(build)
    outcome.require(outcome.status == 1 and "behaves as with -Xint" in outcome.stderr, "a sound build has no culprit")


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
        yield Case("reducer", partial(check_reducer, build))
        yield Case("bisection", partial(check_bisection, build))
    yield Case("java", partial(check_java, build, range(1, 1 + count), ["cold", "trained", "graph-color", "quick"]))
    yield Case("huge method", partial(check_java, build, range(HUGE_SEED, HUGE_SEED + 1), ["aot", "aot-quick"]))
