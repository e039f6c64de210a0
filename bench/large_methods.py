#!/usr/bin/env python3
"""Times the compiler on generated methods of several shapes and sizes, to show whether it stays linear. Needs smali."""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

# Each method is `static int run(int[] data, int key)`. It starts with ints in v0 to v7, and with its arguments in v14
# and v15. v8 and v9 are scratch.
Shape = Callable[[Random, int], Iterator[str]]
LIVE_VALUES = range(16, 216)
NESTING = 10
INTEGER = "Ljava/lang/Integer;"
CALL = "invoke-static {{v{0}}}, LLarge;->opaque(I)I\nmove-result v{0}"


def arithmetic(random: Random, registers: range = range(8)) -> str:
    target, other = random.sample(registers, 2)
    return f"{random.choice(('add', 'xor', 'sub', 'mul'))}-int v{target}, v{target}, v{other}"


def access(random: Random) -> str:
    value, index = random.sample(range(8), 2)
    operation = f"aput v{value}, v14, v8" if random.random() < 0.3 else f"aget v{value}, v14, v8"
    return f"and-int/lit8 v8, v{index}, 63\n{operation}"


def straight_line(random: Random, pieces: int) -> Iterator[str]:
    for _ in range(pieces):
        yield from (arithmetic(random) for _ in range(8))
        yield access(random)


def branches(random: Random, pieces: int) -> Iterator[str]:
    for n in range(pieces):
        left, right = random.sample(range(8), 2)
        yield from (f"if-lt v{left}, v{right}, :else{n}", arithmetic(random), access(random), f"goto :end{n}")
        yield from (f":else{n}", arithmetic(random), CALL.format(left), f":end{n}", arithmetic(random), "nop")


def diamonds(random: Random, pieces: int) -> Iterator[str]:
    """Branches that are small enough to become selects."""
    for n in range(2 * pieces):
        yield from (f"if-ltz v{random.randrange(8)}, :end{n}", arithmetic(random), f":end{n}")
        yield from (arithmetic(random) for _ in range(3))


def loops(random: Random, pieces: int) -> Iterator[str]:
    for n in range(pieces):
        total = random.randrange(8)
        yield from ("const/4 v8, 0", f":loop{n}", f"if-ge v8, v15, :end{n}", "aget v9, v14, v8")
        yield from (f"add-int/2addr v{total}, v9", arithmetic(random), f"aput v{total}, v14, v8")
        yield from ("add-int/lit8 v8, v8, 1", f"goto :loop{n}", f":end{n}", arithmetic(random), arithmetic(random))


def switch(random: Random, pieces: int) -> Iterator[str]:
    """An interpreter's loop."""
    yield from (":next", "aget v8, v14, v15", "add-int/lit8 v15, v15, 1", "packed-switch v8, :table", "goto/32 :end")
    for n in range(pieces):
        yield from (f":case{n}", *(arithmetic(random) for _ in range(7)), access(random), "goto/32 :next")
    yield from (":table", ".packed-switch 0", *(f":case{n}" for n in range(pieces)), ".end packed-switch", ":end")


