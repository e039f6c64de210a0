"""The VM as a process: its limits, its signals and its crashes."""

import json
import re
import shutil
import signal

from cli.cases import Check, Shell, complains, prints
from harness.core import TESTS, Outcome, collector
from harness.images import install_boot_image
from harness.java import compile_programs

CHECKS: list[Check] = []
case = collector(CHECKS)


def trouble(shell: Shell, *arguments: str, options: tuple[str, ...] = (), script: str = 'exec "$@"') -> Outcome:
    """`script` is a shell command that runs its arguments."""
    command = [*shell.build.program("hexart"), "run", *options, f"-Djava.library.path={shell.classes}"]
    whole = ["sh", "-c", script, "sh", *command, "-cp", str(shell.classes), "Trouble", *arguments]
    return shell.build.execute(whole, shell.build.isolated_environment(shell.scratch), shell.scratch)


@case
def five_thousand_threads(shell: Shell) -> None:
    prints(trouble(shell, "threads", "5000"), "5000 ran at once\n")


@case
def running_out_of_threads(shell: Shell) -> None:
    def run_out(*tier: str) -> None:
        outcome = trouble(shell, "threads", "50000", options=("-Xmx64m", *tier), script='ulimit -v 2500000; exec "$@"')
        prints(outcome, "unable to create native thread\n")

    run_out("-Xint")
    run_out("-Xjitthreshold:0")
    run_out("-Xjitthreshold:0", "--compiler-backend=quick")
    shutil.rmtree(shell.scratch / "cache", ignore_errors=True)
    install_boot_image(shell.build, shell.scratch)
    shell.hexart("compile", f"--dex-file={shell.classes}", "--compiler-filter=speed").require_status(0)
    run_out("-Xusejit:false")


@case
def running_out_of_metadata_space(shell: Shell) -> None:
    for tier in ("-Xint", "-Xjitthreshold:0"):
        prints(trouble(shell, "metadata", options=(tier, "-XX:MaxMetaspaceSize=32m")), "Metaspace true\n")


@case
def dropped_classes_leave_memory_flat(shell: Shell) -> None:
    """scripts/soak runs the same at length."""
    classes = shell.build.folder / "tests/soak"
    compile_programs(shell.build, sorted((TESTS / "soak").glob("*.java")), classes)
    guest = classes / "Guest0000000.class"
    shell.hexart("dex", guest, "-o", "guest.dex").require_status(0)
    shell.hexart("dex", *classes.glob("Churn*"), classes / "Footprint.class", "-o", "churn.dex").require_status(0)
    ways = [(str(classes), way, str(guest)) for way in ("loaders", "hidden")] + [("churn.dex", "dex", "guest.dex")]
    for path, way, file in ways:
        options = ("-Xmx32m", "-Xms32m", "-Xstats:stats", "-Xcompiler-option", "wait")
        # Memory levels off after some 20,000 classes, which must be within the first half.
        outcome = shell.hexart("run", *options, "-cp", path, "Churn", way, file, "50000")
        outcome.require_status(0)
        stats = json.loads((shell.scratch / "stats").read_text())
        outcome.require(stats["classes_unloaded"] > 0 and stats["freed_code_bytes"] > 0, f"nothing went: {stats}")
    shell.hexart("run", "-Xmx32m", "-Xms32m", "-cp", classes, "IdleLoaders", "100000").require_status(0)


@case
def unloading_is_logged(shell: Shell) -> None:
    outcome = trouble(shell, "unload", options=("-verbose:class",))
    outcome.require_status(0)
    outcome.require(outcome.stdout.count("[class,unload] Trouble\n") == 1, "not one line for the class")


@case
def native_library_goes_with_its_loader(shell: Shell) -> None:
    prints(trouble(shell, "reload"), "loaded 3 times\n")


@case
def heap_beyond_the_address_space(shell: Shell) -> None:
    complains(shell.probe("hoard", options=("-Xmx20g",)), 1, "Java heap space", "-Xmx asks for 20480 MiB")


@case
def thread_dump_on_sigquit(shell: Shell) -> None:
    for tier in ("-Xint", "-Xjitthreshold:0"):
        outcome = trouble(shell, "deadlock", "dump", options=(tier,), script='exec "$@" > dump')
        prints(outcome, "")
        dump = (shell.scratch / "dump").read_text()
        for pattern in (
            r'"left" #\d+ daemon .*\n.*WAITING \(parking\)\n(\t.*\n)*\tat Trouble.*java:\d+\)\n\t- locked .*Monitor\)',
            r'"right":\n  waiting to lock monitor .*Trouble\$Monitor\),\n  which is held by "left"',
            r'"left":\n  waiting for ownable synchronizer .*ReentrantLock.*\n  which is held by "right"',
            r"Found 1 deadlock.\n\nstill alive\n$",
        ):
            outcome.require(re.search(pattern, dump) is not None, f"no {pattern} in:\n{dump}")


@case
def crash_report(shell: Shell) -> None:
    for option, tier in (("-Xint", "interpreted"), ("-Xjitthreshold:0", "JIT code")):
        outcome = trouble(shell, "crash", options=(option,), script='ulimit -c 0; exec "$@"')
        frames = ("Java_Trouble_crash", "libTrouble.so", "Trouble.crash(Native Method) [native]", f"{tier}]")
        complains(outcome, -signal.SIGABRT, "Segmentation fault", "Trouble.main(Trouble.java:", *frames)


@case
def handlers_chain_through_libjsig(shell: Shell) -> None:
    script = f'LD_PRELOAD={shell.build.build_jdk}/lib/libjsig.so exec "$@"'
    prints(trouble(shell, "recover", options=("-Xjitthreshold:0",), script=script), "true 2 -1\n")
