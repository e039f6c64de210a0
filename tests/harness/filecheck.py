"""Runs the `// RUN:` lines of tests/compiler/**/*.ir, each as a shell pipeline in which %s is the file."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.core import TESTS, Build, Case, Failure


def llvm_tools() -> Path:
    """The folder with FileCheck and `not` under their plain names."""
    filecheck = shutil.which("FileCheck-14") or shutil.which("FileCheck")
    if filecheck is None:
        raise Failure("FileCheck is not installed (Debian has it in llvm-14-tools)")
    return Path(filecheck).resolve().parent


def check_file(build: Build, file: Path, scratch: Path) -> None:
    pipelines = re.findall(r"^\s*// RUN: *(.*)", file.read_text("utf-8"), re.MULTILINE)
    if not pipelines:
        raise Failure(f"{file} has no RUN line")
    words = {"%s": shlex.quote(str(file)), "hexart-opt": shlex.join(build.program("hexart-opt"))}
    env = {"PATH": f"{llvm_tools()}:{os.environ['PATH']}"}
    for pipeline in pipelines:
        script = re.sub("|".join(words), lambda match: words[match[0]], pipeline)
        build.execute(["bash", "-o", "pipefail", "-c", script], env, scratch).require_status(0)


def filecheck_cases(build: Build) -> Iterator[Case]:
    folder = TESTS / "compiler"
    for file in sorted(folder.rglob("*.ir")):
        yield Case(str(file.relative_to(folder)), partial(check_file, build, file))
