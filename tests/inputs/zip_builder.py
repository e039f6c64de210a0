"""Writes zip archives that Python's zipfile would not."""

import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

STORED, DEFLATED = 0, 8
IN_ZIP64 = 0xFFFFFFFF


@dataclass(frozen=True)
class Quirks:
    """Those of the entries apply to all of them."""

    flags: int = 0
    method: int = DEFLATED
    extra: bytes = b""
    comment: bytes = b""
    prefix: bytes = b""
    gap: bytes = b""  # Between the directory and the end record.
    is_zip64: bool = False


def deflate(data: bytes) -> bytes:
    return zlib.compress(data, 6)[2:-4]


def build_zip(files: Mapping[str, bytes], quirks: Quirks = Quirks(), aliases: Mapping[str, str] | None = None) -> bytes:
    """Each alias is a further entry that shares the data of a file. Names are Latin-1."""
    body, directory, places = bytearray(), bytearray(), {}
    for name, data in files.items():
        packed = deflate(data) if quirks.method == DEFLATED else data
        common = struct.pack("<3H2I", 20, quirks.flags, quirks.method, 0, zlib.crc32(data))
        places[name] = (common, len(data), len(packed), len(body))
        body += b"PK\3\4" + common + struct.pack("<2I2H", len(packed), len(data), len(name), len(quirks.extra))
        body += name.encode("latin-1") + quirks.extra + packed
    names = {**{name: name for name in files}, **(aliases or {})}
    for name, original in names.items():
        common, size, packed_size, offset = places[original]
        extra = quirks.extra
        if quirks.is_zip64:
            extra = struct.pack("<2H3Q", 1, 24, size, packed_size, offset) + extra
            size = packed_size = offset = IN_ZIP64
        lengths = (len(name), len(extra), len(quirks.comment))
        directory += b"PK\1\2\x14\0" + common + struct.pack("<2I3H8xI", packed_size, size, *lengths, offset)
        directory += name.encode("latin-1") + extra + quirks.comment
    end, start = quirks.gap, len(body)
    if quirks.is_zip64:
        end += struct.pack("<4sQ2H8x4Q", b"PK\6\6", 44, 45, 45, len(names), len(names), len(directory), start)
        end += struct.pack("<4s4xQI", b"PK\6\7", start + len(directory), 1)
        start = IN_ZIP64
    end += struct.pack("<4s4x2H2I2x", b"PK\5\6", len(names), len(names), len(directory), start)
    return quirks.prefix + body + directory + end
