"""Prints "N passed, N failed" for the test cases in the given Meson logs (testlog.json)."""

import json
import re
import sys
from pathlib import Path


def main() -> int:
    passed = failed = 0
    for log in map(Path, sys.argv[1:]):
        if not log.exists():
            print(f"{log} is missing: no test ran", file=sys.stderr)
            failed += 1
            continue
        for suite in map(json.loads, log.read_text().splitlines()):
            passed += len(re.findall(r"^ok ", suite["stdout"], re.MULTILINE))
            failures = len(re.findall(r"^not ok ", suite["stdout"], re.MULTILINE))
            # A suite that broke off before it reported a failure counts as one.
            failed += failures or suite["result"] not in ("OK", "SKIP")
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
