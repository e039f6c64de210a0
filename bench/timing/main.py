"""The `compare` command."""

import sys
import tempfile
from pathlib import Path

from .bench import Bench, Trial
from .cases import load_cases
from .options import die, parse_options, select_cases
from .process import Failure
from .report import case_table, means_table
from .results import Result, to_json


def main() -> int:
    suite = load_cases()
    options = parse_options(suite)
    cases = select_cases(suite, options)
    tables = sys.stderr if options.json else sys.stdout
    results: list[Result] = []
    with tempfile.TemporaryDirectory(prefix="hexart-compare-") as work:
        try:
            bench = Bench(options, Path(work))
            for case in cases:
                results.append(Trial(bench, case).measure())
                print(case_table(results[-1], results), file=tables, flush=True)
        except Failure as failure:
            die(f"set-up failed: {failure}")
    print(means_table(results), file=tables)
    if options.json:
        print(to_json(results))
    return int(any(result.errors for result in results))
