"""Jars of valid classes that nothing uses, to make a program large."""

import struct
import zipfile
from pathlib import Path


def class_file(name: str, methods: int) -> bytes:
    """A class whose methods are `public static int NAME(int n) { return n + CONSTANT; }`."""
    def utf8(text: str) -> bytes:
        return struct.pack(">BH", 1, len(text)) + text.encode()

    def method(name_index: int) -> bytes:
        code = struct.pack(">BBhBB", 0x1a, 0x11, name_index, 0x60, 0xac)  # iload_0, sipush, iadd, ireturn
        body = struct.pack(">HHI", 2, 1, len(code)) + code + bytes(4)
        return struct.pack(">5HI", 0x0009, name_index, 6, 1, 5, len(body)) + body

    pool = [utf8(name), struct.pack(">BH", 7, 1), utf8("java/lang/Object"), struct.pack(">BH", 7, 3), utf8("Code"),
            utf8("(I)I")]
    first = len(pool) + 1
    pool += [utf8(f"step{i}Of{name.rpartition('/')[2]}") for i in range(methods)]
    return b"".join([struct.pack(">IHHH", 0xcafebabe, 0, 52, len(pool) + 1), *pool,
                     struct.pack(">6H", 0x0021, 2, 4, 0, 0, methods), *(method(first + i) for i in range(methods)),
                     bytes(2)])


def write_filler(folder: Path, jars: int, classes: int, methods: int) -> list[Path]:
    """Writes `jars` jars of `classes` classes of `methods` methods."""
    paths = [folder / f"library{i}.jar" for i in range(jars)]
    for i, path in enumerate(paths):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n\r\n")
            for n in range(classes):
                name = f"com/example/library{i}/part{n // 25}/Unit{i * classes + n}"
                jar.writestr(f"{name}.class", class_file(name, methods))
    return paths
