"""Runs whole programs, dex (tests/conformance) and Java (tests/programs), in each of the VM's modes."""

import difflib
import json
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path

from harness.core import TESTS, Build, Case, Command, Outcome, decode
from harness.images import build_boot_image, install_boot_image
from harness.java import compile_programs


@dataclass(frozen=True)
class Mode:
    """Options of `run`, and the counters of -Xstats which show that they took effect."""

    options: tuple[str, ...] = ()
    zero: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    has_boot_image: bool = False
    compiler_filter: str | None = None  # For the program's image. With a profile, it comes from a training run.
    cross_compiles: bool = False  # The native build compiles the program's image.
    is_portable: bool = False  # LLVM compiles all of the program's methods, and none of the JDK's.
    reruns: tuple["Mode", ...] = ()  # Further runs from the same image.
    converts: bool = False  # A Java program runs as `hexart dex` converted it.


IDLE_DEBUGGER_AGENT = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0"
WITHOUT_JIT = Mode(("-Xusejit:false",), zero=("jit_methods",), positive=("aot_methods",))
EARLY = ("-Xjitthreshold:8", "-Xcompiler-option", "wait")

MODES = {
    "default": Mode(),
    "int": Mode(("-Xint",), zero=("jit_methods",)),
    "jit": Mode(("-Xjitthreshold:0",), positive=("jit_methods",)),
    "graph-color": Mode(("-Xjitthreshold:0", "--register-allocation-strategy=graph-color"), positive=("jit_methods",)),
    "dex": Mode(converts=True),
    "dex-jit": Mode(("-Xjitthreshold:0",), positive=("jit_methods",), has_boot_image=True, converts=True),
    "quick": Mode(("-Xjitthreshold:0", "--compiler-backend=quick"), positive=("jit_methods",)),
    "check-jni": Mode(("-Xcheck:jni",)),
    "debugged": Mode(("-Xjitthreshold:0", IDLE_DEBUGGER_AGENT), positive=("jit_methods",)),
    "stress": Mode(("-Xgc:stress",), positive=("collections",)),
    **{
        name: Mode(options, positive=(counter,), has_boot_image=True)
        for name, counter, options in (
            ("collect", "forced_collections", ("-Xstress:collect", *EARLY)),
            ("deoptimize", "forced_deoptimizations", ("-Xstress:deoptimize", *EARLY)),
            ("osr", "osr_methods", ("-Xstress:osr",)),
            ("wrong-profile", "falsified_profiles", ("-Xstress:profile", *EARLY)),
            ("tiny-cache", "code_evictions", ("-Xjitthreshold:0", "-Xcompiler-option", "code-cache-kb=16")),
        )
    },
    "boot": Mode(zero=("aot_methods",), has_boot_image=True),
    **{
        name: Mode(positive=("aot_methods",), has_boot_image=True, compiler_filter=name, reruns=(WITHOUT_JIT,))
        for name in ("speed", "speed-profile")
    },
    "cross": Mode(("-Xusejit:false",), ("jit_methods",), ("aot_methods",), has_boot_image=True, cross_compiles=True),
    "portable": Mode(
        ("-Xusejit:false",),
        ("jit_methods",),
        ("aot_methods",),
        is_portable=True,
        reruns=(
            Mode(("-Xjitthreshold:0",), positive=("aot_methods", "jit_methods")),
            # From an image, some programs allocate too little for any collection.
            Mode(("-Xgc:stress",), positive=("aot_methods",)),
        ),
    ),
}
MIN_PORTABLE_SHARE = 0.95


def check_output(outcome: Outcome, expected_file: Path) -> None:
    expected = decode(expected_file.read_bytes())
    lines = difflib.unified_diff(expected.split("\n"), outcome.stdout.split("\n"), "expected", "actual", lineterm="")
    outcome.require(outcome.stdout == expected, "wrong output\n" + "\n".join(islice(lines, 40)))


def check_counters(outcome: Outcome, stats_file: Path, mode: Mode) -> None:
    outcome.require(stats_file.exists(), "-Xstats wrote no file")
    stats = json.loads(stats_file.read_text())
    for counter in ("bailouts", *mode.zero):
        outcome.require(stats.get(counter) == 0, f"{counter} should be 0: {stats}")
    for counter in mode.positive:
        outcome.require(stats.get(counter, 0) > 0, f"{counter} should be positive: {stats}")


def compile_ahead(build: Build, compiler_filter: str, arguments: Command, expected_file: Path, scratch: Path) -> None:
    if compiler_filter.endswith("-profile"):
        check_output(build.hexart(["run", *arguments], scratch), expected_file)
    class_path = arguments[arguments.index("-cp") + 1]
    outcome = build.hexart(["compile", f"--dex-file={class_path}", f"--compiler-filter={compiler_filter}"], scratch)
    outcome.require_status(0)
    outcome.require(not outcome.stderr, "the compiler bailed out")


