"""Profiles, perf, heap dumps, gdb and the JIT's log. See docs/diagnosis.md."""

import re
import shutil
import signal
import stat
from collections import Counter
from pathlib import Path

from cli.cases import GREETING, HELLO, LAUNCH_FAILED, Check, Shell, complains, prints, refuses
from harness.core import ROOT, TESTS, Outcome, collector
from harness.images import install_boot_image

CHECKS: list[Check] = []
case = collector(CHECKS)
KERNEL = ROOT / "bench/kernels/DenseSolver.dex"
HOTTEST = "DenseSolver.addScaled"
HEAP_LIBRARY = "/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar"
WAITING = ("-Xcompiler-option", "wait")


def observed(shell: Shell, *arguments: str, options: tuple[str, ...] = (), under: tuple[str, ...] = ()) -> Outcome:
    """`under` is a command that runs its further arguments."""
    run = [*shell.build.program("hexart"), "run", *options, f"-Djava.library.path={shell.classes}"]
    command = [*under, *run, "-cp", str(shell.classes), "Observed", *arguments]
    return shell.build.execute(command, shell.build.isolated_environment(shell.scratch), shell.scratch)


def read_collapsed(path: Path) -> list[tuple[list[str], int]]:
    lines = [line.rpartition(" ") for line in path.read_text().split("\n")[:-1]]
    stacks = [(frames.split(";"), int(time)) for frames, _, time in lines]
    if not all(re.fullmatch(r".+_\[[01jiangt]\]", frame) for frames, _ in stacks for frame in frames):
        raise ValueError(f"a frame is malformed in:\n{path.read_text()}")
    return stacks


def in_order(outcome: Outcome, text: str, *parts: str) -> None:
    found = re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)
    outcome.require(found is not None, f"not all of {parts}, in that order, are in:\n{text}")


def compile_kernel(shell: Shell) -> tuple[str, ...]:
    """Gives the options that run it as AOT code."""
    prints(shell.hexart("compile", "--dex-file", KERNEL, "--oat-file=image"), "")
    return ("-Ximage:image", "-Xusejit:false")


@case
def profile_names_the_hottest_method_in_each_tier(shell: Shell) -> None:
    for options, rounds, marks in (
        (("-Xint",), ("2", "10"), "0"),
        (("--compiler-backend=quick", *WAITING), ("6", "100"), "1"),
        (WAITING, ("30", "100"), "ij"),
        (compile_kernel(shell), ("30", "100"), "ia"),
    ):
        outcome = shell.hexart("run", "-Xprofile:stacks", *options, KERNEL, *rounds)
        outcome.require_status(0)
        stacks = read_collapsed(shell.scratch / "stacks")
        times: Counter[str] = Counter()
        for frames, time in stacks:
            times[frames[-1]] += time if frames[-1].startswith("DenseSolver") else 0
        strays = [frames for frames, _ in stacks if "hexart::interpreter::run_[n]" in frames]
        outcome.require(not strays, f"the interpreter is not shown as the methods that it runs: {strays}")
        hottest = times.most_common(1)[0][0]
        outcome.require(re.fullmatch(rf"{HOTTEST}_\[[{marks}]\]", hottest) is not None, f"{times.most_common(4)}")
        for frames in (frames for frames, _ in stacks if frames[-1] == hottest):
            in_order(outcome, ";".join(frames), "_[t];DenseSolver.main", "DenseSolver.round", "DenseSolver.fit")


@case
def profile_has_other_threads_and_the_collector(shell: Shell) -> None:
    outcome = observed(shell, "churn", options=("-Xprofile:stacks",))
    prints(outcome, "")
    stacks = "\n".join(";".join(frames) for frames, _ in read_collapsed(shell.scratch / "stacks"))
    pattern = r"^churn\\x3ber_\[t\];.*Observed\.churn.*Runtime\.gc_\[n\];.*hexart::collect_all_\[g\]"
    outcome.require(re.search(pattern, stacks, re.MULTILINE) is not None, f"no collection is in:\n{stacks}")
    outcome.require("Profiler::name_of" not in stacks, "the profiler has sampled itself")


