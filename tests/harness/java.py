"""Compiles the tests' Java sources, and the JNI libraries beside them, into the build folder."""

import fcntl
from collections.abc import Sequence
from pathlib import Path

from harness.core import Build

# Tests make the classes that javac would refuse with the JDK's own copy of ASM.
ASM_EXPORT = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED"


def is_stale(product: Path, source: Path) -> bool:
    return not product.exists() or product.stat().st_mtime < source.stat().st_mtime


def compile_programs(build: Build, sources: Sequence[Path], output: Path) -> None:
    """Brings `output` up to date. One javac compiles all that changed, since starting it is most of its cost."""
    output.mkdir(parents=True, exist_ok=True)
    with (output / "lock").open("w") as lock:
        # The modes of a suite run side by side.
        fcntl.flock(lock, fcntl.LOCK_EX)
        stale = [source for source in sources if is_stale(output / f"{source.stem}.class", source)]
        if stale:
            javac = [str(build.build_jdk / "bin/javac"), "-J-XX:TieredStopAtLevel=1", "-g", "-encoding", "UTF-8"]
            build.execute([*javac, ASM_EXPORT, "-cp", output, "-d", output, *stale]).require_status(0)
        for source in sources:
            native, library = source.with_suffix(".c"), output / f"lib{source.stem}.so"
            if native.exists() and is_stale(library, native):
                compile_jni_library(build, native, library)


def compile_jni_library(build: Build, source: Path, library: Path) -> None:
    include = build.build_jdk / "include"
    flags = ["-x", "c", "-shared", "-fPIC", "-pthread", "-O1", "-Wall", "-Werror", "-Wl,--as-needed"]
    headers = [f"-isystem{include}", f"-isystem{include / 'linux'}"]
    build.execute([*build.compiler, *flags, *headers, source, "-o", library]).require_status(0)
