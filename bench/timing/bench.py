"""Measures one case on every VM."""

import argparse
import hashlib
import re
import shutil
import sys
from pathlib import Path
from statistics import median

from .cases import SUITE, Case
from .class_path import compiled_jar, joined, library_jars, with_manifest_jars
from .filler import write_filler
from .process import Command, Failure, Runner
from .results import Result, Sample
from .vms import VMS, Vm

TRAINING_SCALE = 70  # Of an application, whatever the scale that is measured.


def make_empty(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def steady_round_ms(log: str, expected: int) -> float:
    rounds = [int(micros) for micros in re.findall(r"^round \d+: (\d+) us$", log, re.MULTILINE)]
    if len(rounds) != expected:
        raise Failure(f"{len(rounds)} of {expected} rounds reported")
    return max(median(rounds[len(rounds) // 2:]), 1) / 1000


def output_digest(stdout: bytes, out: Path) -> str:
    digest = hashlib.sha256(stdout)
    for path in sorted(path for path in out.rglob("*") if path.is_file()):
        digest.update(bytes(path.relative_to(out)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


class Bench:
    """What all cases share: the options, the cache and the boot image."""

    def __init__(self, options: argparse.Namespace, work: Path) -> None:
        self.options = options
        self.work = work
        self.cache = work / "cache"  # Always this path; its content is restored before every run.
        self.runner = Runner(work, self.cache, options.timeout)
        self.primed = self.prime_hexart() if any(VMS[name].is_hexart for name in options.vm) else None

    def hexart(self, *arguments: str | Path) -> Command:
        return [*self.options.emulator, self.options.hexart, *arguments]

    def launcher(self, vm: Vm) -> Command:
        if vm.is_hexart:
            return self.hexart("run")
        java = (self.options.target_jdk or getattr(self.options, vm.launcher)) / "bin/java"
        # HotSpot's own warnings go to stdout unless redirected.
        return [*self.options.emulator, java, "-Xlog:disable", "-Xlog:all=warning:stderr"]

    def restore_cache(self, snapshot: Path | None) -> None:
        make_empty(self.cache)
        if snapshot:
            shutil.copytree(snapshot, self.cache, symlinks=True, dirs_exist_ok=True)

    def prime_hexart(self) -> Path:
        """Keeps what one hello and the daemon leave in an empty cache: every hexart row starts from it."""
        # A folder, so that it is another program than the hello case, whose first run must find no image.
        hello = self.work / "hello"
        shutil.unpack_archive(compiled_jar(self.runner, self.options.jdk17, ["apps/Hello.java"], []), hello, "zip")
        self.restore_cache(None)
        self.runner.run(self.hexart("run", "-cp", hello, "Hello"))
        if not self.options.no_boot_image:
            self.runner.run(self.hexart("daemon", "--once"))
        return self.cache.rename(self.work / "primed")


class Trial:
    """One case, with its inputs and class path set up."""

    def __init__(self, bench: Bench, case: Case) -> None:
        self.bench = bench
        self.case = case
        self.options = bench.options
        self.runner = bench.runner
        self.folder = make_empty(bench.work / "case")
        for which, scale in (("train", TRAINING_SCALE), ("measure", self.options.scale)):
            cwd = make_empty(self.folder / which)
            if case.kind == "apps":
                self.runner.run([sys.executable, SUITE / "apps/generate.py", case.name, which, str(scale)], cwd)
        self.jars = library_jars(case, self.options.kotlin)
        if case.sources:
            self.jars.insert(0, compiled_jar(self.runner, self.options.jdk17, case.sources, self.jars))
        if case.filler:
            self.jars[:0] = write_filler(self.folder, **case.filler)

    def class_path(self, vm: Vm) -> str:
        if not vm.is_hexart or not (self.options.dex or self.case.convert):
            return joined(self.jars)
        from_d8 = SUITE / f"kernels/{self.case.name}.dex"
        if from_d8.exists():
            return str(from_d8)
        converted = self.folder / (self.case.convert or "program.zip")
        if not converted.exists():
            self.runner.run(self.bench.hexart("dex", *with_manifest_jars(self.jars), "-o", converted))
        return str(converted)

    def arguments(self, which: str) -> list[str]:
        if self.case.kind == "kernels":
            scale = self.options.scale if which == "measure" else (self.options.scale + 1) // 2
            return [str(self.options.rounds), str(scale)]
        arguments: list[str] = []
        for word in self.case.args:
            if "*" in word:
                arguments += sorted(path.name for path in (self.folder / which).glob(word))
            else:
                arguments.append(word.format(suite=SUITE, jdk17=self.options.jdk17, kotlin=self.options.kotlin,
                                             input=which))
        return arguments

    def launch(self, vm: Vm, which: str) -> tuple[Sample, str]:
        """Runs the `train` or `measure` input. Returns its cost, and a digest of stdout and out/."""
        cwd = self.folder / which
        out = make_empty(cwd / "out")
        make_empty(cwd / "tmp")
        flags = [flag.format(cache=self.bench.cache) for flag in (vm.options if which == "measure" else vm.train or ())]
        outcome = self.runner.run([*self.bench.launcher(vm), *flags, *self.case.options, "-cp", self.class_path(vm),
                                   self.case.main, *self.arguments(which)], cwd)
        if self.case.kind == "kernels":
            outcome.cost.ms = steady_round_ms(outcome.stderr, self.options.rounds)
        return outcome.cost, output_digest(outcome.stdout, out)

    def train(self, name: str) -> Path | None:
        """Trains the VM if it learns. Returns the cache that each of its timed runs starts from."""
        vm = VMS[name]
        snapshot = self.bench.primed if vm.is_hexart else None
        if vm.train is None:
            return snapshot
        self.bench.restore_cache(snapshot)
        self.launch(vm, "train")
        if vm.is_hexart:
            self.runner.run(self.bench.hexart("daemon", "--once"))
        elif not any(self.bench.cache.iterdir()):
            raise Failure("the training run wrote no archive")
        return self.bench.cache.rename(self.folder / name)

    def measure(self) -> Result:
        names = [name for name in self.options.vm if VMS[name].launcher in self.case.launchers]
        samples: dict[str, list[Sample]] = {name: [] for name in names}
        snapshots: dict[str, Path | None] = {}
        errors: dict[str, str] = {}
        expected = None
        for _ in range(self.options.runs):
            for name in [name for name in names if name not in errors]:
                try:
                    if name not in snapshots:
                        snapshots[name] = self.train(name)
                    self.bench.restore_cache(snapshots[name])
                    sample, digest = self.launch(VMS[name], "measure")
                    if name == names[0] and expected is None:
                        expected = digest
                    if digest != expected:
                        raise Failure(f"output differs from {names[0]}" if expected else f"{names[0]} gave no result")
                    samples[name].append(sample)
                except Failure as failure:
                    errors[name] = str(failure)
        medians = {name: Sample.median(taken) for name, taken in samples.items() if name not in errors}
        return Result(self.case, medians, errors)
