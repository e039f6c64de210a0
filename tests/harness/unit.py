"""Runs each Catch2 test case in a process of its own, so that a crash or a hang fails only that case."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.core import Build, Case

AREAS = ("libdexfile", "runtime", "compiler")


def check_case(build: Build, program: list[str], name: str, scratch: Path) -> None:
    literal_name = re.sub(r'[\\,\[\]"~-]', r"\\\g<0>", name)
    env = {"HEXART_JDK": str(build.host_jdk)}
    build.execute([*program, "--warn", "NoTests", literal_name], env, scratch).require_status(0)


def unit_cases(build: Build, area: str) -> Iterator[Case]:
    program = build.program(f"tests/unit/{area}-test")
    listing = build.execute([*program, "--list-test-names-only"])
    names = listing.stdout.splitlines()
    # Catch2 exits with the number of cases that it listed.
    listing.require(listing.status in (0, min(len(names), 255)), "could not list the test cases")
    for name in names:
        yield Case(name, partial(check_case, build, program, name))
