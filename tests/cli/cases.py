"""What a user sees of `hexart run`: the ways to name a program, options, exit statuses and error messages."""

import json
import shutil
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness.core import ROOT, TESTS, Build, Case, Outcome, collector
from harness.java import compile_programs

HELLO = ROOT / "docs/examples/hello/hello.dex"
GREETING = "Hello from dex\n"
LAUNCH_FAILED = 1
BAD_USAGE = 2


class Shell:
    """Runs hexart in one scratch folder."""

    def __init__(self, build: Build, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.classes = build.folder / "tests/cli"
        compile_programs(build, sorted((TESTS / "cli").glob("*.java")), self.classes)

    def hexart(self, *arguments: str | Path, **env: str) -> Outcome:
        return self.build.hexart(arguments, self.scratch, env)

    def probe(self, *arguments: str, options: tuple[str, ...] = ()) -> Outcome:
        return self.hexart("run", *options, "-cp", self.classes, "Probe", *arguments)

    def jar(self, name: str, *classes: str, main_class: str | None = None) -> str:
        with zipfile.ZipFile(self.scratch / name, "w", zipfile.ZIP_DEFLATED) as archive:
            if main_class:
                archive.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\r\nMain-Class: {main_class}\r\n\r\n")
            for entry in classes:
                archive.write(self.classes / f"{entry}.class", f"{entry}.class")
        return name


def prints(outcome: Outcome, stdout: str, status: int = 0) -> None:
    outcome.require_status(status)
    outcome.require(outcome.stdout == stdout, f"printed {outcome.stdout!r}, not {stdout!r}")
    outcome.require(not outcome.stderr, "wrote to stderr")


def complains(outcome: Outcome, status: int, *subjects: str) -> None:
    outcome.require_status(status)
    outcome.require(not outcome.stdout, f"wrote to stdout: {outcome.stdout!r}")
    for subject in subjects:
        outcome.require(subject in outcome.stderr, f"the message does not name {subject}")


def refuses(outcome: Outcome, status: int, *subjects: str) -> None:
    """The launcher's own errors take one line."""
    complains(outcome, status, *subjects)
    outcome.require(len(outcome.stderr.splitlines()) == 1, "the message should be one line")


Check = Callable[[Shell], None]
CHECKS: list[Check] = []
case = collector(CHECKS)


@case
def class_path_and_main_class(shell: Shell) -> None:
    prints(shell.hexart("run", "-cp", HELLO, "Hello"), GREETING)


@case
def class_path_mixes_dex_and_jar(shell: Shell) -> None:
    path = f"{HELLO}:{shell.jar('second.jar', 'Second')}"
    prints(shell.hexart("run", "-cp", path, "Second"), "second\n")
    prints(shell.hexart("run", "-cp", path, "Hello"), GREETING)


@case
def bare_dex_file(shell: Shell) -> None:
    prints(shell.hexart("run", HELLO), GREETING)


@case
def bare_apk(shell: Shell) -> None:
    with zipfile.ZipFile(shell.scratch / "hello.apk", "w") as archive:
        archive.write(HELLO, "classes.dex")
    prints(shell.hexart("run", "hello.apk"), GREETING)


@case
def bare_jar_follows_its_manifest(shell: Shell) -> None:
    prints(shell.hexart("run", shell.jar("app.jar", "Probe", "Second", main_class="Second")), "second\n")


@case
def bare_jar_runs_its_only_main(shell: Shell) -> None:
    prints(shell.hexart("run", shell.jar("app.jar", "NoMain", "Probe"), "echo", "a"), "echo|a\n")


@case
def bare_jar_with_two_mains_lists_them(shell: Shell) -> None:
    complains(shell.hexart("run", shell.jar("app.jar", "Probe", "Second")), LAUNCH_FAILED, "Probe", "Second")


@case
def jar_option(shell: Shell) -> None:
    prints(shell.hexart("run", "-jar", shell.jar("app.jar", "Probe", main_class="Probe"), "echo", "a"), "echo|a\n")


@case
def paths_with_spaces(shell: Shell) -> None:
    (shell.scratch / "my apps").mkdir()
    shutil.copy(HELLO, shell.scratch / "my apps/hello world.dex")
    prints(shell.hexart("run", "-cp", "my apps/hello world.dex", "Hello"), GREETING)
    prints(shell.hexart("run", "-jar", shell.jar("my apps/an app.jar", "Second", main_class="Second")), "second\n")


@case
def arguments_reach_the_program_unchanged(shell: Shell) -> None:
    prints(shell.probe("echo", "two words", "", "-Xint", "--help", "é"), "echo|two words||-Xint|--help|é\n")


@case
def system_exit_sets_the_status(shell: Shell) -> None:
    prints(shell.probe("exit", "42"), "", status=42)


@case
def uncaught_exception(shell: Shell) -> None:
    complains(shell.probe("throw", "boom"), 1, "java.lang.IllegalStateException: boom", "Probe.main(Probe.java:7)")


@case
def property_option(shell: Shell) -> None:
    prints(shell.probe("property", "key", options=("-Dkey=a=b c",)), "a=b c\n")


@case
def assertions_option(shell: Shell) -> None:
    prints(shell.probe("assertions"), "false\n")
    prints(shell.probe("assertions", options=("-ea",)), "true\n")


@case
def size_options(shell: Shell) -> None:
    outcome = shell.probe("heap", options=("-Xms8m", "-Xmx64m", "-Xss2m"))
    outcome.require_status(0)
    outcome.require(32 << 20 < int(outcome.stdout) <= 64 << 20, f"the heap limit is {outcome.stdout}")


@case
def verbose_class_option(shell: Shell) -> None:
    outcome = shell.probe("gc", options=("-verbose:class",))
    outcome.require_status(0)
    outcome.require("Probe" in outcome.stdout + outcome.stderr, "the main class is not listed")


@case
def stats_are_written_on_system_exit(shell: Shell) -> None:
    outcome = shell.probe("exit", "3", options=("-Xusejit:false", "-Xno-aot", "-Xstats:stats.json"))
    prints(outcome, "", status=3)
    stats = json.loads((shell.scratch / "stats.json").read_text())
    for counter in ("jit_methods", "aot_methods", "bailouts", "deoptimizations"):
        outcome.require(stats.get(counter) == 0, f"{counter} should be 0: {stats}")
    outcome.require({"collections", "gc_pause_max_ms"} <= stats.keys(), f"the collector's counters are absent: {stats}")
    spent = {activity for activity, milliseconds in stats["main_thread_ms"].items() if milliseconds > 0}
    outcome.require({"launch", "program", "profile_saving"} <= spent and "deoptimization" not in spent, str(stats))


@case
def missing_file(shell: Shell) -> None:
    refuses(shell.hexart("run", "absent.dex"), LAUNCH_FAILED, "absent.dex")
    refuses(shell.hexart("run", "-jar", "absent.jar"), LAUNCH_FAILED, "absent.jar")
    refuses(shell.hexart("run", "-cp", "absent.dex", "Hello"), LAUNCH_FAILED, "absent.dex")


@case
def missing_main_class(shell: Shell) -> None:
    refuses(shell.hexart("run", "-cp", HELLO, "com.example.Absent"), LAUNCH_FAILED, "com.example.Absent")


@case
def class_without_a_main_method(shell: Shell) -> None:
    refuses(shell.hexart("run", "-cp", shell.classes, "NoMain"), LAUNCH_FAILED, "NoMain", "main")


@case
def truncated_dex(shell: Shell) -> None:
    whole = HELLO.read_bytes()
    for length in (0, 20, len(whole) // 2, len(whole) - 1):
        (shell.scratch / "cut.dex").write_bytes(whole[:length])
        refuses(shell.hexart("run", "-cp", "cut.dex", "Hello"), LAUNCH_FAILED, "cut.dex")


@case
def missing_jdk(shell: Shell) -> None:
    absent = str(shell.scratch / "no-jdk")
    refuses(shell.hexart("run", HELLO, HEXART_JDK=absent), LAUNCH_FAILED, absent)


@case
def unknown_option(shell: Shell) -> None:
    refuses(shell.hexart("run", "-Xnonsense", HELLO), BAD_USAGE, "-Xnonsense")


@case
def malformed_option(shell: Shell) -> None:
    refuses(shell.hexart("run", "-Xmxlots", HELLO), BAD_USAGE, "-Xmx")
    refuses(shell.hexart("run", "-Xjitthreshold:soon", HELLO), BAD_USAGE, "-Xjitthreshold")
    refuses(shell.hexart("run", "-cp"), BAD_USAGE, "-cp")


@case
def unknown_command(shell: Shell) -> None:
    complains(shell.hexart("frobnicate"), BAD_USAGE, "frobnicate")


@case
def no_command(shell: Shell) -> None:
    complains(shell.hexart(), BAD_USAGE, "run")


def cli_cases(build: Build, checks: list[Check] = CHECKS) -> Iterator[Case]:
    def run(check: Check, scratch: Path) -> None:
        check(Shell(build, scratch))

    for check in checks:
        yield Case(check.__name__, partial(run, check))
