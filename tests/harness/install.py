"""The README's commands, as written, and what they install."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.core import ROOT, Build, Case, Command, Failure

INSTALLED = [
    "bin/hexart",
    "bin/hexart-run",
    "bin/dalvikvm",
    "bin/dex2oat",
    "lib/hexart/libjvm.so",
    "lib/systemd/user/hexart-daemon.service",
    "lib/binfmt.d/hexart.conf",
    "share/bash-completion/completions/hexart",
    "share/java/hexart-android.jar",
    "share/doc/hexart/docs/running.md",
]
NOBODY = 65534


def newcomer(home: Path) -> dict[str, str]:
    """ccache keeps its folders, or each installation would take minutes."""
    folders = {"XDG_CACHE_HOME": ".cache", "XDG_CONFIG_HOME": ".config"}
    kept = {name: os.environ.get(name, str(Path.home() / folder)) for name, folder in folders.items()}
    path = f"{home}/.local/bin:{os.environ['PATH']}"
    return {"HOME": str(home), "PATH": path, "HEXART_CACHE": str(home / "cache"), "HEXART_DAEMON": "off", **kept}


def check_installation(build: Build, prefix: Path, home: Path) -> None:
    """For a user who is not root, and without a look at the checkout, a program runs and warms up."""
    if missing := [name for name in INSTALLED if not (prefix / name).exists()]:
        raise Failure(f"{prefix} lacks {missing}")
    manual = build.execute(["man", "--warnings", "-M", prefix / "share/man", "hexart"], {"MANWIDTH": "140"})
    manual.require("hexart cache trim --limit" in manual.stdout and not manual.stderr, "the manual page is amiss")

    home.mkdir()
    as_user: Command = []
    if os.geteuid() == 0:
        home.parent.chmod(0o755)
        os.chown(home, NOBODY, NOBODY)
        as_user = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    shutil.copy(prefix / "share/doc/hexart/docs/examples/hello/hello.dex", home)

    def hexart(*arguments: str) -> str:
        trace = home / "trace"
        tracer: Command = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=%file", "--output", trace]
        outcome = build.execute([*tracer, *as_user, prefix / "bin/hexart", *arguments], newcomer(home), home)
        outcome.require_status(0)
        outcome.require(f'"{ROOT}/' not in trace.read_text(), "it looked in the checkout")
        return outcome.stdout

    outputs = [hexart("run", "hello.dex"), hexart("daemon", "--once"), hexart("run", "hello.dex")]
    status = json.loads(hexart("status", "--json"))
    is_warm = status["boot_image"]["is_ready"] and status["programs"][0]["last_run"]["image"] == "application"
    if outputs != ["Hello from dex\n", "", "Hello from dex\n"] or not is_warm:
        raise Failure(f"it printed {outputs}, and then had the status {status}")

    (script,) = prefix.glob("share/gdb/auto-load/**/hexart-gdb.py")
    gdb: Command = ["gdb", "--batch", "--nx", "-x", script, "-ex", "catch syscall write", "-ex", "run", "-ex", "bt"]
    environment = build.isolated_environment(home.parent)
    outcome = build.execute([*gdb, "--args", prefix / "bin/hexart", "run", "-Xint", "hello.dex"], environment, home)
    outcome.require("Hello.main([Ljava/lang/String;)V [interpreted]" in outcome.stdout, f"gdb said:\n{outcome.stdout}")


def follow_readme(build: Build, scratch: Path) -> None:
    packages = []
    for line in re.findall(r"^    (\S.*)$", (ROOT / "README.md").read_text(), re.MULTILINE):
        if line.startswith("scripts/test"):
            continue  # That is what runs this.
        outcome = build.execute(["bash", "-c", line], newcomer(scratch), ROOT)
        outcome.require_status(0)
        for promised in re.findall(r'# prints "(.*)"', line):
            outcome.require(outcome.stdout == promised + "\n", f"it printed {outcome.stdout!r}")
        if line.startswith("scripts/package"):
            packages.append(ROOT / outcome.stdout.strip())

    check_installation(build, scratch / ".local", scratch / "first-user")
    (package,) = packages
    build.execute(["dpkg-deb", "--extract", package, scratch / "package"]).require_status(0)
    check_installation(build, scratch / "package/usr", scratch / "second-user")
    dependencies = build.execute(["dpkg-deb", "--field", package, "Depends"]).stdout
    build.execute(["apt-get", "satisfy", "--simulate", dependencies.strip()]).require_status(0)


def install_cases(build: Build) -> Iterator[Case]:
    # With an empty compiler cache, the first command builds everything.
    yield Case("the README's commands", partial(follow_readme, Build.load(build.folder, 10 * build.timeout)))
