#!/usr/bin/env python3
"""Usage: fuzz_seeds.py FOLDER PROGRAM. Writes each parser's seeds to FOLDER/PARSER, with profiles for that dex file."""

import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from harness.core import TESTS
from inputs.mutations import JAVA_PROGRAMS
from inputs.odd_files import ODD_ARCHIVES
from inputs.zip_builder import STORED, Quirks, build_zip

MAX_SIZE = 16 << 10
MANIFEST = b"Manifest-Version: 1.0\r\nClass-Path: a\r\n .jar\r\n\r\nName: p/\r\nSealed: true\r\n"
TEXT_PROFILE = "LMain;\n#\nHSPLMain;->main([Ljava/lang/String;)V+]LT;LMain;,LT;]LU;missing_types\n{a}SL*;->*(**)?\n"


def class_files() -> Iterator[bytes]:
    for name in [*JAVA_PROGRAMS, "exceptions-live-values", "long-arith", "method-handles", "threads-monitors"]:
        with tempfile.TemporaryDirectory() as folder:
            sources = (TESTS / "conformance" / name / "src").glob("*.java")
            subprocess.run(["javac", "--release", "17", "-g", "-parameters", "-d", folder, *sources], check=True)
            yield from (file.read_bytes() for file in Path(folder).glob("*.class"))


def art_profiles(dex: bytes) -> Iterator[bytes]:
    """Both versions, with method 1 as a hot one that has an inline cache."""
    (checksum,), (types,), (methods,) = (struct.unpack_from("<I", dex, offset) for offset in (8, 0x40, 0x58))
    bitmaps = b"\x55" * ((2 * methods + 7) // 8)
    hot = struct.pack("<3H3BH", 1, 1, 0, 1, 0, 1, 2)
    body = struct.pack("<2H3Ic", 1, 1, len(hot), checksum, methods, b"a") + hot + struct.pack("<H", 1) + bitmaps
    packed = zlib.compress(body, 0)
    yield b"pro\x00010\0" + struct.pack("<B2I", 1, len(body), len(packed)) + packed

    marked = struct.pack("<H", 7) + bitmaps + struct.pack("<3HBH", 1, 1, 0, 1, 2)
    sections = [struct.pack("<H3IHc", 1, checksum, types, methods, 1, b"a"), struct.pack("<2H3s", 1, 3, b"LA;")]
    sections += [struct.pack("<4H", 0, 2, 1, types - 1), struct.pack("<HI", 0, len(marked)) + marked]
    table, offset = b"", 12 + 16 * len(sections)
    for kind, section in enumerate(sections):
        table += struct.pack("<4I", kind, offset, len(section), 0)
        offset += len(section)
    yield b"pro\x00015\0" + struct.pack("<I", len(sections)) + table + b"".join(sections)


def main() -> None:
    folder, program = map(Path, sys.argv[1:])
    dex_files = [file.read_bytes() for file in TESTS.glob("conformance/*/classes.dex")]
    classes = list(class_files())
    files = {"META-INF/MANIFEST.MF": MANIFEST, "a.class": b"a" * 100}
    profiles = [file.read_bytes() for file in TESTS.glob("unit/runtime/data/*.prof")]
    profiles += [*art_profiles(program.read_bytes()), TEXT_PROFILE.encode(), TEXT_PROFILE.encode("utf-16")]
    seeds = {
        "class_file": classes,
        "dex": dex_files,
        "profile": profiles,
        "verifier": [*dex_files, *classes],
        "zip": [build_zip(files, quirks) for quirks in (Quirks(method=STORED), *ODD_ARCHIVES.values())],
    }
    for parser, inputs in seeds.items():
        (folder / parser).mkdir(parents=True, exist_ok=True)
        for data in inputs:
            if len(data) <= MAX_SIZE:
                (folder / parser / f"{zlib.crc32(data):08x}").write_bytes(data)


if __name__ == "__main__":
    main()
