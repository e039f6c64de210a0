"""Writes the smallest compiled manifest and resource table."""

import struct

PACKAGE = "com.example.app"
REFERENCE, STRING = 1, 3


def chunk(kind: int, header: bytes, body: bytes) -> bytes:
    return struct.pack("<HHI", kind, 8 + len(header), 8 + len(header) + len(body)) + header + body


def with_offsets(items: list[bytes]) -> bytes:
    offsets = b"".join(struct.pack("<I", sum(map(len, items[:i]))) for i in range(len(items)))
    return offsets + b"".join(items) + bytes(-sum(map(len, items)) % 4)


def string_pool(*strings: str, is_utf8: bool = False) -> bytes:
    items = [
        bytes([len(text), len(text.encode())]) + text.encode() + b"\0"
        if is_utf8
        else struct.pack("<H", len(text)) + text.encode("utf-16-le") + b"\0\0"
        for text in strings
    ]
    return chunk(1, struct.pack("<5I", len(items), 0, is_utf8 << 8, 28 + 4 * len(items), 0), with_offsets(items))


def manifest() -> bytes:
    element = struct.pack("<iI6H", -1, 0, 20, 20, 1, 0, 0, 0) + struct.pack("<iIIHBBI", -1, 1, 2, 8, 0, STRING, 2)
    return chunk(3, b"", string_pool("manifest", "package", PACKAGE) + chunk(0x102, bytes(8), element))


def type_chunk(language: bytes, *values: tuple[int, int]) -> bytes:
    entries = [struct.pack("<HHIHBBI", 8, 0, key, 8, 0, *value) for key, value in enumerate(values)]
    configuration = struct.pack("<II4s", 12, 0, language)
    header = struct.pack("<BBHII", 1, 0, 0, len(entries), 32 + 4 * len(entries)) + configuration
    return chunk(0x201, header, with_offsets(entries))


def table() -> bytes:
    """string/greeting, also in a language that nobody runs tests in; string/alias, which refers to it; and a file."""
    types, keys = string_pool("string"), string_pool("greeting", "alias", "file")
    header = struct.pack("<I256s4I", 0x7F, PACKAGE.encode("utf-16-le"), 284, 0, 284 + len(types), 0)
    entries = type_chunk(b"zu", (STRING, 2)) + type_chunk(b"", (STRING, 0), (REFERENCE, 0x7F010000), (STRING, 1))
    strings = string_pool("hé %d", "res/raw/file", "sawubona", is_utf8=True)
    return chunk(2, struct.pack("<I", 1), strings + chunk(0x200, header, types + keys + entries))
