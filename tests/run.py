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
from cli import cases, compile_cases, dex_cases, diagnosis_cases, embedding_cases, help_cases, launcher_cases
from cli import portable_cases, process_cases, profile_cases, view_cases
from cli.cases import Check, cli_cases
from differential.cases import random_cases
from harness.core import ROOT, Build, Case, Failure
from harness.emulator import emulator_cases
from harness.filecheck import filecheck_cases
from harness.install import install_cases
from harness.programs import MODES, conformance_cases, java_cases
from harness.unit import AREAS, unit_cases
from inputs import commands, odd_files
from inputs.mutations import mutation_cases

# The suites whose cases each get a shell.
CHECKS: dict[str, list[Check]] = {
    "cli": cases.CHECKS,
    "compile": compile_cases.CHECKS,
    "debugging": debugging.CHECKS,
    "dex": dex_cases.CHECKS,
    "diagnosis": diagnosis_cases.CHECKS,
    "embedding": embedding_cases.CHECKS,
    "help": help_cases.CHECKS,
    "inputs": [*odd_files.CHECKS, *commands.CHECKS],
    "launcher": launcher_cases.CHECKS,
    "process": process_cases.CHECKS,
    "profile": profile_cases.CHECKS,
    "view": view_cases.CHECKS,
}

SUITES: dict[str, Callable[[Build], Iterable[Case]]] = {
    "android": android_cases,
    "cache": cache_cases,
    "emulator": emulator_cases,
    "filecheck": filecheck_cases,
    "install": install_cases,
    "mutations": mutation_cases,
    "portable": lambda build: cli_cases(build, portable_cases.CHECKS if build.has_portable_backend else []),
    "random": random_cases,
    **{suite: partial(cli_cases, checks=checks) for suite, checks in CHECKS.items()},
    **{f"unit-{area}": partial(unit_cases, area=area) for area in AREAS},
}


def find_cases(arguments: argparse.Namespace) -> list[Case]:
    build = Build.load(arguments.build.resolve(), arguments.timeout)
    modes = [name for name in arguments.mode or MODES if build.has_portable_backend or not MODES[name].is_portable]
    found: Iterable[Case]
    if arguments.suite == "conformance":
        found = conformance_cases(build, modes)
    elif arguments.suite == "programs":
        found = java_cases(build, modes, arguments.name)
    else:
        found = SUITES[arguments.suite](build)
    return [case for case in found if arguments.name in case.name]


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
    parser.add_argument("suite", choices=["conformance", "programs", *sorted(SUITES)])
    parser.add_argument("name", nargs="?", default="", help="run only the cases whose names contain this")
    parser.add_argument("--mode", choices=MODES, action="append", help="of conformance and programs (default: all)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder (default: build)")
    parser.add_argument("--timeout", type=float, default=120, help="seconds a command, x5 if emulated (default: 120)")
    arguments = parser.parse_intermixed_args()

    try:
        chosen = find_cases(arguments)
    except (Failure, OSError) as failure:
        sys.exit(f"{parser.prog}: {failure}")
    if arguments.name and not chosen:
        parser.error(f"no case of {arguments.suite} has '{arguments.name}' in its name")

    print(f"1..{len(chosen)}")
    passed = sum(passes(number, case) for number, case in enumerate(chosen, 1))
    print(f"# {passed} passed, {len(chosen) - passed} failed")
    return 0 if passed == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
