"""Makes gdb's backtraces pass through hexart's generated code, and name the Java methods in them. For x86-64.

It only reads memory, so it serves a core dump too. runtime/diagnosis/debugger_facts.cc says where things are."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb  # type: ignore[import]
from gdb.FrameDecorator import FrameDecorator  # type: ignore[import]
from gdb.unwinder import Unwinder, register_unwinder  # type: ignore[import]

WORD = 8
FACT_NAME_SIZE = 48
# In the order in which the invoke stub pushes them.
PRESERVED_REGISTERS = ("rbx", "rbp", "r12", "r13", "r14", "r15")
THREAD_REGISTER = "r15"
# What an exit stub has on the stack beside its MachineState, with the return address.
STUB_PADDING = 16
RET = 0xC3


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def number(address: int, size: int = 4) -> int:
    return int.from_bytes(read(address, size), "little")


@functools.cache
def facts_at(address: int) -> dict[str, int]:
    table = {}
    while name := read(address, FACT_NAME_SIZE).rstrip(b"\0").decode():
        address += FACT_NAME_SIZE + 2 * WORD
        table[name] = number(address - 2 * WORD, WORD) + number(address - WORD, WORD)
    return table


def register(frame: Any, name: str) -> int:
    return int(frame.read_register(name)) % 2**64


class Stubs(NamedTuple):
    invoke: int
    invoke_return: int
    bridge: int
    runtime_call: int
    poll: int
    deoptimize: int
    lazy_deoptimize: int

    def name_at(self, pc: int) -> str | None:
        if not self.invoke <= pc < 2 * self.lazy_deoptimize - self.deoptimize:
            return None
        return [name for name, start in zip(self._fields, self) if start <= pc][-1].removesuffix("_return")


class StackMaps:
    """runtime/code/stack_map.cc describes the format."""

    def __init__(self, start: int) -> None:
        self.start = self.at = start

    def leb128(self) -> int:
        result = 0
        for shift in itertools.count(0, 7):
            byte = number(self.at, 1)
            self.at += 1
            result |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return result

    def index(self, which: int) -> list[tuple[int, int]]:
        """Of safepoints, faults or stretches."""
        counts = [number(self.start + offset) for offset in (0, 4, 13)]
        width, count = number(self.start + 12, 1), counts[which]
        data = read(self.start + number(self.start + 8) + 2 * width * sum(counts[:which]), 2 * width * count)
        words = memoryview(data).cast("H" if width == 2 else "I").tolist()
        return list(zip(words[:count], words[count:]))

    def methods_from(self, site: int) -> Iterator[int]:
        while site != 0:
            yield number(self.start + site)
            self.at = self.start + site + 4
            self.leb128()
            site = self.leb128()

    def inlined_at(self, offset: int, is_return_address: bool) -> list[int]:
        record = dict(self.index(0)).get(offset) if is_return_address else None
        if record is None:
            return list(self.methods_from([0, *(site for start, site in self.index(2) if start <= offset)][-1]))
        flags = number(self.start + record, 1)
        self.at = self.start + record + 1
        for bit, fixed_bytes in ((1, 0), (2, 0), (4, 5), (8, 0)):
            if flags & bit:
                self.at += fixed_bytes
                self.leb128()
        return list(self.methods_from(self.leb128()))[:-1]


class Vm:
    def __init__(self) -> None:
        self.facts = facts_at(int(gdb.parse_and_eval("(unsigned long) &hexart_debugger_facts")))
        self.stubs = Stubs(*memoryview(read(self.facts["code_abi.stubs"], 4 * len(Stubs._fields))).cast("I"))

    def get(self, record: int, field: str, size: int = 4) -> int:
        return number(record + self.facts[field], size)

    def text(self, symbol: int) -> str:
        text = read(symbol + self.facts["sizeof(Symbol)"], self.get(symbol, "Symbol.length")).decode(errors="replace")
        return "".join(letter if letter.isprintable() else f"\\x{ord(letter):02x}" for letter in text)

    def describe(self, method: int) -> str:
        holder = self.text(self.get(self.get(method, "Method.holder"), "Class.name")).replace("/", ".")
        return f"{holder}." + "".join(self.text(self.get(method, f"Method.{it}")) for it in ("name", "descriptor"))

    def find_code(self, pc: int) -> int:
        tables = [(self.facts["code_cache_index.executable"], self.get(0, "code_cache_index.owners", WORD))]
        if image := self.get(0, "anchors.code"):
            tables.append((self.facts["image_code_range"], self.get(image, "ImageCode.owners")))
        for bounds, owners in tables:
            if number(bounds) <= pc < number(bounds + 4):
                return number(owners + (pc - number(bounds)) // self.facts["kCodeGranule"] * 4)
        return 0

    def undiverted(self, pc: int, sp: int, thread: int) -> int:
        """A frame that is to deoptimize has had its return address replaced."""
        record = self.get(thread, "Thread.lazy_deoptimizations", WORD) if pc == self.stubs.lazy_deoptimize else 0
        while record != 0 and self.get(record, "LazyDeoptimization.sp", WORD) != sp:
            record = self.get(record, "LazyDeoptimization.next", WORD)
        return self.get(record, "LazyDeoptimization.pc", WORD) if record != 0 else pc

    def compiled_methods(self, code: int, pc: int, is_return_address: bool) -> list[str]:
        maps = StackMaps(self.get(code, "CompiledCode.map_bytes"))
        inlined = maps.inlined_at(pc - self.get(code, "CompiledCode.start"), is_return_address)
        tier = "quick " if self.get(code, "CompiledCode.is_quick", 1) else ""
        tier += "AOT code" if code < self.facts["kImageEnd"] else "JIT code"
        own = self.describe(self.get(code, "CompiledCode.method"))
        return [*(f"{self.describe(method)} [inlined]" for method in inlined), f"{own} [{tier}]"]

    def methods_of_activation(self, frame: int) -> list[str]:
        """From an interpreter frame to the first one of that run of the interpreter. Empty if it is no such frame."""
        names = []
        try:
            while True:
                method = self.get(frame, "Frame.method", WORD)
                if self.get(self.get(method, "Method.state"), "MethodState.entry.method") != method:
                    return []
                is_native = self.get(method, "Method.flags") & self.facts["flag::kNative"]
                names.append(f"{self.describe(method)} [{'native' if is_native else 'interpreted'}]")
                if self.get(frame, "Frame.interpreter_data") == 0:
                    return names
                frame, callee = self.get(frame, "Frame.previous", WORD), frame
                if frame >= callee:
                    return []
        except (gdb.error, OverflowError):
            return []

    def interpreted_methods(self, loop: Any) -> list[str]:
        """One of the loop's registers points past the running frame. Another may point to where a callee's once was."""
        guesses = sorted(register(loop, name) - self.facts["sizeof(Frame)"] for name in PRESERVED_REGISTERS)
        return next(filter(None, map(self.methods_of_activation, guesses)), [])

    def java_methods(self, frame: Any) -> list[str]:
        if code := self.find_code(frame.pc()):
            is_stopped_here = frame.newer() is None or frame.newer().type() == gdb.SIGTRAMP_FRAME
            return self.compiled_methods(code, frame.pc(), not is_stopped_here)
        if stub := self.stubs.name_at(frame.pc()):
            return [f"[{stub} stub]"]
        # Without line tables, gdb has only the symbol, which starts with the type of the result.
        name = frame.name() or ""
        is_loop = frame.type() == gdb.NORMAL_FRAME and (name.startswith("run<") or "hexart::interpreter::run<" in name)
        return self.interpreted_methods(frame) if is_loop else []


class FrameId(NamedTuple):
    sp: Any
    pc: Any


class GeneratedCodeUnwinder(Unwinder):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("hexart")

    def __call__(self, frame: Any) -> Any:
        # Generated code lies below 2 GiB.
        if frame.architecture().name() != "i386:x86-64" or register(frame, "rip") >= 2**31:
            return None
        try:
            return self.unwind(Vm(), frame)
        except gdb.error:
            return None

    @staticmethod
    def unwind(vm: Vm, frame: Any) -> Any:
        pc, sp, thread = (register(frame, name) for name in ("rip", "rsp", THREAD_REGISTER))
        saved = {THREAD_REGISTER: thread}
        if code := vm.find_code(pc):
            start = vm.get(code, "CompiledCode.start")
            is_frameless = pc == start or number(pc, 1) == RET
            top = sp + (WORD if is_frameless else vm.get(code, "CompiledCode.frame_size"))
        elif (stub := vm.stubs.name_at(pc)) == "invoke":
            # Its own frame has the state, the next older such frame, and the registers of its caller.
            start, top = vm.stubs.invoke, vm.get(thread, "Thread.invoke_stub_frame", WORD)
            while top < sp:
                top = number(top + WORD, WORD)
            saved = {name: number(top + (2 + i) * WORD, WORD) for i, name in enumerate(reversed(PRESERVED_REGISTERS))}
            top += (3 + len(saved)) * WORD
        elif stub is not None:
            start = getattr(vm.stubs, stub)
            is_frameless = pc == start or number(pc, 1) == RET
            top = sp + (WORD if is_frameless else vm.facts["sizeof(MachineState)"] + STUB_PADDING)
        else:
            return None
        saved |= {"rsp": top, "rip": vm.undiverted(number(top - WORD, WORD), top, thread)}

        def value(name: str, bits: int) -> Any:
            return gdb.Value(bits.to_bytes(WORD, "little"), frame.read_register(name).type)

        result = frame.create_unwind_info(FrameId(value("rsp", top), value("rip", start)))
        for name, bits in saved.items():
            result.add_saved_register(name, value(name, bits))
        return result


class JavaFrame(FrameDecorator):  # type: ignore[misc]
    def __init__(self, base: Any, name: str) -> None:
        super().__init__(base)
        self.name = name

    def function(self) -> str:
        return self.name

    def frame_args(self) -> None:
        return None

    def filename(self) -> None:
        return None

    def line(self) -> None:
        return None


class JavaFrameFilter:
    """One of gdb's frames may hold several methods."""

    name, priority, enabled = "hexart", 100, True

    def filter(self, frames: Iterator[Any]) -> Iterator[Any]:
        for frame in frames:
            try:
                names = Vm().java_methods(frame.inferior_frame())
            except gdb.error:
                names = []
            yield from [JavaFrame(frame, name) for name in names] or [frame]


register_unwinder(None, GeneratedCodeUnwinder(), replace=True)
gdb.frame_filters[JavaFrameFilter.name] = JavaFrameFilter()
