#!/usr/bin/env python3
"""Usage: embed_page.py NAME PAGE.html [PARTS...]

Prints C++ that defines the string NAME as the page, with the style sheets and scripts among PARTS in place of its links
to them."""

import re
import sys
from pathlib import Path


def main() -> None:
    name, page, *others = sys.argv[1:]
    parts = {Path(path).name: Path(path).read_text("utf-8") for path in others}
    text = Path(page).read_text("utf-8")
    text = re.sub(r'<link rel="stylesheet" href="(.*)">', lambda link: f"<style>\n{parts[link[1]]}</style>", text)
    text = re.sub(r'<script src="(.*)"></script>', lambda link: f"<script>\n{parts[link[1]]}</script>", text)
    source = f"#include <string_view>\nnamespace hexart {{\nextern constexpr std::string_view {name} =\n"
    sys.stdout.buffer.write(f'{source}R"page({text})page";\n}}\n'.encode())


if __name__ == "__main__":
    main()
