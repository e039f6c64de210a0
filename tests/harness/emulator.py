"""Runs a program on the emulated device of scripts/emulate, for a cross build for ARM64 or ARM32."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.core import ROOT, TESTS, Build, Case, Command
from harness.java import compile_programs


def check_device(build: Build, scratch: Path) -> None:
    classes = build.folder / "tests/emulator"
    compile_programs(build, [TESTS / "emulator/Device.java"], classes)
    file = "it's a $file"
    (scratch / file).write_text("sum:")
    arguments: Command = ["--isa", build.isa, "-cp", classes, "Device", file, "7"]
    outcome = build.execute([ROOT / "scripts/emulate", *arguments], cwd=scratch)
    outcome.require_status(7)
    outcome.require(outcome.stdout == "sum: 39999800000\n", f"wrong output: {outcome.stdout}")
    outcome.require(outcome.stderr.endswith("on stderr\n"), "the program's stderr is missing")
    outcome.require("from its own image" in outcome.stderr, "the second run used no AOT code")
    outcome.require("different output" not in outcome.stderr, "the first run went wrong")


def emulator_cases(build: Build) -> Iterator[Case]:
    yield Case("a program runs, is compiled, and runs from AOT code", partial(check_device, build))
