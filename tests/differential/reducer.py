"""Shrinks a random program that fails, by having the generator leave out ever more of its parts."""

from itertools import product
from pathlib import Path

from differential.comparison import Batch, Difference
from differential.configurations import Configuration
from harness.core import Build, Failure


def fails(batch: Batch, configuration: Configuration, verifies: bool, omitted: frozenset[int]) -> bool:
    batch.write_dex(omitted)
    try:
        batch.compare(configuration, verifies)
    except Difference as difference:
        return difference.seed == batch.seeds[-1]
    except Failure:
        # Without those parts, the interpreter refuses the program too.
        pass
    return False


def reduce(build: Build, native: Build, configuration: Configuration, seeds: range, folder: Path) -> Batch:
    """The last of `seeds` fails. Those before it stay only if it needs the profiles that they leave in shared code."""
    omitted: frozenset[int] = frozenset()
    for context, verifies in product((seeds[-1:], seeds[-8:], seeds), (False, True)):
        batch = Batch(build, native, context, folder)
        if fails(batch, configuration, verifies, omitted):
            break
    else:
        raise Failure(f"program {seeds[-1]} does not fail in the configuration {configuration.name}")

    # A statement's parts follow it, so runs of parts are what can go together.
    parts = range(batch.write_dex())
    length = len(parts)
    while True:
        kept = [part for part in parts if part not in omitted]
        length = (length + 1) // 2
        before = omitted
        for start in range(0, len(kept), length):
            trial = omitted | frozenset(kept[start:][:length])
            if fails(batch, configuration, verifies, trial):
                omitted = trial
        if length == 1 and omitted == before:
            break
    batch.write_dex(omitted)
    return batch


def listing(batch: Batch) -> str:
    """The code of the batch's last program."""
    outcome = batch.native.hexart(["dump", f"--class=P{batch.seeds[-1]}", batch.programs], batch.folder)
    outcome.require_status(0)
    return outcome.stdout
