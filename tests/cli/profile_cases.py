"""What runs record, and what a user sees of `hexart profile`."""

import json
import re
import struct
import zipfile
import zlib
from functools import partial
from pathlib import Path

from harness.core import Failure, collector

from cli.cases import BAD_USAGE, GREETING, HELLO, LAUNCH_FAILED, Check, Shell, prints, refuses

CHECKS: list[Check] = []
case = collector(CHECKS)
HELLO_MAIN = "LHello;->main([Ljava/lang/String;)V"
SIDES_OF = "LShapes;->sidesOf(LShapes$Shape;)I"


def train(shell: Shell, *steps: str, status: int = 0) -> None:
    prints(shell.hexart("run", "-cp", shell.classes, "Shapes", *steps), "", status)


def profile(shell: Shell, *arguments: str | Path) -> str:
    outcome = shell.hexart("profile", *arguments)
    outcome.require_status(0)
    outcome.require(not outcome.stderr, "wrote to stderr")
    return outcome.stdout


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def details(dump: str, method: str) -> str:
    found = re.search(rf"^[HSP]+{re.escape(method)}\n((?:  .*\n)*)", dump, re.MULTILINE)
    if found is None:
        raise Failure(f"the profile lacks {method}")
    return found[1]


def shows(dump: str, method: str, pattern: str) -> None:
    text = details(dump, method)
    require(re.search(pattern, text) is not None, f"{method} lacks {pattern!r}:\n{text}")


def pending_files(shell: Shell) -> list[Path]:
    return list((shell.scratch / "cache").rglob("profile.run-*"))


def baseline_profile(checksum: int) -> bytes:
    """Version 010, with Hello.main as a hot method for start-up."""
    body = struct.pack("<HHIII11sHHB", 11, 0, 4, checksum, 2, b"classes.dex", 0, 0, 1)
    packed = zlib.compress(body)
    return b"pro\0" + b"010\0" + struct.pack("<BII", 1, len(body), len(packed)) + packed


