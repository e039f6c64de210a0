"""A scratch folder with the programs of this suite as dex: app.dex, and plugin.dex."""

import json
import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from harness.core import TESTS, Build, Case, Outcome, collector
from harness.images import install_boot_image

SOURCES = TESTS / "android"


def compile_fixtures(build: Build) -> Path:
    """Leaves the class folders app, plugin and supplied, and a dex file for each."""
    output = build.folder / "tests/android"
    shutil.rmtree(output, ignore_errors=True)
    javac = [f"{build.build_jdk}/bin/javac", "-J-XX:TieredStopAtLevel=1", "-cp", f"{build.folder}/hexart-android.jar"]
    build.execute([*javac, "-d", output / "app", *SOURCES.rglob("*.java")]).require_status(0)
    for part, pattern in {"plugin": "Plugin*", "supplied": "android"}.items():
        (output / part).mkdir()
        for file in list((output / "app").glob(pattern)):
            shutil.move(file, output / part)
    shutil.copy(output / "app/Twin.class", output / "plugin")
    for part in ("app", "plugin", "supplied"):
        build.hexart(["dex", part, "-o", f"{part}.dex"], output).require_status(0)
    return output


class Device:
    def __init__(self, build: Build, fixtures: Path, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.layer = build.folder / "hexart-android.jar"
        self.env = {**build.isolated_environment(scratch), "XDG_DATA_HOME": str(scratch / "data")}
        shutil.copytree(fixtures, scratch, dirs_exist_ok=True)
        install_boot_image(build, scratch)

    def execute(self, program: str, *arguments: str | Path) -> Outcome:
        return self.build.execute([*self.build.program(program), *arguments], self.env, self.scratch)

    def hexart(self, *arguments: str | Path) -> Outcome:
        return self.execute("hexart", *arguments)

    def shell(self, script: str, *arguments: str) -> Outcome:
        """In the script, "$@" is hexart with these arguments."""
        command = ["sh", "-c", script, "sh", *self.build.program("hexart"), *arguments]
        return self.build.execute(command, self.env, self.scratch)

    def stats(self) -> Any:
        """What a run with -Xstats:stats has left."""
        return json.loads((self.scratch / "stats").read_text())

    def write_apk(self, name: str, dex: str, files: Mapping[str, str | bytes]) -> None:
        with zipfile.ZipFile(self.scratch / name, "w", zipfile.ZIP_DEFLATED) as apk:
            apk.write(self.scratch / dex, "classes.dex")
            apk.writestr("lib/arm64-v8a/libsecret.so", "ELF")
            for path, contents in files.items():
                apk.writestr(path, contents)


Check = Callable[[Device], None]
CHECKS: list[Check] = []
case = collector(CHECKS)


def android_cases(build: Build) -> Iterator[Case]:
    fixtures = cache(partial(compile_fixtures, build))

    def run(check: Check, scratch: Path) -> None:
        check(Device(build, fixtures(), scratch))

    for check in CHECKS:
        yield Case(check.__name__, partial(run, check))
