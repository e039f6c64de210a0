"""Someone with a program and a cache of their own, who sees only what hexart's commands show."""

import json
import os
import shlex
import signal
import subprocess
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from cli.cases import prints
from harness.core import TESTS, Build, Case, Command, Failure, Outcome, collector, decode
from harness.images import install_boot_image
from harness.java import compile_programs

VERSIONS = "subject-1 base-1\n"
MORE = "{1=c, 2=aabb} 2.2500\n"

# hexart starts its daemon and its compiler through this, so the tests know each of them, and can step in.
LAUNCHER = """#!/bin/bash
echo "$$ $2 $3" >> "{scratch}/started"
# On a busy machine an idle daemon would keep its test waiting, so its session gets an ordinary share again.
[ "$2" = compile ] && echo 0 2> /dev/null > /proc/self/autogroup
cd "{scratch}" && [ "$2" = compile ] && [ -e before-compile ] && source before-compile
exec {emulator} "$@"
"""


def expect(holds: object, complaint: object) -> None:
    if not holds:
        raise Failure(str(complaint))


def process_fields(pid: int) -> list[str]:
    """Those of /proc/PID/stat from the state on; none if the process has ended."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return [] if fields[0] == "Z" else fields
    return []


class User:
    def __init__(self, build: Build, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.cache = scratch / "cache"
        self.hexart_file = build.folder / "hexart"
        self.class_path = "app.jar"
        self.children: list[subprocess.Popen[str]] = []
        self.classes = build.folder / "tests/cache"
        compile_programs(build, sorted((TESTS / "cache").glob("*.java")), self.classes)
        install_boot_image(build, scratch)

        launcher = scratch / "launcher"
        launcher.write_text(LAUNCHER.format(scratch=scratch, emulator=shlex.join(build.launcher)))
        launcher.chmod(0o700)
        self.env = {**build.isolated_environment(scratch), "HEXART_LAUNCHER": str(launcher)}
        self.write_jar("app.jar", Subject=1, Base=1)

    def class_bytes(self, name: str, version: int) -> bytes:
        text = name.lower().encode()
        return (self.classes / f"{name}.class").read_bytes().replace(text + b"-1", text + b"-%d" % version)

    def write_jar(self, name: str, manifest: str = "", **versions: int) -> None:
        """Versions do not differ in size."""
        (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(self.scratch / name, "w") as jar:
            jar.writestr(zipfile.ZipInfo("META-INF/MANIFEST.MF"), f"Manifest-Version: 1.0\n{manifest}\n")
            for class_name, version in versions.items():
                jar.writestr(zipfile.ZipInfo(f"{class_name}.class"), self.class_bytes(class_name, version))

    def write_folder(self, name: str, **versions: int) -> None:
        (self.scratch / name).mkdir(exist_ok=True)
        for class_name, version in versions.items():
            (self.scratch / name / f"{class_name}.class").write_bytes(self.class_bytes(class_name, version))

    def before_compile(self, script: str) -> None:
        (self.scratch / "before-compile").write_text(script)

    def hexart(self, *arguments: str | Path, under: Command = ()) -> Outcome:
        return self.build.execute([*under, *self.build.launcher, self.hexart_file, *arguments], self.env, self.scratch)

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        child = subprocess.Popen(
            [str(self.hexart_file), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.scratch,
            env={**os.environ, **self.env},
            text=True,
            start_new_session=True,
        )
        self.children.append(child)
        return child

    def run_arguments(self, *arguments: str, options: Sequence[str] = ()) -> list[str]:
        return ["run", *options, "-cp", self.class_path, "Subject", *arguments]

    def run(self, stdout: str = VERSIONS, *arguments: str, options: Sequence[str] = (), under: Command = ()) -> None:
        prints(self.hexart(*self.run_arguments(*arguments, options=options), under=under), stdout)

    def status(self, *arguments: str) -> Any:
        outcome = self.hexart("status", "--json", *arguments)
        outcome.require_status(0)
        return json.loads(outcome.stdout)

    def program(self) -> Any:
        return self.status("-cp", self.class_path)["programs"][0]

    def expect_last_run(self, image: str, reason: str = "") -> None:
        run = self.program()["last_run"]
        expect(run["image"] == image and reason in run["reason"], f"expected {image} and '{reason}': {run}")
        expect((run["aot_methods"] > 0) == (image == "application"), run)

    def started(self, *words: str) -> list[int]:
        """The processes that hexart has started with a command line that begins so."""
        log = self.scratch / "started"
        rows = [line.partition(" ") for line in decode(log.read_bytes()).split("\n")] if log.exists() else []
        return [int(pid) for pid, _, command in rows if pid.isdigit() and command.startswith(" ".join(words))]

    def builds(self) -> int:
        return len(self.started("compile --dex-file"))

    def daemon(self, builds: int) -> None:
        before = self.builds()
        prints(self.hexart("daemon", "--once"), "")
        expect(self.builds() - before == builds, f"{self.builds() - before} builds, not {builds}")

    def train(self, stdout: str = VERSIONS, *arguments: str) -> None:
        """One run and one build are enough, and then nothing is left to do."""
        self.run(stdout, *arguments)
        self.daemon(builds=1)
        self.run(stdout, *arguments)
        self.expect_last_run("application")
        self.daemon(builds=0)

    def notices(self, stdout: str, reason: str, *arguments: str, fallback: str = "boot") -> None:
        """After a change: the right result at once, the reason on record, and exactly one rebuild."""
        self.run(stdout, *arguments)
        self.expect_last_run(fallback, reason)
        self.train(stdout, *arguments)

    def wait_until(self, what: str, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + self.build.timeout
        while not holds():
            expect(time.monotonic() < deadline, f"waited in vain until {what}")
            time.sleep(0.05)

    def wait_for_daemons(self) -> None:
        self.wait_until("a daemon had started", lambda: self.started("daemon"))
        self.wait_until("the daemons had left", lambda: not any(map(process_fields, self.started())))

    def stop_everything(self) -> None:
        for child in self.children:
            with child:
                child.kill()
        for pid in self.started():
            with suppress(OSError):
                # Its number may be another's by now.
                if str(self.hexart_file).encode() in Path(f"/proc/{pid}/cmdline").read_bytes():
                    os.kill(pid, signal.SIGKILL)


Check = Callable[[User], None]
CHECKS: list[Check] = []
case = collector(CHECKS)


def cache_cases(build: Build) -> Iterator[Case]:
    def run(check: Check, scratch: Path) -> None:
        user = User(build, scratch)
        try:
            check(user)
        finally:
            user.stop_everything()

    for check in CHECKS:
        yield Case(f"{check.__module__.rpartition('.')[2]}: {check.__name__}", partial(run, check))
