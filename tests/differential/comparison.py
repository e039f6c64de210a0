"""Makes batches of random programs, and compares what they print in a configuration with the interpreter's output."""

import json
import re
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from differential.configurations import Configuration
from differential.java_source import program_text
from harness.core import ROOT, Build, Command, Failure, Outcome
from harness.images import build_boot_image, install_boot_image
from harness.java import compile_programs

HERE = Path(__file__).parent
GENERATOR = ROOT / "build/tests/differential/generate-programs"
MAIN_METHOD = ".run(IIJDLBox;I)J"
PASS_ROW = re.compile(r"^([\w-]+)(?: +[\d.]+){3} +(\d+)$", re.MULTILINE)
# What the switches of a comparison print.
CHATTER = re.compile(rf"^\[jit\] |^pass +runs|bytes of bytecode|{PASS_ROW.pattern}")
PASSES = re.findall(r'Pass k\w+\{"([\w-]+)"', (ROOT / "compiler/passes/pipeline.cc").read_text())


class Difference(Failure):
    def __init__(self, seed: int, complaint: str, outcome: Outcome) -> None:
        errors = [line for line in outcome.stderr.splitlines() if not CHATTER.search(line)]
        super().__init__("\n".join([f"program {seed} {complaint}", f"command: {outcome.command}", *errors[-25:]]))
        self.seed = seed


@dataclass
class Coverage:
    """What the programs have used, and what the compiler has done to their main methods."""

    unused_opcodes: set[int] = field(default_factory=lambda: set(range(256)))
    changes: Counter[str] = field(default_factory=Counter)  # By pass.
    programs: Counter[str] = field(default_factory=Counter)  # By configuration.

    def add(self, other: "Coverage") -> None:
        self.unused_opcodes &= other.unused_opcodes
        self.changes += other.changes
        self.programs += other.programs

    def gaps(self) -> list[str]:
        opcodes = [f"opcode {opcode:#04x}" for opcode in sorted(self.unused_opcodes)]
        return opcodes + [f"pass {name}" for name in PASSES if not self.changes[name]]


class Batch:
    """Programs that share a process, in a folder of their own. The native build makes all that it can."""

    def __init__(self, build: Build, native: Build, seeds: range, folder: Path) -> None:
        self.build, self.native, self.seeds, self.folder = build, native, seeds, folder
        self.support = ROOT / "build/tests/differential/classes"
        compile_programs(native, sorted(HERE.glob("Random*.java")), self.support)
        self.programs = folder / "programs"
        self.coverage = Coverage()
        self.expected: list[str] = []

    def write_dex(self, omitted_parts: frozenset[int] = frozenset()) -> int:
        """Returns the number of parts in the last program."""
        self.programs = self.folder / "programs.dex"
        numbers = [self.seeds[0], self.seeds[-1], *omitted_parts]
        outcome = self.native.execute([GENERATOR, self.programs, *map(str, numbers)])
        outcome.require_status(0)
        report = json.loads(outcome.stdout)
        self.coverage.unused_opcodes = set(report["unused_opcodes"])
        self.expected = []
        return int(report["parts"])

    def write_java(self) -> None:
        """The sources stay beside their classes."""
        self.programs.mkdir()
        sources = [self.programs / f"P{seed}.java" for seed in self.seeds]
        for seed, source in zip(self.seeds, sources):
            source.write_text(program_text(seed))
        compile_programs(self.native, [*sources, HERE / "RandomProgram.java"], self.programs)

    @property
    def class_path(self) -> str:
        return f"{self.support}:{self.programs}"

    @property
    def arguments(self) -> list[str]:
        return ["-cp", self.class_path, "RandomDriver", str(self.seeds[0]), str(self.seeds[-1])]

    def interpret(self) -> list[str]:
        if not self.expected:
            outcome = self.run(self.native, ["-Xint"])
            outcome.require_status(0)
            self.expected = outcome.stdout.splitlines()
        return self.expected

    def run(self, build: Build, options: Command, image: Path | None = None) -> Outcome:
        image = image or build_boot_image(build)
        return build.hexart(["run", f"-Ximage:{image}", *options, *self.arguments], self.folder)

    def check(self, outcome: Outcome) -> None:
        lines = outcome.stdout.splitlines()
        for position, expected in enumerate(self.interpret()):
            if position == len(lines):
                raise Difference(self.seeds[position], f"ends with status {outcome.status}", outcome)
            if lines[position] != expected:
                raise Difference(self.seeds[position], f"gives {lines[position]}, not {expected}", outcome)
        outcome.require_status(0)

    def compare_with_hotspot(self) -> None:
        self.check(self.native.execute([self.native.build_jdk / "bin/java", "-XX:+UseSerialGC", *self.arguments]))

    def compare(self, configuration: Configuration, verifies: bool = False) -> None:
        """With `verifies`, the compiler checks its graph after each pass, which doubles its time."""
        self.interpret()
        switches = ["time", f"filter={MAIN_METHOD}", *(["verify"] if verifies else [])]
        image = self.compile(configuration, switches) if configuration.compile_options else None
        stats_file = self.folder / "stats.json"
        options = [word for switch in ("wait", *switches) for word in ("-Xcompiler-option", switch)]
        options += [*configuration.options, "-verbose:jit", f"-Xstats:{stats_file}"]
        outcome = self.run(self.build, options, image)
        self.check(outcome)
        self.count_changes(outcome)
        stats = json.loads(stats_file.read_text())
        declined = [line for line in outcome.stderr.splitlines() if line.startswith("[jit] declined")]
        outcome.require(not declined, "\n".join(declined))
        # One program alone may have nothing to count.
        outcome.require(stats[configuration.counter] > 0 or len(self.seeds) < 10, f"no {configuration.counter}")
        compiled = set(re.findall(rf"compiled (P\d+){re.escape(MAIN_METHOD)}", outcome.stderr))
        self.coverage.programs[configuration.name] += len(self.seeds) if image else len(compiled)

    def compile(self, configuration: Configuration, switches: list[str]) -> Path:
        image, profile = self.folder / "programs.image", self.folder / "programs.prof"
        options = [*configuration.compile_options, *(f"--compiler-option={switch}" for switch in switches)]
        if configuration.is_trained:
            # Only the gentle calls, and nothing compiled, so that the profile is the same each time.
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
            install_boot_image(self.native, self.folder)
            training = ["run", "-Dgentle=true", f"-Xjitthreshold:{2**27}", *self.arguments]
            self.native.hexart(training, self.folder).require_status(0)
            merge: Command = ["profile", "merge", "-cp", self.class_path, "-o", profile]
            self.native.hexart(merge, self.folder).require_status(0)
            options.append(f"--profile-file={profile}")
        options += [f"--instruction-set={self.build.isa}", f"--boot-image={build_boot_image(self.build)}", "-j1"]
        options += [f"--dex-file={self.class_path}", f"--oat-file={image}"]
        outcome = self.native.hexart(["compile", *options], self.folder)
        if outcome.status != 0 or "hexart:" in outcome.stderr:
            culprit = re.search(r"\bP(\d+)\.", outcome.stderr)
            raise Difference(int(culprit[1]) if culprit else self.seeds[-1], "cannot be compiled", outcome)
        self.count_changes(outcome)
        return image

    def count_changes(self, outcome: Outcome) -> None:
        for name, changes in PASS_ROW.findall(outcome.stderr):
            self.coverage.changes[name] += int(changes)
