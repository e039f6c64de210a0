"""Times hexart against HotSpot on kernels, start-up and applications. See README.md."""

import argparse
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NoReturn

from .cases import GROUPS, KINDS, Case
from .class_path import library_jars
from .process import GNU_TIME
from .vms import USUAL, VMS


def die(message: str) -> NoReturn:
    print(f"compare: {message}", file=sys.stderr)
    sys.exit(2)


def names_among(known: Collection[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        given = list(dict.fromkeys(text.split(",")))
        if unknown := [name for name in given if name not in known]:
            raise argparse.ArgumentTypeError(f"unknown: {', '.join(unknown)}; choose from {', '.join(known)}")
        return given
    return names


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def folder(text: str) -> Path:
    return Path(text).resolve()


def home_of(program: str) -> Path | None:
    """The folder above the `bin` that the program really is in."""
    found = shutil.which(program)
    return Path(found).resolve().parents[1] if found else None


def parse_options(cases: list[Case]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    case_names = names_among([case.name for case in cases])
    add = parser.add_argument_group("cases (NAMES are separated by commas)").add_argument
    add("--kind", type=names_among(KINDS), default=KINDS, metavar="NAMES", help=", ".join(KINDS))
    add("--group", type=names_among(GROUPS), default=GROUPS, metavar="NAMES", help=", ".join(GROUPS))
    add("--only", type=case_names, metavar="NAMES", help="just these cases")
    add("--skip", type=case_names, default=[], metavar="NAMES", help="not these cases")
    add("--kotlin", type=folder, default=home_of("kotlinc"), metavar="DIR",
        help="Kotlin, or a conda environment that has it (default: that of kotlinc on PATH)")
    add = parser.add_argument_group("VMs").add_argument
    add("--vm", type=names_among(VMS), metavar="NAMES", help=f"the reference first: {', '.join(VMS)}")
    add("--hexart", metavar="PATH", help="the hexart executable")
    add("--jdk17", type=folder, default=home_of("javac"), metavar="DIR", help="JDK 17 (default: that of javac on PATH)")
    add("--jdk25", type=folder, metavar="DIR", help="JDK 25")
    add("--dex", action="store_true", help="hexart runs dex instead of jars")
    add("--no-boot-image", action="store_true", help="do not run `hexart daemon --once` at set-up")
    add("--emulator", type=shlex.split, default=[], metavar="CMD", help="goes before every VM: 'qemu-arm -L SYSROOT'")
    add("--target-jdk", type=folder, metavar="DIR", help="the JRE that the HotSpot rows run under the emulator")
    add = parser.add_argument_group("measurement").add_argument
    add("--runs", type=positive, default=5, metavar="N", help="timed runs per case and VM (default: 5)")
    add("--rounds", type=positive, default=20, metavar="N", help="rounds per kernel run (default: 20)")
    add("--scale", type=positive, default=100, metavar="PERCENT",
        help="the size of a kernel, or of an application's measured input (default: 100)")
    add("--timeout", type=positive, default=600, metavar="SECONDS", help="limit per process (default: 600)")
    add("--json", action="store_true", help="print one JSON document, and the tables on stderr")
    options = parser.parse_args()
    if options.kotlin and (options.kotlin / "libexec/kotlin").is_dir():
        options.kotlin /= "libexec/kotlin"
    options.vm = options.vm or [name for name in USUAL if getattr(options, VMS[name].launcher)]
    check_launchers(options)
    return options


def check_launchers(options: argparse.Namespace) -> None:
    if not options.jdk17:
        die("javac is not on PATH; give --jdk17")
    for name in options.vm:
        vm = VMS[name]
        given = getattr(options, vm.launcher) or die(f"{name} needs --{vm.launcher}")
        program = given if vm.is_hexart else str(given / "bin/java")
        found = shutil.which(program) or die(f"cannot execute {program}")
        if vm.is_hexart:
            options.hexart = os.path.abspath(found)


def select_cases(cases: list[Case], options: argparse.Namespace) -> list[Case]:
    """The cases asked for that one of the VMs can run. Dies if something that they need is not installed."""
    launchers = {VMS[name].launcher for name in options.vm}
    cases = [case for case in cases
             if case.kind in options.kind and case.group in options.group and launchers & set(case.launchers)
             and case.name in (options.only or [case.name]) and case.name not in options.skip
             and (case.runs_as_dex or not options.dex)]
    missing = set() if GNU_TIME.exists() else {"time"}
    for case in cases:
        if all(jar.exists() for jar in library_jars(case, options.kotlin)):
            continue
        if case.needs_kotlin:
            die(f"found no Kotlin compiler; install conda-forge's kotlin and give --kotlin, or --skip {case.name}")
        missing |= set(case.packages)
    if missing:
        die(f"missing Debian packages; run: apt-get install --no-install-recommends {' '.join(sorted(missing))}")
    return cases or die("no case selected")