def make_apk(shell: Shell, baseline: bytes) -> str:
    with zipfile.ZipFile(shell.scratch / "app.apk", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(HELLO, "classes.dex")
        archive.writestr("assets/dexopt/baseline.prof", baseline)
    return "app.apk"


def count_aot_methods(shell: Shell, apk: str) -> int:
    shell.hexart("compile", "--dex-file", apk, "--compiler-filter=speed-profile").require_status(0)
    prints(shell.hexart("run", "-Xstats:stats", apk), GREETING)
    return int(json.loads((shell.scratch / "stats").read_text())["aot_methods"])


@case
def run_records_what_it_did(shell: Shell) -> None:
    train(shell, "triangle", "lambda", "divide", "nothing", "proxy", "exit", status=3)
    dump = profile(shell, "dump", "-cp", shell.classes)
    classes = re.findall(r"^LShapes[^;]*;$", dump, re.MULTILINE)
    require(classes[0] == "LShapes;" and "LShapes$Triangle;" in classes, f"the classes are {classes}")
    # The interpreter may count a call twice when it is the first to reach its callee.
    shows(dump, SIDES_OF, r"invocations 30,.*\n.*types LShapes\$Triangle; 3[01]\n")
    shows(dump, "LShapes;->main([Ljava/lang/String;)V", r"taken 1, not taken 30")
    shows(dump, "LShapes;->main([Ljava/lang/String;)V", r"cases 1 0 1 1 1 1 0 1 0")
    shows(dump, "LShapes;->ask(Ljava/util/function/IntSupplier;)I", r"types LShapes\$\$Lambda\$\d+; [12]\n")
    shows(dump, "LShapes;->divide(I)I", r"failed nonzero_divisor(.|\n)*failed handler_unused")
    shows(dump, "LShapes;->doNothing()V", "code")
    shows(dump, "Ljava/lang/String;->hashCode()I", "code")
    require("\nextended LShapes$Shape;\n" in dump, "the proxy's interface is not marked")
    require("LShapes$Square;->" not in dump, "a method that never ran is listed")


@case
def runs_are_merged(shell: Shell) -> None:
    for step in ("triangle", "square", "triangle"):
        train(shell, step)
    dump = profile(shell, "dump", "-cp", shell.classes)
    shows(dump, SIDES_OF, r"types LShapes\$Triangle; 3[01], LShapes\$Square; [12]\n")
    profile(shell, "merge", "-cp", shell.classes, "-o", "copy")
    profile(shell, "merge", "copy", "copy", "-o", "copy")
    require(profile(shell, "dump", "copy") == dump, "the copy differs")


@case
def runs_without_a_daemon_leave_few_files(shell: Shell) -> None:
    for _ in range(34):
        prints(shell.hexart("run", HELLO), GREETING)
    require(len(pending_files(shell)) == 32, f"there are {len(pending_files(shell))} files")


@case
def trained_run_saves_only_news(shell: Shell) -> None:
    # A launch from an image takes some paths that a launch without one does not.
    for _ in range(2):
        train(shell, "triangle", "lambda", "divide", "proxy")
        shell.hexart("compile", "--dex-file", shell.classes, "--compiler-filter=speed-profile").require_status(0)
    before = pending_files(shell)
    train(shell, "triangle", "lambda", "divide", "proxy")
    require(pending_files(shell) == before, "a run that met nothing new wrote a profile")
    train(shell, "triangle", "format")
    (news,) = set(pending_files(shell)) - set(before)
    dump = profile(shell, "dump", news)
    shows(dump, "Ljava/util/Formatter;-><init>()V", "invocations 1,")
    require("LShapes$Triangle;->" not in dump, "the run saved what the image knows")


@case
def export_and_import(shell: Shell) -> None:
    train(shell, "triangle", "square", "lambda")
    profile(shell, "export", "-cp", shell.classes, "-o", "rules.txt")
    rules = (shell.scratch / "rules.txt").read_text()
    require(f"S{SIDES_OF}+]LShapes$Shape;LShapes$Triangle;,LShapes$Square;\n" in rules, "the inline cache is missing")
    elsewhere = partial(shell.hexart, "profile", HEXART_CACHE=str(shell.scratch / "other"))
    imported = elsewhere("import", "rules.txt", "-cp", shell.classes)
    imported.require_status(0)
    imported.require(not imported.stderr, "some rules match nothing")
    prints(elsewhere("export", "-cp", shell.classes), rules)


@case
def globs_and_unmatched_rules(shell: Shell) -> None:
    rules = b"\xef\xbb\xbf# Ours\r\nHSLShapes$*;->sides()I\r\n\r\nLGone;\r\nHLx/**->**(**)**"
    (shell.scratch / "rules.txt").write_bytes(rules)
    outcome = shell.hexart("profile", "export", "rules.txt", "-cp", shell.classes)
    outcome.require_status(0)
    outcome.require(outcome.stdout == "HSLShapes$Square;->sides()I\nHSLShapes$Triangle;->sides()I\n", "wrong rules")
    report = "hexart: nothing matches rules.txt:4: LGone;\nhexart: nothing matches rules.txt:5: HLx/**->**(**)**\n"
    outcome.require(outcome.stderr == report, "wrong report")


@case
def baseline_profile_needs_no_training(shell: Shell) -> None:
    apk = make_apk(shell, baseline_profile(zlib.crc32(HELLO.read_bytes())))
    require(profile(shell, "export", apk) == f"HS{HELLO_MAIN}\n", "the APK's profile is misread")
    require(count_aot_methods(shell, apk) == 1, "main is not compiled")
    require("methods: 1" in profile(shell, "import", "-cp", apk), "the import is not reported")


@case
def unusable_baseline_profile_is_passed_over(shell: Shell) -> None:
    apk = make_apk(shell, baseline_profile(0)[:-5])
    refuses(shell.hexart("profile", "dump", apk), LAUNCH_FAILED, "app.apk!assets/dexopt/baseline.prof", "cut short")
    require(count_aot_methods(shell, apk) == 0, "main is compiled")


@case
def bad_profile_requests(shell: Shell) -> None:
    request = partial(shell.hexart, "profile")
    (shell.scratch / "bad.txt").write_text("LHello;\nHello.main\n")
    (shell.scratch / "other.txt").write_text("")
    (shell.scratch / "bare.prof").write_bytes(baseline_profile(0))
    refuses(request(), BAD_USAGE, "dump")
    refuses(request("frobnicate"), BAD_USAGE, "frobnicate")
    refuses(request("dump"), BAD_USAGE, "-cp")
    refuses(request("merge", "bad.txt"), BAD_USAGE, "-o")
    refuses(request("import", "bad.txt"), BAD_USAGE, "-cp")
    refuses(request("dump", "absent"), LAUNCH_FAILED, "absent")
    refuses(request("dump", "bad.txt"), LAUNCH_FAILED, "bad.txt:2", "Hello.main")
    refuses(request("dump", HELLO), LAUNCH_FAILED, "not a profile")
    refuses(request("dump", "bare.prof"), LAUNCH_FAILED, "class path")
    refuses(request("dump", "-cp", HELLO), LAUNCH_FAILED, "no profile")
    refuses(request("dump", "-cp", "absent.jar"), LAUNCH_FAILED, "absent.jar")
    refuses(request("import", "other.txt", "-cp", HELLO), LAUNCH_FAILED, "nothing to import")
    refuses(request("export", "other.txt", "-o", "absent/out"), LAUNCH_FAILED, "absent/out")
    refuses(request("merge", "other.txt", "-o", "."), LAUNCH_FAILED, "not a regular file")
