"""Runs the `// RUN:` lines of the files in tests/compiler, each as a shell pipeline in which %s is the file.

In a Java file, `%jit OPTION...` runs the class with those compiler options, and prints what the compiler says about
the class's methods whose names start with `test`.
"""

import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from harness.core import TESTS, Build, Case, Failure
from harness.java import compile_programs


def llvm_tools() -> Path:
    """The folder with FileCheck and `not` under their plain names."""
    filecheck = shutil.which("FileCheck-14") or shutil.which("FileCheck")
    if filecheck is None:
        raise Failure("FileCheck is not installed (Debian has it in llvm-14-tools)")
    return Path(filecheck).resolve().parent


def classes_of(build: Build) -> Path:
    return build.folder / "tests/compiler"


def jit_command(build: Build, source: Path, options: list[str]) -> str:
    compiler_options = ["wait", "verify", f"filter={source.stem}.test", *options]
    words = [word for option in compiler_options for word in ("-Xcompiler-option", option)]
    return shlex.join([*build.program("hexart"), "run", *words, "-cp", str(classes_of(build)), source.stem]) + " 2>&1 "


def check_java_file(build: Build, compile_all: Callable[[], None], source: Path, scratch: Path) -> None:
    compile_all()
    check_file(build, source, scratch)


def check_file(build: Build, file: Path, scratch: Path) -> None:
    pipelines = re.findall(r"^\s*// RUN: *(.*)", file.read_text("utf-8"), re.MULTILINE)
    if not pipelines:
        raise Failure(f"{file} has no RUN line")
    words = {"%s": shlex.quote(str(file)), "hexart-opt": shlex.join(build.program("hexart-opt"))}
    env = {"PATH": f"{llvm_tools()}:{os.environ['PATH']}", **build.isolated_environment(scratch)}
    for pipeline in pipelines:
        pipeline = re.sub(r"%jit([^|]*)", lambda match: jit_command(build, file, match[1].split()), pipeline)
        script = re.sub("|".join(words), lambda match: words[match[0]], pipeline)
        build.execute(["bash", "-o", "pipefail", "-c", script], env, scratch).require_status(0)


def filecheck_cases(build: Build) -> Iterator[Case]:
    folder = TESTS / "compiler"
    for file in sorted(folder.rglob("*.ir")):
        yield Case(str(file.relative_to(folder)), partial(check_file, build, file))
    sources = sorted(folder.rglob("*.java"))
    compile_once = cache(partial(compile_programs, build, sources, classes_of(build)))
    for source in sources:
        yield Case(str(source.relative_to(folder)), partial(check_java_file, build, compile_once, source))