def cross_compile(build: Build, arguments: Command, expected_file: Path, scratch: Path) -> Path:
    """Profiles on the build's ISA, and returns the image that the native build makes for it."""
    class_path = arguments[arguments.index("-cp") + 1]
    profile, image = scratch / "device.prof", scratch / "device.image"
    check_output(build.hexart(["run", *arguments], scratch), expected_file)
    build.hexart(["profile", "merge", "-cp", class_path, "-o", profile], scratch).require_status(0)
    native = build.native()
    device = [f"--instruction-set={build.isa}", f"--boot-image={build_boot_image(build)}", f"--profile-file={profile}"]
    outcome = native.hexart(["compile", *device, f"--dex-file={class_path}", f"--oat-file={image}"], scratch)
    outcome.require_status(0)
    outcome.require(not outcome.stderr, "the compiler bailed out")
    return image


def compile_portably(build: Build, arguments: Command, scratch: Path) -> Path:
    image = scratch / "portable.image"
    options = [f"--instruction-set={build.isa}", f"--boot-image={build_boot_image(build)}", f"--oat-file={image}"]
    options += ["--compiler-backend=portable", "--compiler-filter=everything", "--dump-stats"]
    outcome = build.native().hexart(["compile", *options, arguments[arguments.index("-cp") + 1]], scratch)
    outcome.require_status(0)
    outcome.require(not outcome.stderr, "the compiler bailed out")
    counts = {name: int(count) for name, count in re.findall(r"^(\w+) methods +(\d+)$", outcome.stdout, re.MULTILINE)}
    outcome.require(counts["portable"] >= MIN_PORTABLE_SHARE * counts["compiled"], f"too few:\n{outcome.stdout}")
    return image


def check_program(build: Build, mode: Mode, arguments: Command, expected_file: Path, scratch: Path) -> None:
    if mode.has_boot_image:
        install_boot_image(build, scratch)
    if mode.compiler_filter:
        compile_ahead(build, mode.compiler_filter, arguments, expected_file, scratch)
    if mode.cross_compiles:
        arguments = [f"-Ximage:{cross_compile(build, arguments, expected_file, scratch)}", *arguments]
    if mode.is_portable:
        arguments = [f"-Ximage:{compile_portably(build, arguments, scratch)}", *arguments]
    for number, each in enumerate((mode, *mode.reruns)):
        stats_file = scratch / f"stats-{number}.json"
        outcome = build.hexart(["run", *each.options, f"-Xstats:{stats_file}", *arguments], scratch)
        outcome.require_status(0)
        check_output(outcome, expected_file)
        check_counters(outcome, stats_file, each)


def conformance_cases(build: Build, modes: Sequence[str]) -> Iterator[Case]:
    for program in sorted((TESTS / "conformance").glob("*/classes.*")):
        folder = program.parent
        options_file = folder / "vm-options.txt"
        options = options_file.read_text().split() if options_file.exists() else []
        arguments = [*options, "-cp", str(program), "Main"]
        for mode in (mode for mode in modes if not MODES[mode].converts):
            run = partial(check_program, build, MODES[mode], arguments, folder / "expected.txt")
            yield Case(f"{folder.name} ({mode})", run)


def convert(build: Build, classes: Path, program: str, scratch: Path) -> str:
    """Returns a class path on which the folder serves only those programs that read class files."""
    output = scratch / "program.dex"
    inputs = [classes / f"{program}.class", *sorted(classes.glob(f"{program}$*.class"))]
    build.hexart(["dex", *inputs, "-o", output], scratch).require_status(0)
    return f"{output}:{classes}"


def java_cases(build: Build, modes: Sequence[str], name: str) -> Iterator[Case]:
    """Only the programs whose names contain `name` are compiled."""
    sources = sorted(source for source in (TESTS / "programs").glob("*.java") if name in source.stem)
    classes = build.folder / "tests/programs"
    compile_once = cache(partial(compile_programs, build, sources, classes))

    def run(source: Path, mode: Mode, scratch: Path) -> None:
        compile_once()
        options = shlex.split(" ".join(re.findall(r"^// OPTIONS:(.*)", source.read_text("utf-8"), re.MULTILINE)))
        if source.with_suffix(".c").exists():
            options.append(f"-Djava.library.path={classes}")
        class_path = convert(build, classes, source.stem, scratch) if mode.converts else str(classes)
        arguments = [*options, "-cp", class_path, source.stem]
        check_program(build, mode, arguments, source.with_suffix(".expected"), scratch)

    for source in sources:
        can_be_dex = not re.search(r"^// NOT AS DEX:", source.read_text("utf-8"), re.MULTILINE)
        for mode in (mode for mode in modes if can_be_dex or not MODES[mode].converts):
            # LLVM would compile the whole folder for each of them.
            if not MODES[mode].is_portable:
                yield Case(f"{source.stem} ({mode})", partial(run, source, MODES[mode]))
