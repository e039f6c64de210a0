"""Seeded random choices, and the words and files made of them."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
RANDOM = random.Random()
SYLLABLES = "ba ce di fo gu ha ki lo mu ne pa ri so tu ve wo".split()


def scaled(count: int, percent: int) -> int:
    return max(1, count * percent // 100)


def below(limit: int) -> int:
    return int(RANDOM.random() * limit)  # Only random() is stable across Python versions.


def pick(items: Sequence[T]) -> T:
    return items[below(len(items))]


def words(count: int) -> str:
    return " ".join("".join(pick(SYLLABLES) for _ in range(2 + below(2))) for _ in range(count))


def date() -> str:
    return f"{2020 + below(3)}-{1 + below(12):02}-{1 + below(28):02}"


def price() -> str:
    return f"{1 + below(120)}.{below(100):02}"


def write(name: str, lines: Sequence[str]) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
