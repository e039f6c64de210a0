"""What a user sees of `hexart compile`, and of a run from its image."""

import json
import shutil
import signal
from functools import partial

from harness.core import PORTABLE_MODULE, Outcome, collector

from cli.cases import BAD_USAGE, GREETING, HELLO, LAUNCH_FAILED, Check, Shell, prints, refuses

CHECKS: list[Check] = []
case = collector(CHECKS)


def compile_ahead(shell: Shell, *options: str, image: str = "image") -> Outcome:
    outcome = shell.hexart("compile", "--dex-file", shell.classes, "--oat-file", image, *options)
    outcome.require_status(0)
    return outcome


def run_ahead(shell: Shell, arguments: str, stdout: str, *options: str) -> tuple[Outcome, dict[str, float]]:
    launch = ("run", "-Ximage:image", "-Xstats:stats", *options)
    outcome = shell.hexart(*launch, "-cp", shell.classes, "Ahead", *arguments.split())
    prints(outcome, stdout)
    return outcome, json.loads((shell.scratch / "stats").read_text())


def compiled_methods(shell: Shell, image: str = "image") -> list[str]:
    outcome = shell.build.execute(["readelf", "--wide", "--symbols", shell.scratch / image])
    outcome.require_status(0)
    return [line.split()[-1] for line in outcome.stdout.splitlines() if " FUNC " in line]


@case
def a_signal_ends_the_compiler(shell: Shell) -> None:
    # It writes more graphs than a pipe holds, so it is still at work when the first has been read.
    script = 'mkfifo graphs; "$@" & exec 3< graphs; read -ru 3; kill -TERM $!; cat <&3 > /dev/null; wait $!'
    compiler = ["compile", "--dex-file", str(shell.classes), "--oat-file=image", "--dump-cfg=graphs"]
    command = ["bash", "-c", script, "-", *shell.build.program("hexart"), *compiler]
    outcome = shell.build.execute(command, shell.build.isolated_environment(shell.scratch), shell.scratch)
    outcome.require_status(128 + signal.SIGTERM)
    outcome.require(not (shell.scratch / "image").exists(), "there should be no image")


@case
def filters_choose_the_methods(shell: Shell) -> None:
    (shell.scratch / "profile").write_text("HSPLAhead;->quotient(I)I\n")
    listed, other, initializer = "Ahead.quotient(I)I", "Ahead.spin()Z", "Ahead.<clinit>()V"
    for name, expected in {
        "verify": set(),
        "speed-profile": {listed},
        "speed": {listed, other},
        "everything": {listed, other, initializer},
    }.items():
        outcome = compile_ahead(shell, f"--compiler-filter={name}", "--profile-file=profile")
        found = {listed, other, initializer} & set(compiled_methods(shell))
        outcome.require(found == expected, f"{name} compiled {found}")
        run_ahead(shell, "3", "3\n")


@case
def back_ends_and_allocators_make_other_code(shell: Shell) -> None:
    images = set()
    for option in ("-j1", "--compiler-backend=quick", "--register-allocation-strategy=graph-color"):
        compile_ahead(shell, option, "--compiler-option=verify")
        images.add((shell.scratch / "image").read_bytes())
        outcome, stats = run_ahead(shell, "3", "3\n", "-Xusejit:false")
        outcome.require(stats["aot_methods"] > 0, f"{option}: {stats}")
    outcome.require(len(images) == 3, "an option had no effect")


@case
def jit_keeps_to_its_back_end(shell: Shell) -> None:
    for backend in ("quick", "optimizing"):
        options = (f"--compiler-backend={backend}", "-Xjitthreshold:0", "-verbose:jit")
        outcome = shell.hexart("run", *options, "-cp", shell.classes, "Ahead", "3")
        outcome.require_status(0)
        tiers = {"quick code" in line for line in outcome.stderr.splitlines() if line.startswith("[jit] compiled")}
        outcome.require(tiers == {backend == "quick"}, f"not all code is {backend}")


@case
def portable_back_end_needs_its_module(shell: Shell) -> None:
    alone = shutil.copy2(shell.build.folder / "hexart", shell.scratch)
    command = [alone, "compile", "--compiler-backend=portable", "--oat-file=image", HELLO]
    outcome = shell.build.execute(command, shell.build.isolated_environment(shell.scratch), shell.scratch)
    refuses(outcome, LAUNCH_FAILED, PORTABLE_MODULE, "llvm-19-dev")
    refuses(shell.hexart("run", "--compiler-backend=portable", HELLO), LAUNCH_FAILED, "hexart compile")


@case
def unknown_back_end_or_allocator_is_refused(shell: Shell) -> None:
    for option, names in (("compiler-backend", "or portable"), ("register-allocation-strategy", "graph-color")):
        for command in ("run", "compile"):
            outcome = shell.hexart(command, f"--{option}=best", "app.jar")
            outcome.require_status(BAD_USAGE)
            outcome.require(names in outcome.stderr, "the message lists no names")