@case
def profile_that_cannot_be_written(shell: Shell) -> None:
    refuses(shell.hexart("run", "-Xprofile:missing/stacks", HELLO), LAUNCH_FAILED, "missing/stacks", "No such file")
    outcome = shell.hexart("run", "-Xprofile:page.html", HELLO)
    prints(outcome, GREETING)
    outcome.require((shell.scratch / "page.html").read_text().endswith("</html>\n"), "the page is cut short")


def run_for_perf(shell: Shell, *arguments: str | Path, under: tuple[str, ...] = ()) -> tuple[Outcome, Path]:
    """Gives the map too, which the caller removes."""
    hexart = ["sh", "-c", 'echo $$ > pid; exec "$@"', "sh", *shell.build.program("hexart"), "run", "-Xperf"]
    environment = shell.build.isolated_environment(shell.scratch)
    outcome = shell.build.execute([*under, *hexart, *arguments], environment, shell.scratch)
    outcome.require_status(0)
    return outcome, Path(f"/tmp/perf-{(shell.scratch / 'pid').read_text().strip()}.map")


def take_perf_map(outcome: Outcome, path: Path) -> list[str]:
    lines = path.read_text().split("\n")[:-1]
    path.unlink()
    outcome.require(all(re.fullmatch(r"[0-9a-f]+ [0-9a-f]+ .+", line) for line in lines), "the map is malformed")
    return [line.split(maxsplit=2)[2] for line in lines]


@case
def perf_names_jit_and_aot_code(shell: Shell) -> None:
    record = ("perf", "record", "--quiet", "--no-buildid-cache", "--event=cpu-clock:u", "--output=perf.data")
    is_allowed = shell.build.execute([*record, "true"], cwd=shell.scratch).status == 0
    unmerged = ("-Xcompiler-option", "no-inlining", *WAITING)
    prints(shell.hexart("compile", "--dex-file", KERNEL, "--oat-file=image", "--compiler-option=no-inlining"), "")
    for options, tier in ((unmerged, "JIT code"), (("-Ximage:image", "-Xusejit:false"), "AOT code")):
        wanted = f"{HOTTEST}([D[DD)V [{tier}]"
        outcome, path = run_for_perf(shell, *options, KERNEL, "4", under=record if is_allowed else ())
        if is_allowed:
            report = shell.build.execute(["perf", "report", "--stdio", "--sort=symbol"], cwd=shell.scratch).stdout
            hottest = [line for line in report.splitlines() if "DenseSolver" in line][:1]
            outcome.require(wanted in "".join(hottest), f"perf reports:\n{report[:2000]}")
        outcome.require(wanted in take_perf_map(outcome, path), f"the map lacks {wanted}")


