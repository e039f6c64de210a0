#!/usr/bin/env python3
"""Runs one test suite against a build, and reports in TAP. It does not build hexart: scripts/test does."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import debugging
from android import android_cases
from cache import cache_cases
from cli import compile_cases, dex_cases, embedding_cases, help_cases, launcher_cases, portable_cases, process_cases
from cli import diagnosis_cases, profile_cases, view_cases
from cli.cases import cli_cases
from differential.cases import random_cases
from harness.core import ROOT, Build, Case, Failure
from harness.emulator import emulator_cases
from harness.filecheck import filecheck_cases
from harness.install import install_cases
from harness.programs import MODES, conformance_cases, java_cases
from harness.unit import AREAS, unit_cases
from inputs import commands, odd_files
from inputs.mutations import mutation_cases

UNIT_SUITES = {f"unit-{area}": area for area in AREAS}


def find_cases(arguments: argparse.Namespace) -> list[Case]:
    build = Build.load(arguments.build.resolve(), arguments.timeout)
    modes = [name for name in arguments.mode or MODES if build.has_portable_backend or not MODES[name].is_portable]
    suites: dict[str, Callable[[], Iterable[Case]]] = {
        "conformance": partial(conformance_cases, build, modes),
        "programs": partial(java_cases, build, modes, arguments.name),
        "filecheck": partial(filecheck_cases, build),
        "random": partial(random_cases, build),
        "cli": partial(cli_cases, build),
        "compile": partial(cli_cases, build, compile_cases.CHECKS),
        "help": partial(cli_cases, build, help_cases.CHECKS),
        "install": partial(install_cases, build),
        "launcher": partial(cli_cases, build, launcher_cases.CHECKS),
        "dex": partial(cli_cases, build, dex_cases.CHECKS),
        "debugging": partial(cli_cases, build, debugging.CHECKS),
        "embedding": partial(cli_cases, build, embedding_cases.CHECKS),
        "portable": partial(cli_cases, build, portable_cases.CHECKS if build.has_portable_backend else []),
        "process": partial(cli_cases, build, process_cases.CHECKS),
        "profile": partial(cli_cases, build, profile_cases.CHECKS),
        "diagnosis": partial(cli_cases, build, diagnosis_cases.CHECKS),
        "view": partial(cli_cases, build, view_cases.CHECKS),
        "inputs": partial(cli_cases, build, [*odd_files.CHECKS, *commands.CHECKS]),
        "mutations": partial(mutation_cases, build),
        "cache": partial(cache_cases, build),
        "android": partial(android_cases, build),
        "emulator": partial(emulator_cases, build),
        **{suite: partial(unit_cases, build, area) for suite, area in UNIT_SUITES.items()},
    }
    return [case for case in suites[arguments.suite]() if arguments.name in case.name]


def passes(number: int, case: Case) -> bool:
    # In TAP, a hash sign starts a directive.
    title = f"{number} - {case.name.replace('#', ' ')}"
    try:
        with tempfile.TemporaryDirectory(prefix="hexart-test-") as scratch:
            case.run(Path(scratch))
    except (Failure, OSError, ValueError) as failure:
        print(f"not ok {title}", flush=True)
        # Meson shows only the stderr of a TAP test that fails.
        reason = f"{case.name}: {failure}"
        print("\n".join(f"    {line}" for line in reason.splitlines()), file=sys.stderr)
        return False
    print(f"ok {title}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    suites = ["conformance", "programs", "filecheck", "random", "cache", "emulator", "android", "portable"]
    suites += ["help", "install"]
    suites += ["cli", "launcher", "process", "embedding", "compile", "dex", "profile", "inputs", "mutations"]
    suites += ["debugging", "diagnosis", "view"]
    parser.add_argument("suite", choices=[*suites, *UNIT_SUITES])
    parser.add_argument("name", nargs="?", default="", help="run only the cases whose names contain this")
    parser.add_argument("--mode", choices=MODES, action="append", help="of conformance and programs (default: all)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder (default: build)")
    parser.add_argument("--timeout", type=float, default=120, help="seconds a command, x5 if emulated (default: 120)")
    arguments = parser.parse_intermixed_args()

    try:
        cases = find_cases(arguments)
    except (Failure, OSError) as failure:
        sys.exit(f"{parser.prog}: {failure}")
    if arguments.name and not cases:
        parser.error(f"no case of {arguments.suite} has '{arguments.name}' in its name")

    print(f"1..{len(cases)}")
    passed = sum(passes(number, case) for number, case in enumerate(cases, 1))
    print(f"# {passed} passed, {len(cases) - passed} failed")
    return 0 if passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
