"""The portable back end, where the build has it. The conformance and random suites check its code at length."""

import shutil
from pathlib import Path

from harness.core import PORTABLE_MODULE, TESTS, Outcome, collector
from harness.images import build_boot_image
from harness.java import compile_programs

from cli.cases import GREETING, HELLO, Check, Shell, prints
from cli.compile_cases import run_ahead

CHECKS: list[Check] = []
case = collector(CHECKS)
PORTABLE = "--compiler-backend=portable"


def compile_portably(shell: Shell, program: str | Path, *options: str) -> Outcome:
    base = f"--boot-image={build_boot_image(shell.build)}"
    outcome = shell.hexart("compile", PORTABLE, base, "--oat-file=image", "--dump-stats", program, *options)
    outcome.require_status(0)
    return outcome


@case
def every_isa_links(shell: Shell) -> None:
    for isa in ("x86_64", "x86", "arm64", "arm", "mips64", "mips"):
        options = ["--portable", f"--target={isa}", "--emit=bytes"]
        outcome = shell.build.execute([*shell.build.program("hexart-opt"), TESTS / "cli/portable.ir", *options])
        outcome.require_status(0)
        outcome.require("@stack_arguments\n0x" in outcome.stdout, "a function has no code")


@case
def run_never_loads_llvm(shell: Shell) -> None:
    compiler = shell.hexart("compile", PORTABLE, "--oat-file=image", HELLO, LD_DEBUG="files")
    compiler.require("libLLVM" in compiler.stderr, "the loader's log does not show LLVM")
    for outcome in (
        shell.hexart("compile", "--oat-file=other", HELLO, LD_DEBUG="files"),
        shell.hexart("run", "-Ximage:image", "-Xjitthreshold:0", HELLO, LD_DEBUG="files"),
    ):
        outcome.require_status(0)
        outcome.require("LLVM" not in outcome.stderr and PORTABLE_MODULE not in outcome.stderr, "it loaded LLVM")


@case
def image_is_the_same_for_any_threads(shell: Shell) -> None:
    jar, images = shell.jar("ahead.jar", *(each.stem for each in shell.classes.glob("Ahead*.class"))), set()
    for threads in ("-j1", "-j3"):
        outcome = compile_portably(shell, jar, threads)
        images.add((shell.scratch / "image").read_bytes())
    outcome.require(len(images) == 1, "the images differ")


@case
def declined_method_is_counted_and_compiled(shell: Shell) -> None:
    count = 40
    source = shell.scratch / "Wide.java"
    source.write_text(
        f"""public class Wide {{
          static int last({", ".join(f"int a{i}" for i in range(count))}) {{ return a{count - 1}; }}
          public static void main(String[] words) {{ System.out.println(last({", ".join(map(str, range(count)))})); }}
        }}"""
    )
    compile_programs(shell.build, [source], shell.scratch / "wide")
    outcome = compile_portably(shell, "wide", "--compiler-option=no-inlining")
    rows = [line.split() for line in outcome.stdout.splitlines()]
    for row in ("compiled methods 3", "portable methods 2", "declined methods 1"):
        outcome.require(row.split() in rows, f"no row '{row}' in\n{outcome.stdout}")
    outcome.require("Wide.main([Ljava/lang/String;)V: it passes too many" in outcome.stdout, "no reason")
    prints(shell.hexart("run", "-Ximage:image", "-cp", "wide", "Wide"), f"{count - 1}\n")


@case
def installed_module_is_found(shell: Shell) -> None:
    executable = shell.scratch / "prefix/bin/hexart"
    executable.parent.mkdir(parents=True)
    shutil.copy2(shell.build.folder / "hexart", executable)
    environment = shell.build.isolated_environment(shell.scratch)
    command: list[str | Path] = [executable, "compile", PORTABLE, "--oat-file=image", HELLO]
    # The complaint names the folder.
    folder = Path(shell.build.execute(command, environment, shell.scratch).stderr.split(" or ")[1].split(". A")[0])
    if not folder.is_relative_to(shell.scratch / "prefix"):
        raise ValueError(f"{folder} is outside the prefix")
    folder.mkdir(parents=True)
    shutil.copy2(shell.build.folder / PORTABLE_MODULE, folder)
    prints(shell.build.execute(command, environment, shell.scratch), "")
    prints(shell.hexart("run", "-Ximage:image", HELLO), GREETING)


@case
def loop_is_given_aliases_and_weights(shell: Shell) -> None:
    jar = shell.jar("ahead.jar", *(each.stem for each in shell.classes.glob("Ahead*.class")))
    listing = ("--compiler-option=list-machine-code", "--compiler-option=filter=Ahead.countSides")
    outcome = compile_portably(shell, jar, *listing)
    lines = outcome.stderr.splitlines()
    branches = [line for line in lines if line.startswith("br i1")]
    outcome.require(bool(branches) and all("branch_weights" in line for line in branches), "a branch has no weights")
    accesses = [line for line in lines if line.startswith("store ") or " = load " in line]
    untagged = [line for line in accesses if "!tbaa" not in line and "%phi" not in line and "%var" not in line]
    outcome.require(bool(accesses) and not untagged, f"accesses have no alias class: {untagged}")


@case
def live_frames_are_replaced(shell: Shell) -> None:
    (shell.scratch / "profile").write_text("HSPLAhead;->countSides()I\nHSPLAhead;->spin()Z\n")
    compile_portably(shell, shell.classes, "--profile-file=profile")
    outcome, stats = run_ahead(shell, "subclass", "35\n", "-Xusejit:false", "-Xgc:stress=1")
    outcome.require(stats["invalidations"] > 0 and stats["deoptimizations"] > 0, f"{stats}")
    outcome, stats = run_ahead(shell, "spin", "true\n")
    outcome.require(stats["osr_methods"] > 0 and stats["aot_code_ms"] > 0, f"{stats}")
