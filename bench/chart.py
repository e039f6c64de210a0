#!/usr/bin/env python3
"""Draws the applications' chart from the output of `compare --json`, and prints the Markdown table of the same run."""

import argparse
import math
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

from timing.results import BEST, Result, from_json, mean, summed_up

FIRST, LATER = "hexart-cold", "hexart-warm"
COLUMNS = {
    "First run": (FIRST, "ms", BEST),
    "Later run": (LATER, "ms", BEST),
    "Its CPU time": (LATER, "cpu_ms", "hotspot17"),
    "Its memory": (LATER, "rss_mb", "hotspot17"),
}

# The picture has no background, so each colour has a contrast of at least 3 against both white and near black.
INK = "#737b85"
BARS = {"First run": "#cf7a1d", "Later run": "#2f81d9"}
WIDTH, LEFT, RIGHT, TOP, BOTTOM = 740, 180, 50, 58, 26
ROW, BAR = 28, 10


@dataclass
class Row:
    title: str
    job: str
    ratios: dict[str, float | None]  # By column.
    is_mean: bool = False


def case_row(result: Result) -> Row:
    return Row(result.case.title, result.case.job, {name: result.ratio(*column) for name, column in COLUMNS.items()})


def application_rows(results: list[Result]) -> list[Row]:
    """Each group's programs and their mean, and then the mean of all."""
    rows: list[Row] = []
    for label, members in summed_up([result for result in results if result.case.kind == "apps"]).items():
        group = label.partition(", ")[2]
        rows += map(case_row, members if group else [])
        ratios = {name: mean(members, *column) for name, column in COLUMNS.items()}
        rows.append(Row(f"Mean of {f'the {group}' if group else 'all'}", "", ratios, is_mean=True))
    return rows


def table(rows: list[Row]) -> str:
    lines = [f"| Program | Job | {' | '.join(COLUMNS)} |", "|---" * (2 + len(COLUMNS)) + "|"]
    for row in rows:
        cells = [row.title, row.job, *("" if ratio is None else f"{ratio:.2f}" for ratio in row.ratios.values())]
        lines.append(f"| {' | '.join(f'**{cell}**' if row.is_mean and cell else cell for cell in cells)} |")
    return "\n".join(lines)


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12, bold: bool = False) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}"{weight}>{escape(words)}</text>'


def bar(x: float, y: float, length: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{length:.1f}" height="{BAR}" fill="{colour}"/>'


def axis(end: float, step: float, unit: float, bottom: int) -> list[str]:
    shapes = []
    for tick in (n * step for n in range(round(end / step) + 1)):
        x = LEFT + tick * unit
        shapes += [f'<path d="M{x:.0f} {TOP}V{bottom}" stroke="{INK}" opacity="0.25"/>',
                   text(x, bottom + 16, f"{tick:g}", "middle")]
    return [*shapes, f'<path d="M{LEFT + unit:.0f} {TOP}V{bottom}" stroke="{INK}" stroke-width="1.5"/>',
            text(LEFT + unit, TOP - 6, "best HotSpot", "middle")]


def chart(rows: list[Row]) -> str:
    longest = max(1.0, *(row.ratios[name] or 0 for row in rows for name in BARS))
    step = 0.25 * 2 ** math.ceil(math.log2(max(1, longest / 2)))
    end = step * math.ceil(longest / step)
    unit = (WIDTH - LEFT - RIGHT) / end
    title = "hexart's time over the best HotSpot's (shorter is better)"
    shapes = [text(LEFT, 18, title, size=14, bold=True)]
    for i, (name, colour) in enumerate(BARS.items()):
        shapes += [bar(LEFT + 100 * i, 30, BAR, colour), text(LEFT + 100 * i + BAR + 5, 39, name)]
    y = TOP + 4
    for row in rows:
        shapes.append(text(LEFT - 8, y + BAR + 5, row.title, "end", 13, row.is_mean))
        for i, (name, colour) in enumerate(BARS.items()):
            if (ratio := row.ratios[name]) is not None:
                top = y + i * (BAR + 1)
                shapes += [bar(LEFT, top, ratio * unit, colour),
                           text(LEFT + ratio * unit + 4, top + BAR - 1, f"{ratio:.2f}", size=11, bold=row.is_mean)]
        y += ROW + (ROW // 2 if row.is_mean and row is not rows[-1] else 0)
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + BOTTOM}"'
        f' viewBox="0 0 {WIDTH} {y + BOTTOM}" font-family="sans-serif" fill="{INK}" role="img">',
        f"<title>{escape(title)}</title>", *axis(end, step, unit, y), *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+", metavar="JSON", help="of a case in several, the last counts")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="SVG")
    options = parser.parse_args()
    by_name: dict[str, Result] = {}
    for path in options.runs:
        try:
            by_name |= {result.case.name: result for result in from_json(path.read_text())}
        except (OSError, ValueError, KeyError, TypeError) as error:
            sys.exit(f"{parser.prog}: cannot read {path} as the output of compare --json: {error}")
    results = list(by_name.values())
    if failed := [f"{result.case.name} on {vm}" for result in results for vm in result.errors]:
        sys.exit(f"{parser.prog}: these failed: {', '.join(failed)}")
    rows = application_rows(results)
    if not rows or any(row.ratios[name] is None for row in rows for name in BARS):
        sys.exit(f"{parser.prog}: the run needs applications, each on {FIRST}, {LATER} and a HotSpot")
    options.output.write_text(chart(rows))
    hellos = [case_row(result) for result in results if result.case.kind == "startup" and result.ratio(LATER)]
    print(table(rows + hellos))


if __name__ == "__main__":
    main()
