"""Puts together the files that a case runs from."""

import hashlib
import os
import re
import shutil
import tempfile
import zipfile
from pathlib import Path

from .cases import SUITE, Case
from .process import Failure, Runner

DEBIAN_JARS = Path("/usr/share/java")


def joined(paths: list[Path]) -> str:
    return ":".join(map(str, paths))


def library_jars(case: Case, kotlin: Path | None) -> list[Path]:
    return [DEBIAN_JARS / jar.format(kotlin=kotlin) for jar in case.jars]


def compiled_jar(runner: Runner, jdk: Path, names: list[str], libraries: list[Path]) -> Path:
    """Compiles sources into a jar, since CDS needs one. It is kept for as long as they stay the same."""
    sources = [SUITE / name for name in names]
    key = hashlib.sha256(b"".join(source.read_bytes() for source in sources) + joined(libraries).encode()).hexdigest()
    store = Path(tempfile.gettempdir()) / f"hexart-bench-{os.getuid()}"
    store.mkdir(mode=0o700, exist_ok=True)
    if store.stat().st_uid != os.getuid():
        raise Failure(f"{store} belongs to another user")
    jar = store / f"{sources[0].stem}-{key[:16]}.jar"
    if not jar.exists():
        classes, new = runner.work / "classes", runner.work / "new.jar"
        runner.run([jdk / "bin/javac", "--release", "17", "-proc:none", "-d", classes,
                    "-cp", joined([classes, *libraries]), *sources])
        runner.run([jdk / "bin/jar", "cf", new, "-C", classes, "."])
        new.replace(jar)
        shutil.rmtree(classes)
    return jar


def manifest_class_path(jar: Path) -> list[Path]:
    with zipfile.ZipFile(jar) as archive:
        manifest = zipfile.Path(archive, "META-INF/MANIFEST.MF")
        text = manifest.read_text(encoding="utf-8").replace("\n ", "") if manifest.exists() else ""
    line = re.search(r"^Class-Path: (.*)$", text, re.MULTILINE)
    return [jar.parent / entry.removeprefix("file:") for entry in line[1].split()] if line else []


def with_manifest_jars(jars: list[Path]) -> list[Path]:
    """Adds the jars that manifests name, in the order in which a class loader searches them."""
    found: list[Path] = []
    pending = jars[::-1]
    while pending:
        jar = pending.pop().resolve()
        if jar.is_file() and jar not in found:
            found.append(jar)
            pending += manifest_class_path(jar)[::-1]
    return found
