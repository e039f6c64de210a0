"""The Java programs of this suite, and talking to a process while it runs."""

import os
import re
import select
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cli.cases import Shell
from harness.core import TESTS, Command, Failure, decode
from harness.java import compile_programs

SOURCES = TESTS / "debugging"


def compiled(shell: Shell) -> Path:
    classes = shell.build.folder / "tests/debugging"
    compile_programs(shell.build, sorted(SOURCES.glob("*.java")), classes)
    return classes


class Dialogue:
    """A running process, with its two output streams as one."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
        self.process = process
        self.timeout = timeout
        self.output = ""
        self.position = 0

    def read_more(self, deadline: float) -> bool:
        assert self.process.stdout
        is_ready = select.select([self.process.stdout], [], [], max(deadline - time.monotonic(), 0))[0]
        more = os.read(self.process.stdout.fileno(), 65536) if is_ready else b""
        self.output += decode(more)
        return bool(more)

    def fail(self, complaint: str) -> Failure:
        return Failure(f"{complaint}\ncommand: {self.process.args!r}\n{self.output[-3000:]}")

    def expect(self, pattern: str) -> re.Match[str]:
        """Waits for this to come after what was last expected."""
        deadline = time.monotonic() + self.timeout
        while not (match := re.compile(pattern).search(self.output, self.position)):
            if not self.read_more(deadline):
                raise self.fail(f"it never printed {pattern!r}")
        self.position = match.end()
        return match

    def ask(self, line: str, answer: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()
        self.expect(answer)

    def expect_status(self, status: int) -> None:
        deadline = time.monotonic() + self.timeout
        while self.read_more(deadline):
            pass
        if time.monotonic() > deadline or self.process.wait() != status:
            raise self.fail(f"exit status {self.process.poll()}, not {status}")


@contextmanager
def running(shell: Shell, command: Command) -> Iterator[Dialogue]:
    environment = {**os.environ, **shell.build.isolated_environment(shell.scratch)}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, cwd=shell.scratch, env=environment
    ) as process:
        try:
            yield Dialogue(process, shell.build.timeout)
        finally:
            process.kill()
