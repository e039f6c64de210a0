#!/usr/bin/env python3
"""Print compiler/aot/boot_list.inc: the JDK's methods that at least three of the given programs ran.

Each argument is one program's text profile, from `hexart profile export`, of a run from the boot image.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

LEAST_PROGRAMS = 3
# Overloads share a name, and so a place in the list. The VM's own classes have $$ in theirs.
RULE = re.compile(r"^[HSP]+L((?:java|jdk|sun)/(?:(?!\$\$)[^;])+);->([^(]+)\(", re.MULTILINE)
HEADER = """\
// What the boot image holds: on each line a class, then its methods that get code. Made by scripts/boot_list.py.
"""


def main() -> None:
    if len(sys.argv) <= LEAST_PROGRAMS:
        sys.exit(__doc__)
    programs = Counter(method for path in sys.argv[1:] for method in set(RULE.findall(Path(path).read_text())))
    by_class: dict[str, list[str]] = defaultdict(list)
    for (holder, name), count in sorted(programs.items()):
        if count >= LEAST_PROGRAMS:
            by_class[holder].append(name)
    lines = "".join(f"{holder} {' '.join(names)}\n" for holder, names in by_class.items())
    print(f'{HEADER}R"list(\n{lines})list"')


if __name__ == "__main__":
    main()
