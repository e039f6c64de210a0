"""Writes dex files that no compiler would, from raw code units. Its tables are in the order of first use."""

import re
import struct
import zlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

PUBLIC, STATIC, FINAL, INTERFACE, ABSTRACT = 0x1, 0x8, 0x10, 0x200, 0x400
OBJECT = "Ljava/lang/Object;"
STRING = "Ljava/lang/String;"
RETURN_VOID = [0x000E]
HEADER_SIZE = 0x70


@dataclass(frozen=True)
class Method:
    """The arguments arrive after the `scratch` registers."""

    name: str
    code: Sequence[int]
    descriptor: str = "()V"
    flags: int = PUBLIC | STATIC
    scratch: int = 2
    debug_info_offset: int = 0


def main_method(code: Sequence[int], **details: int) -> Method:
    return Method("main", [*code, *RETURN_VOID], f"([{STRING})V", **details)


def leb128(*values: int) -> bytes:
    out = bytearray()
    for value in values:
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
        out.append(value)
    return bytes(out)


def types_in(descriptor: str) -> list[str]:
    """The parameters, and then the result."""
    return re.findall(r"\[*(?:L[^;]*;|[A-Z])", descriptor)


def with_checksum(data: bytes) -> bytes:
    return data[:8] + struct.pack("<I", zlib.adler32(data[12:])) + data[12:]


class Table(dict[Hashable, int]):
    def index(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class DexBuilder:
    def __init__(self) -> None:
        self.strings, self.types, self.protos, self.fields, self.methods = (Table() for _ in range(5))
        self.classes: list[tuple[int, ...]] = []
        # It comes right after the header, so that offsets are known at once.
        self.data = bytearray(HEADER_SIZE)

    def place(self, item: bytes) -> int:
        self.data += bytes(-len(self.data) % 4)
        self.data += item
        return len(self.data) - len(item)

    def type(self, descriptor: str) -> int:
        return self.types.index(self.strings.index(descriptor))

    def place_types(self, descriptors: Sequence[str]) -> int:
        indices = [self.type(descriptor) for descriptor in descriptors]
        return self.place(struct.pack(f"<I{len(indices)}H", len(indices), *indices))

    def method(self, owner: str, name: str, descriptor: str = "()V") -> int:
        return self.methods.index((self.type(owner), self.protos.index(descriptor), self.strings.index(name)))

    def invoke(self, opcode: int, method: int, *registers: int) -> list[int]:
        return [len(registers) << 12 | opcode, method, sum(number << 4 * i for i, number in enumerate(registers))]

    def call(self, owner: str, name: str) -> list[int]:
        return self.invoke(0x71, self.method(owner, name))

    def print_v1(self, kind: str) -> list[int]:
        """Overwrites v0."""
        stream = "Ljava/io/PrintStream;"
        out = self.fields.index((self.type("Ljava/lang/System;"), self.type(stream), self.strings.index("out")))
        return [0x0062, out, *self.invoke(0x6E, self.method(stream, "println", f"({kind})V"), 0, 1)]

    def say(self, text: str) -> list[int]:
        return [0x011A, self.strings.index(text), *self.print_v1(STRING)]

    def place_code(self, method: Method) -> int:
        arguments = sum(2 if kind in "JD" else 1 for kind in types_in(method.descriptor)[:-1])
        arguments += 0 if method.flags & STATIC else 1
        header = (method.scratch + arguments, arguments, 5, 0, method.debug_info_offset, len(method.code))
        return self.place(struct.pack(f"<4H2I{len(method.code)}H", *header, *method.code))

    def add(
        self, name: str, *methods: Method, parent: str = OBJECT, interfaces: Sequence[str] = (), flags: int = PUBLIC
    ) -> "DexBuilder":
        """All methods are listed as direct ones."""
        members, previous = leb128(0, 0, len(methods), 0), 0
        for index, method in sorted((self.method(name, it.name, it.descriptor), it) for it in methods):
            members += leb128(index - previous, method.flags, self.place_code(method))
            previous = index
        supertypes = (self.type(parent), self.place_types(interfaces))
        self.classes.append((self.type(name), flags, *supertypes, 0xFFFFFFFF, 0, self.place(members), 0))
        return self

    def build(self) -> bytes:
        protos = []
        for *parameters, result in (types_in(str(descriptor)) for descriptor in self.protos):
            protos.append((self.strings.index("V"), self.type(result), self.place_types(parameters)))
        texts = [(self.place(leb128(len(str(text))) + str(text).encode() + b"\0"),) for text in self.strings]
        tables: list[tuple[str, Sequence[Any]]] = [("<I", texts), ("<I", [(index,) for index in self.types])]
        tables += [("<3I", protos), ("<HHI", list(self.fields)), ("<HHI", list(self.methods)), ("<8I", self.classes)]
        sections = []
        for layout, rows in tables:
            sections += [len(rows), self.place(b"".join(struct.pack(layout, *row) for row in rows))]
        map_offset = self.place(struct.pack("<4I", 1, 0, 1, 0))
        sizes = (len(self.data), HEADER_SIZE, 0x12345678, 0, 0, map_offset)
        self.data[:HEADER_SIZE] = struct.pack("<8s24x20I", b"dex\n039", *sizes, *sections, 0, 0)
        return with_checksum(bytes(self.data))


def greeter(text: str, name: str = "LMain;") -> bytes:
    """A dex file whose one class has a main method that prints the text."""
    dex = DexBuilder()
    return dex.add(name, main_method(dex.say(text))).build()