def try_blocks(random: Random, pieces: int) -> Iterator[str]:
    """Dex has room for only so many lists of handlers, so each block is twice the usual size."""
    for n in range(pieces // 2):
        yield from (f":try{n}", *(arithmetic(random) for _ in range(8)), CALL.format(random.randrange(8)))
        yield from (access(random), CALL.format(random.randrange(8)), f":tried{n}", f"goto :end{n}")
        yield f".catch Ljava/lang/RuntimeException; {{:try{n} .. :tried{n}}} :catch{n}"
        yield from (f":catch{n}", "move-exception v9", *(arithmetic(random) for _ in range(4)), f":end{n}")


def live_values(random: Random, pieces: int) -> Iterator[str]:
    yield from (f"const/16 v8, {register}\naget v{register}, v14, v8" for register in LIVE_VALUES)
    for n in range(pieces):
        yield from (arithmetic(random, LIVE_VALUES) for _ in range(5))
        yield from (f"if-ltz v{random.choice(LIVE_VALUES)}, :end{n}", arithmetic(random, LIVE_VALUES))
        yield from (CALL.format(0), f":end{n}", f"xor-int v0, v0, v{random.choice(LIVE_VALUES)}")
    yield from (f"add-int v0, v0, v{register}" for register in LIVE_VALUES)


def objects(random: Random, pieces: int) -> Iterator[str]:
    """Allocations, boxes, constants and calls to inline, under one handler."""
    yield ":try0"
    for n in range(pieces):
        value = random.randrange(8)
        yield from ("new-array v9, v15, [I", f"aput v{value}, v9, v0", f'const-string v9, "text {n}"')
        yield from ("invoke-virtual {v9}, Ljava/lang/String;->length()I", "move-result v8")
        yield from (f"add-int/2addr v{value}, v8", f"invoke-static {{v{value}}}, {INTEGER}->valueOf(I){INTEGER}")
        yield from ("move-result-object v9", f"invoke-virtual {{v9}}, {INTEGER}->intValue()I", f"move-result v{value}")
        # One range of a try block has at most 65,535 code units.
        if n % 1000 == 999 or n == pieces - 1:
            part = n // 1000
            yield from (f":tried{part}", f".catchall {{:try{part} .. :tried{part}}} :catch", "nop", f":try{part + 1}")
    yield from ("goto :end", ":catch", "move-exception v9", ":end")


def comparisons(random: Random, pieces: int) -> Iterator[str]:
    """One chain of else-ifs on one value."""
    for n in range(pieces):
        yield from (f"const v8, {n}", f"if-ne v15, v8, :else{n}", *(arithmetic(random) for _ in range(7)))
        yield from ("goto/32 :end", f":else{n}")
    yield ":end"


def nested_loops(random: Random, pieces: int) -> Iterator[str]:
    for first in range(0, pieces, NESTING):
        nest = range(first, first + NESTING)
        for n in nest:
            yield from (f":loop{n}", *(arithmetic(random) for _ in range(7)))
        for n in reversed(nest):
            yield from (arithmetic(random), arithmetic(random), f"if-ltz v{n % 8}, :loop{n}")


SHAPES: list[Shape] = [
    straight_line, branches, diamonds, comparisons, loops, nested_loops, switch, try_blocks, live_values, objects
]
INSTRUCTIONS_PER_PIECE = 10


def smali_class(shape: Shape, instructions: int) -> str:
    registers = LIVE_VALUES.stop if shape is live_values else 16
    lines = [".class public LLarge;", ".super Ljava/lang/Object;", ".method static native opaque(I)I", ".end method"]
    lines += [".method static run([II)I", f".locals {registers}", "move-object/from16 v14, p0", "move/from16 v15, p1"]
    lines += (f"const/4 v8, {register}\naget v{register}, v14, v8" for register in range(8))
    lines += shape(Random(1), instructions // INSTRUCTIONS_PER_PIECE)
    lines += (f"add-int/2addr v0, v{register}" for register in range(1, 8))
    return "\n".join([*lines, "return v0", ".end method", ""])


def assemble(shape: Shape, instructions: int, folder: Path) -> Path:
    dex = folder / f"{shape.__name__}-{instructions}.dex"
    if not dex.exists():
        source = dex.with_suffix(".smali")
        source.write_text(smali_class(shape, instructions))
        subprocess.run(["smali", "assemble", "-o", dex, source], check=True)
    return dex


def compile_milliseconds(hexart: str, dex: Path, strategy: str) -> str:
    command = [hexart, "compile", f"--dex-file={dex}", f"--oat-file={dex.with_suffix('.image')}"]
    command += ["--dump-stats", f"--register-allocation-strategy={strategy}"]
    environment = os.environ | {"HEXART_CACHE": str(dex.parent / "cache")}
    outcome = subprocess.run(command, check=True, capture_output=True, text=True, env=environment)
    time = re.findall(r"^compile +(\d+) ms", outcome.stdout, re.MULTILINE)[0]
    return f"{time} (declined)" if "no code for" in outcome.stderr else str(time)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hexart", default=str(Path(__file__).resolve().parent.parent / "build/hexart"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000], help="in instructions")
    parser.add_argument("--shape", choices=[shape.__name__ for shape in SHAPES], help="only this one")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the dex files there, and reuse them")
    options = parser.parse_args()
    columns = [(strategy, size) for strategy in ("linear-scan", "graph-color") for size in options.sizes]

    print("| Shape |", *(f"{strategy}, {size:,} |" for strategy, size in columns))
    print("|---" * (len(columns) + 1) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for shape in (shape for shape in SHAPES if options.shape in (None, shape.__name__)):
            times = (
                compile_milliseconds(options.hexart, assemble(shape, size, folder), name)
                for name, size in columns
            )
            print(f"| {shape.__name__.replace('_', ' ')} |", " | ".join(times), "|", flush=True)


if __name__ == "__main__":
    main()
