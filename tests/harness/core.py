"""What the suites share: the build under test, test cases, and running a command."""

import json
import os
import platform
import shlex
import signal
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

TESTS = Path(__file__).resolve().parents[1]
ROOT = TESTS.parent
PORTABLE_MODULE = "hexart-portable.so"
EMULATION_SLOWDOWN = 5

Command = Sequence[str | Path]
Item = TypeVar("Item")


def is_emulator(launcher: list[str]) -> bool:
    return any(word.startswith("qemu-") for word in launcher)


class Failure(Exception):
    """A test case did not pass, for the reason given."""


@dataclass(frozen=True)
class Case:
    """One test. `run` gets an empty scratch folder, and raises Failure or returns."""

    name: str
    run: Callable[[Path], None]


@dataclass(frozen=True)
class Outcome:
    command: str
    status: int
    stdout: str
    stderr: str

    def require(self, holds: bool, complaint: str) -> None:
        if not holds:
            stderr = "\n".join(self.stderr.splitlines()[:40])
            raise Failure(f"{complaint}\ncommand: {self.command}\n{stderr}")

    def require_status(self, status: int) -> None:
        last_lines = "\n".join(self.stdout.splitlines()[-30:])
        self.require(self.status == status, f"exit status {self.status}, not {status}\n{last_lines}")


@dataclass(frozen=True)
class Build:
    """A build folder, as its tests/build.json describes it."""

    folder: Path
    launcher: list[str]
    compiler: list[str]
    build_jdk: Path
    host_jdk: Path
    timeout: float

    @staticmethod
    def load(folder: Path, timeout: float) -> "Build":
        facts = json.loads((folder / "tests/build.json").read_text())
        if is_emulator(facts["launcher"]):
            timeout *= EMULATION_SLOWDOWN
        return Build(
            folder, facts["launcher"], facts["compiler"], Path(facts["build_jdk"]), Path(facts["host_jdk"]), timeout
        )

    @property
    def is_emulated(self) -> bool:
        return is_emulator(self.launcher)

    @property
    def isa(self) -> str:
        """As the scripts name it, and so their build folders."""
        return self.folder.name.partition("-")[2] or platform.machine()

    def native(self) -> "Build":
        """The build beside a cross build, which compiles for it."""
        return Build.load(self.folder.with_name("build"), self.timeout) if self.launcher else self

    @property
    def has_portable_backend(self) -> bool:
        """For a cross build: whether the native one has."""
        return ((self.folder.with_name("build") if self.launcher else self.folder) / PORTABLE_MODULE).exists()

    def program(self, name: str) -> list[str]:
        """The words that start one of the build's executables."""
        return [*self.launcher, str(self.folder / name)]

    def execute(self, command: Command, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> Outcome:
        words = [str(word) for word in command]
        with subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            start_new_session=True,
        ) as process:
            try:
                stdout, stderr = process.communicate(timeout=self.timeout)
            except subprocess.TimeoutExpired:
                raise Failure(f"no result after {self.timeout:g} s\ncommand: {shlex.join(words)}") from None
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
        return Outcome(shlex.join(words), process.wait(), decode(stdout), decode(stderr))

    def isolated_environment(self, scratch: Path) -> dict[str, str]:
        """Keeps hexart apart from the user's cache."""
        return {
            "HEXART_CACHE": str(scratch / "cache"),
            "HEXART_DAEMON": "off",
            "HEXART_JDK": str(self.host_jdk),
            "HEXART_LAUNCHER": " ".join(self.launcher),
            "LC_ALL": "C.UTF-8",
        }

    def hexart(self, arguments: Command, scratch: Path, env: Mapping[str, str] | None = None) -> Outcome:
        """Runs hexart in `scratch`."""
        environment = {**self.isolated_environment(scratch), **(env or {})}
        return self.execute([*self.program("hexart"), *arguments], environment, scratch)


def collector(items: list[Item]) -> Callable[[Item], Item]:
    """A decorator that adds what it decorates to the list."""

    def collect(item: Item) -> Item:
        items.append(item)
        return item

    return collect


def parse_seeds(text: str) -> range:
    """FIRST-LAST, or LAST alone to start at 1."""
    first, _, last = text.rpartition("-")
    return range(int(first or 1), int(last) + 1)


def chosen_seeds(default: str) -> range:
    return parse_seeds(os.environ.get("HEXART_TEST_SEEDS", default))


def decode(output: bytes) -> str:
    """Text that is equal only where the bytes are."""
    return output.decode(errors="surrogateescape")
