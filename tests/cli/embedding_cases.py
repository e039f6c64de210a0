"""The VM inside a C program, through libjvm.so."""

import json
import re
from pathlib import Path

from cli.cases import Check, Shell, prints
from harness.core import TESTS, Failure, Outcome

EMBEDDED = "before 0\ncreated 0\nagain -5, count 1\nmain 1\nthe host's fault was its own\nvisitor 1\n"


def embed(shell: Shell, ending: str, *link_options: str) -> Outcome:
    include = shell.build.build_jdk / "include"
    flags = ["-x", "c", "-pthread", f"-I{include}", f"-I{include / 'linux'}", "-o", str(shell.scratch / "embedder")]
    shell.build.execute([*shell.build.compiler, *flags, TESTS / "cli/embedder.c", *link_options]).require_status(0)
    environment = shell.build.isolated_environment(shell.scratch)
    return shell.build.execute([shell.scratch / "embedder", shell.classes, ending], environment, shell.scratch)


def by_linking(shell: Shell) -> None:
    link = (f"-L{shell.build.folder}", "-ljvm", f"-Wl,-rpath,{shell.build.folder}")
    ending = "last thread\nshutdown hook\ndestroyed 0\nafter 0, attach -1\nhost's atexit\n"
    prints(embed(shell, "destroy", *link), EMBEDDED + ending)
    prints(embed(shell, "exit", *link), EMBEDDED + "exit hook 7\nhost's atexit\n", status=7)


def by_dlopen_warms_up(shell: Shell) -> None:
    load = f'-DLIBJVM="{shell.build.folder}/libjvm.so"'
    prints(embed(shell, "return", load), EMBEDDED + "host's atexit\n")
    shell.hexart("daemon", "--once").require_status(0)
    outcome = embed(shell, "return", load)
    prints(outcome, EMBEDDED + "host's atexit\n")
    outcome.require(json.loads((shell.scratch / "stats.json").read_text())["aot_methods"] > 0, "no AOT code was used")


def exports_all_that_the_jdk_imports(shell: Shell) -> None:
    def vm_symbols(file: Path, are_defined: bool) -> set[str]:
        listing = shell.build.execute(["readelf", "--wide", "--dyn-syms", file]).stdout
        symbols = re.findall(r"(\S+) +((?:JVM|JNI|jio)_\w+)", listing)
        return {name for section, name in symbols if (section != "UND") == are_defined}

    # libverify is HotSpot's verifier for old class files, and no Java code loads it.
    libraries = [file for file in (shell.build.host_jdk / "lib").glob("*.so") if file.name != "libverify.so"]
    imported = {name for library in libraries for name in vm_symbols(library, False)}
    if "JVM_NanoTime" not in imported:
        raise Failure(f"the imports were not found: {imported}")
    for vm in ("hexart", "libjvm.so"):
        if missing := imported - vm_symbols(shell.build.folder / vm, True):
            raise Failure(f"{vm} lacks {sorted(missing)}")


CHECKS: list[Check] = [by_linking, by_dlopen_warms_up, exports_all_that_the_jdk_imports]