@case
def bytes_do_not_depend_on_threads(shell: Shell) -> None:
    compile_ahead(shell, "-j1", image="one")
    outcome = compile_ahead(shell, "-j5", image="five")
    outcome.require((shell.scratch / "one").read_bytes() == (shell.scratch / "five").read_bytes(), "the images differ")


@case
def image_keeps_the_code_of_its_base(shell: Shell) -> None:
    (shell.scratch / "profile").write_text("HSPLjava/lang/String;->length()I\n")
    shell.hexart("compile", "--boot", "--profile-file=profile", "--oat-file=boot").require_status(0)
    outcome = compile_ahead(shell, "--boot-image=boot")
    outcome.require("java.lang.String.length()I" in compiled_methods(shell), "the base's code is gone")
    run_ahead(shell, "subclass", "35\n")


@case
def options_rule_out_the_code(shell: Shell) -> None:
    compile_ahead(shell)
    for option, uses_code in (("-Xusejit:false", True), ("-Xno-aot", False), ("-Xint", False)):
        outcome, stats = run_ahead(shell, "3", "3\n", option)
        # Only compiled code deoptimizes when it divides by zero.
        outcome.require((stats["aot_methods"] > 0) == uses_code == (stats["deoptimizations"] > 0), f"{stats}")


@case
def new_class_breaks_a_live_frame(shell: Shell) -> None:
    (shell.scratch / "profile").write_text("HSPLAhead;->countSides()I\n")
    compile_ahead(shell, "--profile-file=profile")
    outcome, stats = run_ahead(shell, "subclass", "35\n", "-Xusejit:false")
    outcome.require(stats["invalidations"] > 0 and stats["deoptimizations"] > 0, f"{stats}")


@case
def classes_are_initialized_at_first_use(shell: Shell) -> None:
    compile_ahead(shell, "--compiler-filter=everything")
    run_ahead(shell, "lazy", "between\ninitializing\n14\n")
    run_ahead(shell, "lazy early", "initializing\nbetween\n21\n")


@case
def deoptimization_ends_without_a_jit(shell: Shell) -> None:
    compile_ahead(shell)
    outcome, stats = run_ahead(shell, "200000", "200000\n", "-Xusejit:false")
    outcome.require(stats["deoptimizations"] < 20000, f"{stats}")


@case
def hot_loop_moves_to_the_jit(shell: Shell) -> None:
    compile_ahead(shell)
    outcome, stats = run_ahead(shell, "spin", "true\n")
    outcome.require(stats["osr_methods"] > 0 and stats["aot_code_ms"] > 0 and stats["jit_code_ms"] > 0, f"{stats}")


@case
def skipped_method_gets_no_code(shell: Shell) -> None:
    outcome = compile_ahead(shell, "--skip-method=Ahead.spin()Z", "--in-flight-file=suspects")
    methods = compiled_methods(shell)
    outcome.require("Ahead.spin()Z" not in methods and "Ahead.quotient(I)I" in methods, "the wrong methods have code")
    outcome.require(not (shell.scratch / "suspects").read_text().strip(), "a method is still in flight")


@case
def dumps(shell: Shell) -> None:
    outcome = compile_ahead(shell, "--dump-stats", "--dump-cfg=graphs", "--compiler-option=filter=Ahead.quotient")
    outcome.require("compiled methods" in outcome.stdout, "no statistics")
    outcome.require('name "lower (after)"' in (shell.scratch / "graphs").read_text(), "no graph")


@case
def dex_file(shell: Shell) -> None:
    prints(shell.hexart("compile", f"--dex-file={HELLO}", "--oat-file=image"), "")
    prints(shell.hexart("run", "-Ximage:image", HELLO), GREETING)


@case
def bad_requests(shell: Shell) -> None:
    request = partial(shell.hexart, "compile", "--dex-file", HELLO)
    refuses(shell.hexart("compile"), BAD_USAGE, "--dex-file")
    refuses(request("--oat-file=image", "--frobnicate"), BAD_USAGE, "frobnicate")
    refuses(request("--oat-file=image", "--compiler-filter=fast"), BAD_USAGE, "fast")
    refuses(request("--oat-file=image", "--instruction-set=sparc"), BAD_USAGE, "sparc")
    refuses(request("--oat-file=image", "-j0"), BAD_USAGE, "-j")
    refuses(request("--oat-file=image", "--profile-file=absent"), LAUNCH_FAILED, "absent")
    refuses(request("--oat-file=image", f"--boot-image={HELLO}"), LAUNCH_FAILED, HELLO.name)
    refuses(request("--oat-file=absent/image"), LAUNCH_FAILED, "absent/image")
    refuses(shell.hexart("compile", "--dex-file=absent.dex", "--oat-file=image"), LAUNCH_FAILED, "absent.dex")
