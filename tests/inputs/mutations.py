"""Damages our own dex files and jars, repairs their checksums, and runs them. HEXART_TEST_SEEDS chooses the seeds."""

import random
import re
import resource
import shutil
import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.cases import Shell
from harness.core import TESTS, Build, Case, Failure, Outcome, chosen_seeds
from harness.images import install_boot_image
from harness.java import compile_programs

from inputs.dex_builder import with_checksum
from inputs.zip_builder import build_zip

RUNS_PER_SEED = 50
TIME_LIMIT = 10
MEMORY_LIMIT_KIB = 2 << 20
STILL_RUNNING = 3  # The status that Watchdog.java gives.
# They are quick, and between them use most of both formats.
JAVA_PROGRAMS = ["class-init", "interface-methods", "lambdas-indy", "reflection-annotations", "stack-traces"]
DEX_PROGRAMS = [*JAVA_PROGRAMS, "method-handles", "smali-call-sites", "smali-control-flow", "smali-data-opcodes"]
EDGE_VALUES = [0, 1, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF]
# Compiles with a profile, so that guards fail, and checks what the code has done to the heap.
EAGER = ["-Xjitthreshold:10", "-Xstress:osr", "-Xgc:stress"]
CODE_SECTION = 0x2001


def mutate(rng: random.Random, original: bytes, span: range) -> bytes:
    data = bytearray(original)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, width = rng.choice(span), rng.choice([1, 2, 4])
        donor = rng.choice(span) & -2 | at & 1
        patch = rng.choice(
            [
                bytes([data[at] ^ 1 << rng.randrange(8)]),
                bytes([(data[at] + rng.choice([-1, 1])) & 0xFF]),
                rng.randbytes(width),
                rng.choice(EDGE_VALUES).to_bytes(4, rng.choice(["little", "big"]))[:width],
                original[donor:][:2 * width],
            ]
        )
        end = at + len(patch)
        data[at:end] = patch
    return bytes(data[: len(original)])


def code_span(dex: bytes) -> range:
    (map_offset,) = struct.unpack_from("<I", dex, 0x34)
    (count,) = struct.unpack_from("<I", dex, map_offset)
    sections = [struct.unpack_from("<H6xI", dex, map_offset + 4 + 12 * i) for i in range(count)]
    start = next(offset for kind, offset in sections if kind == CODE_SECTION)
    return range(start, min(offset for _, offset in sections if offset > start))


def damaged_dex(rng: random.Random) -> bytes:
    dex = (TESTS / "conformance" / rng.choice(DEX_PROGRAMS) / "classes.dex").read_bytes()
    return with_checksum(mutate(rng, dex, rng.choice([code_span(dex), range(12, len(dex))])))


def damaged_jar(rng: random.Random, build: Build) -> bytes:
    name = rng.choice(JAVA_PROGRAMS)
    classes = build.folder / "tests/mutations" / name
    compile_programs(build, sorted((TESTS / "conformance" / name / "src").glob("*.java")), classes)
    files = {file.name: file.read_bytes() for file in sorted(classes.glob("*.class"))}
    if rng.random() < 0.2:
        jar = build_zip(files)
        return mutate(rng, jar, range(jar.index(b"PK\1\2"), len(jar)))
    victim = rng.choice(["Main.class", rng.choice(list(files))])
    size = len(files[victim])
    # The code follows the constant pool.
    return build_zip({**files, victim: mutate(rng, files[victim], range(rng.choice([0, size // 2]), size))})


def judge(outcome: Outcome) -> str:
    outcome.require(outcome.status in (0, 1, STILL_RUNNING), f"exit status {outcome.status}")
    outcome.require(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < MEMORY_LIMIT_KIB, "it took over 2 GB")
    in_main = re.search(r"\tat (app//)?Main\.main\(", outcome.stderr) is not None
    if outcome.status == STILL_RUNNING:
        outcome.require(in_main, "it hangs outside the program")
        return "still running"
    outcome.require(outcome.status == 0 or outcome.stderr != "", "it failed in silence")
    return "ran" if outcome.status == 0 else "threw" if in_main else "refused"


def run_mutants(build: Build, seed: int, scratch: Path) -> None:
    install_boot_image(build, scratch)
    watchdog = Shell(build, scratch).jar("watchdog.jar", "Watchdog")
    capped, rng, tally = replace(build, timeout=TIME_LIMIT), random.Random(seed), Counter[str]()
    for number in range(RUNS_PER_SEED):
        file = scratch / ("mutant.jar" if number % 2 else "mutant.dex")
        file.write_bytes(damaged_jar(rng, build) if number % 2 else damaged_dex(rng))
        try:
            # What the verifier accepts must also be safe to compile, whether or not the run reaches it.
            image = ["--compiler-filter=everything", "-j1", "--dex-file", f"{watchdog}:{file}"]
            if number % 3 == 0 and (compiled := capped.hexart(["compile", *image], scratch)).status != 1:
                compiled.require_status(0)
            options = ["-Xmx256m", *(EAGER if number % 3 == 1 else [])]
            tally[judge(capped.hexart(["run", *options, "-cp", f"{watchdog}:{file}", "Watchdog"], scratch))] += 1
        except Failure as failure:
            kept = shutil.copy(file, build.folder / f"tests/mutations/{seed}-{number}{file.suffix}")
            raise Failure(f"{kept}: {failure}") from None
    print(f"# seed {seed}: {dict(sorted(tally.items()))}")
    if RUNS_PER_SEED - tally["refused"] < RUNS_PER_SEED // 5:
        raise Failure("fewer than a fifth reached main")


def mutation_cases(build: Build) -> Iterator[Case]:
    (build.folder / "tests/mutations").mkdir(parents=True, exist_ok=True)
    for seed in chosen_seeds("1-2"):
        yield Case(f"seed-{seed}", partial(run_mutants, build, seed))
