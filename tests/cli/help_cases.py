"""The command line explains itself: examples that work, suggestions, completion, and colour only on a terminal."""

import os
import pty
import re
import shutil
import subprocess
from contextlib import suppress

from cli.cases import BAD_USAGE, HELLO, Check, Shell, prints, refuses
from harness.core import ROOT, Failure, collector
from harness.images import install_boot_image

CHECKS: list[Check] = []
case = collector(CHECKS)
ESCAPE = "\x1b["


def commands(shell: Shell) -> list[str]:
    return re.findall(r"^  (\w+)  ", shell.hexart("--help").stdout, re.MULTILINE)


def write_example_files(shell: Shell) -> None:
    (shell.scratch / "Main.java").write_text(
        "package com.example; public class Main { public static void main(String[] args) {} }"
    )
    tools = shell.build.build_jdk / "bin"
    shell.build.execute(
        [
            "bash",
            "-ec",
            f"""{tools}/javac -d classes Main.java; {tools}/jar cfe app.jar com.example.Main -C classes .
            echo 7 > numbers.txt; echo 'HSPLcom/example/Main;->main([Ljava/lang/String;)V' > baseline-prof.txt""",
        ],
        cwd=shell.scratch,
    ).require_status(0)
    shell.jar("lib.jar", "Second")
    shell.hexart("dex", "app.jar", "-o", "app.apk").require_status(0)
    shell.hexart("profile", "merge", "baseline-prof.txt", "-cp", "app.jar", "-o", "monday.prof").require_status(0)
    shutil.copy(shell.scratch / "monday.prof", shell.scratch / "tuesday.prof")


@case
def every_command_has_examples_that_work(shell: Shell) -> None:
    install_boot_image(shell.build, shell.scratch)
    write_example_files(shell)
    env = shell.build.isolated_environment(shell.scratch) | {"PATH": f"{shell.build.folder}:{os.environ['PATH']}"}
    for command in ["", *commands(shell)]:
        text = shell.hexart(*command.split(), "--help")
        examples = re.findall(r"^  (hexart .*)$", text.stdout.partition("Examples:")[2], re.MULTILINE)
        text.require(bool(examples), "the help has no example")
        for example in examples:
            shell.build.execute(["bash", "-c", example], env, shell.scratch).require_status(0)


@case
def help_takes_a_command(shell: Shell) -> None:
    prints(shell.hexart("help", "dex"), shell.hexart("dex", "--help").stdout)


@case
def mistyped_words_get_a_suggestion(shell: Shell) -> None:
    for typed, meant in {
        "rnu": "run",
        "stat": "status",
        "app.jar": "hexart run app.jar",
        "cache clera": "clear",
        "profile exprot": "export",
        "status --jsno": "--json",
        "compile --dexfile=app.jar": "--dex-file",
        "run -Xjittreshold:5 app.jar": "-Xjitthreshold",
    }.items():
        refuses(shell.hexart(*typed.split()), BAD_USAGE, f"(did you mean {meant}?)")
    for typed in ("frobnicate", "status --frobnicate"):
        outcome = shell.hexart(*typed.split())
        refuses(outcome, BAD_USAGE, "frobnicate")
        outcome.require("did you mean" not in outcome.stderr, "nothing is close")


def on_a_terminal(shell: Shell, *arguments: str, **env: str) -> str:
    ours, theirs = pty.openpty()
    environment = {**os.environ, **shell.build.isolated_environment(shell.scratch), "TERM": "xterm", "NO_COLOR": ""}
    command = [*shell.build.program("hexart"), *arguments]
    shown = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment | env):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):
            while more := screen.read(4096):
                shown += more
    return shown.decode()


@case
def colour_is_only_for_terminals(shell: Shell) -> None:
    for word in ("--help", "status", "rnu"):
        piped = shell.hexart(word, TERM="xterm")
        plain = [piped.stdout, piped.stderr]
        plain += [on_a_terminal(shell, word, NO_COLOR="1"), on_a_terminal(shell, word, TERM="dumb")]
        if ESCAPE not in on_a_terminal(shell, word) or any(ESCAPE in text for text in plain):
            raise Failure(f"hexart {word} should have colour on a terminal, and nowhere else")


@case
def bash_completes_commands_actions_and_options(shell: Shell) -> None:
    script = f"""source {ROOT}/packaging/completion.bash
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _hexart "$1"; echo "${{COMPREPLY[*]}}" """
    for typed, offered in {
        "d": "daemon dex dump",
        "cache t": "trim",
        "profile ex": "export",
        "status --j": "--json",
        "run -Xjitt": "-Xjitthreshold",
        "run -Xmx": "-Xmx",
    }.items():
        words = ["bash", "-c", script, "-", *shell.build.program("hexart"), *typed.split()]
        prints(shell.build.execute(words), offered + "\n")


@case
def the_link_for_the_kernel_runs_its_file(shell: Shell) -> None:
    environment = shell.build.isolated_environment(shell.scratch)
    prints(shell.build.execute([shell.build.folder / "hexart-run", HELLO], environment), "Hello from dex\n")