@case
def heap_dumps_open_in_visualvm(shell: Shell) -> None:
    prints(observed(shell, "dump", "bean", options=("-Xint",)), "heap.hprof: File exists\n")

    shutil.rmtree(shell.scratch / "cache")
    install_boot_image(shell.build, shell.scratch)
    options = ("-Xmx16m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=heap.hprof", "-Xjitthreshold:0")
    outcome = observed(shell, "dump", "exhaust", options=options)
    story = r"java.lang.OutOfMemoryError: Java heap space\n"
    story += r"Dumping heap to heap.hprof.1 ...\nHeap dump file created .*\n"
    outcome.require(re.fullmatch(story + "caught\ncaught\n", outcome.stdout) is not None, f"printed {outcome.stdout}")

    (shell.scratch / "dumps").mkdir()
    redirected = ("sh", "-c", 'exec "$@" > output', "sh")
    prints(observed(shell, "dump", "signal", options=("-XX:HeapDumpPath=dumps",), under=redirected), "")

    dumps = [shell.scratch / "heap.hprof", shell.scratch / "heap.hprof.1", *shell.scratch.glob("dumps/java_pid*.hprof")]
    outcome.require([stat.S_IMODE(dump.stat().st_mode) for dump in dumps] == [0o600] * 3, "others can read a dump")
    reader = [str(shell.build.build_jdk / "bin/java"), "-XX:TieredStopAtLevel=1", "-cp", str(HEAP_LIBRARY)]
    outcome = shell.build.execute([*reader, TESTS / "diagnosis/ReadHeap.java", *dumps])
    outcome.require_status(0)
    expected = """\
[element from class Observed, local from Observed.dump(Observed.java) of main, static from class Observed]
[72623859790382856, x, 0.5, 16909060, true]
17
"""
    outcome.require(outcome.stdout == expected * 3, f"VisualVM found:\n{outcome.stdout}")


@case
def heap_dump_that_does_not_fit_leaves_no_file(shell: Shell) -> None:
    outcome = observed(shell, "dump", "bean", under=("sh", "-c", 'ulimit -f 512; exec "$@"', "sh"))
    prints(outcome, "heap.hprof: File too large\n" * 2)
    outcome.require(not (shell.scratch / "heap.hprof").exists(), "a part of the dump is left")


def crashing_options(shell: Shell) -> list[tuple[tuple[str, ...], str, str]]:
    """Each with the tier of Observed.compiled, and that of main."""
    prints(shell.hexart("compile", "--dex-file", shell.classes, "--oat-file=image"), "")
    return [(WAITING, "JIT code", "interpreted"), (("-Ximage:image",), "AOT code", "AOT code")]


@case
def gdb_names_java_frames(shell: Shell) -> None:
    script = ROOT / "tools/hexart-gdb.py"
    gdb = ("gdb", "--batch", "--nx", "-x", str(script), "-ex", "run", "-ex", "backtrace", "--args")
    for options, tier, main_tier in crashing_options(shell):
        outcome = observed(shell, "crash", options=options, under=gdb)
        frames = ("Java_Observed_crashIfZero", "Observed.small(I)I [inlined]", "Observed.compiled(I)I")
        callers = ("Observed.interpreted()V", f"Observed.main([Ljava/lang/String;)V [{main_tier}]", "start_thread")
        in_order(outcome, outcome.stdout, *frames, *callers)
        in_order(outcome, outcome.stdout, "[bridge stub]", f"[{tier}]", "[invoke stub]")


@case
def crash_report_has_inlined_frames_and_unexported_functions(shell: Shell) -> None:
    for options, tier, main_tier in crashing_options(shell):
        outcome = observed(shell, "crash", options=options, under=("sh", "-c", 'ulimit -c 0; exec "$@"', "sh"))
        complains(outcome, -signal.SIGABRT, "Segmentation fault")
        native = ("unexported+0x", "libObserved.so", "Java_Observed_crashIfZero+0x", "hexart::invoke_native+0x")
        java = ("crashIfZero(Native Method) [native]", "Observed.small(Observed.java:", f"[inlined in {tier}]")
        in_order(outcome, outcome.stderr, *native, *java, "Observed.main(Observed.java:", f"[{main_tier}]")


@case
def jit_log_gives_reasons(shell: Shell) -> None:
    outcome = observed(shell, "surprise", options=("-verbose:jit", *WAITING))
    outcome.require(outcome.stdout == "surprised\n", "the program failed")
    for pattern in (
        r"did not inline Observed.depth\(I\)I at Observed.depth\(Observed.java:\d+\): it is recursive",
        r"deoptimized at Observed.element\(Observed.java:\d+\): an index was out of bounds \(guard in_bounds\)",
    ):
        outcome.require(re.search(pattern, outcome.stderr) is not None, f"no {pattern}")
