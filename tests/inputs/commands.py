"""`hexart verify` and `hexart dump`."""

import re
from collections.abc import Sequence
from pathlib import Path

from cli.cases import BAD_USAGE, HELLO, LAUNCH_FAILED, Check, Shell, complains, prints, refuses
from harness.core import TESTS, Command, Outcome, collector

from inputs.dex_builder import FINAL, PUBLIC, RETURN_VOID, DexBuilder, Method, greeter, main_method
from inputs.odd_files import write
from inputs.zip_builder import build_zip

CHECKS: list[Check] = []
case = collector(CHECKS)
THROW_AN_INT = [0x1012, 0x0027]


def shows(outcome: Outcome, present: Sequence[str], absent: Sequence[str] = (), status: int = 0) -> None:
    outcome.require_status(status)
    for text in present:
        outcome.require(text in outcome.stdout, f"{text!r} is not in:\n{outcome.stdout[:2000]}")
    for text in absent:
        outcome.require(text not in outcome.stdout, f"{text!r} is in:\n{outcome.stdout[:2000]}")


@case
def verify_takes_every_kind_of_file(shell: Shell) -> None:
    apk = write(shell, "a.apk", build_zip({"classes.dex": greeter("a"), "classes2.dex": greeter("b", "LB;")}))
    prints(shell.hexart("verify", apk), "a.apk: 2 classes, 2 methods; 0 rejected; 0 classes and 0 methods skipped\n")
    for file in (str(HELLO), shell.jar("a.jar", "Second"), str(shell.classes), "java.sql", "jdk.incubator.foreign"):
        shows(shell.hexart("verify", file), ["; 0 rejected; 0 classes and 0 methods skipped"], [": 0 classes"])


@case
def verify_runs_none_of_the_code(shell: Shell) -> None:
    dex = DexBuilder()
    dex.add("LMain;", Method("<clinit>", [*dex.say("initialized"), *RETURN_VOID]))
    shows(shell.hexart("verify", write(shell, "a.dex", dex.build())), ["1 methods"], ["initialized"])


@case
def verify_names_all_that_it_rejects(shell: Shell) -> None:
    dex = DexBuilder().add("LA;", Method("mistyped", THROW_AN_INT), Method("junk", [0x003E]), flags=PUBLIC | FINAL)
    outcome = shell.hexart("verify", write(shell, "a.dex", dex.add("LB;", parent="LA;").build()))
    shows(outcome, ["3 rejected"], status=1)
    for subject in ("a.dex: rejected A.mistyped()V: v0 holds", "A.junk()V: unknown opcode", "B cannot inherit"):
        outcome.require(subject in outcome.stderr, f"{subject} is not reported")


@case
def verify_skips_a_class_whose_supertype_is_missing(shell: Shell) -> None:
    parent = "Landroid/app/Activity;"
    write(shell, "a.dex", DexBuilder().add("LA;", main_method([]), parent=parent).add("LB;", parent="LA;").build())
    report = "skipped B: it needs the missing class android.app.Activity\n"
    shows(shell.hexart("verify", "a.dex"), [report, "0 rejected; 2 classes"])
    shows(shell.hexart("verify", "--quiet", "a.dex"), ["0 rejected; 2 classes"], [report])
    library = write(shell, "android.dex", DexBuilder().add(parent, Method("unread", THROW_AN_INT)).build())
    shows(shell.hexart("verify", "-cp", library, "a.dex"), ["0 rejected; 0 classes"])
    # Its code is still checked, as far as it can be.
    write(shell, "b.dex", DexBuilder().add("LA;", main_method(THROW_AN_INT), parent=parent).build())
    shows(shell.hexart("verify", "b.dex"), ["1 rejected; 1 classes"], status=1)


@case
def verify_skips_a_method_that_needs_a_missing_class(shell: Shell) -> None:
    dex = DexBuilder()
    dex.add("LA;", Method("text", [0x001A, dex.strings.index("a"), 0x0011], "()LGone;"))
    outcome = shell.hexart("verify", write(shell, "a.dex", dex.build()))
    shows(outcome, ["skipped A.text()LGone;: it needs the missing class Gone", "0 classes and 1 methods skipped"])


@case
def both_commands_refuse_what_is_not_code(shell: Shell) -> None:
    write(shell, "cut.dex", greeter("a")[:-1])
    write(shell, "notes.txt", b"text")
    write(shell, "empty.apk", build_zip({"a": b""}))
    for command in ("verify", "dump"):
        for file in ("absent.dex", "cut.dex", "notes.txt", "empty.apk", "java.absent"):
            refuses(shell.hexart(command, file), LAUNCH_FAILED, file)
        refuses(shell.hexart(command), BAD_USAGE, "--help")
        shows(shell.hexart(command, "--help"), [f"Usage: hexart {command}"])


@case
def dump_lists_code_with_its_names(shell: Shell) -> None:
    call = "4: invoke-virtual {v0, v1}, @1  // Ljava/io/PrintStream;->println(Ljava/lang/String;)V"
    shows(shell.hexart("dump", HELLO), ["public class Hello", "public static main(", '"Hello from dex"', call])
    shows(shell.hexart("dump", shell.jar("a.jar", "Second")), ["class Second", '"second"', "line "])
    shows(shell.hexart("dump", "java.base", "--class", "java.lang.Byte"), ["public static final MIN_VALUE:B = -128"])
    shows(shell.hexart("dump", TESTS / "conformance/smali-control-flow/classes.dex"), ["catch Ljava/lang/"])
    shows(shell.hexart("dump", "java.base", "--class", "java.time.Month", "--method", "length"), ["case 1 ->"])
    for file in sorted((TESTS / "conformance").glob("smali-*/classes.dex")):
        shows(shell.hexart("dump", file), ["class Main"], ["malformed"])


@case
def dump_filters_by_class_and_method(shell: Shell) -> None:
    methods = [Method("first", RETURN_VOID), Method("second", RETURN_VOID), Method("junk", [0x003E])]
    file = write(shell, "a.dex", DexBuilder().add("Lp/A;", *methods).add("Lq/B;", methods[0]).build())
    for spelling in ("p.A", "p/A", "Lp/A;"):
        shows(shell.hexart("dump", file, "--class", spelling), ["p.A", "second", "malformed: unknown opcode"], ["q.B"])
    shows(shell.hexart("dump", file, "--method", "second()"), ["p.A", "return-void"], ["q.B", "first"])
    shows(shell.hexart("dump", file, "--no-code"), ["p.A", "q.B", "first"], ["return-void"])
    refuses(shell.hexart("dump", file, "--class", "q.B", "--method", "second"), LAUNCH_FAILED, "nothing matches")


@case
def names_stay_plain_text(shell: Shell) -> None:
    dex = DexBuilder()
    dex.add("LA\x1b\n;", Method("b\a", [*dex.say('"\r'), *THROW_AN_INT]), parent="LGone\x1b;")
    write(shell, "a.dex", dex.build())
    for outcome in (shell.hexart("dump", "a.dex"), shell.hexart("verify", "a.dex")):
        output = outcome.stdout + outcome.stderr
        outcome.require("A\\x1b\\x0a" in output and not re.search("[\x1b\a\r]", output), f"not plain: {output!r}")


@case
def dump_disassembles_an_image(shell: Shell) -> None:
    prints(shell.hexart("compile", HELLO, "--oat-file", "a.image"), "")
    outcome = shell.hexart("dump", "a.image", "--class", "Hello", "--method", "main")
    shows(outcome, ["Hello.main([Ljava/lang/String;)V at 0x", " ret"], ["stubs"])
    shows(shell.hexart("dump", "a.image", "--no-code"), ["stubs at", "Hello.main"], [" ret"])
    write(shell, "cut.image", (shell.scratch / "a.image").read_bytes()[:5000])
    complains(shell.hexart("dump", "cut.image"), LAUNCH_FAILED, "cut.image", "truncated")


@case
def every_method_of_java_base_verifies_and_compiles(shell: Shell) -> None:
    verdict = shell.hexart("verify", "java.base")
    shows(verdict, ["; 0 rejected; 0 classes and 0 methods skipped"])
    listing = shell.hexart("dump", "--no-code", "java.base").stdout
    names = re.findall(r"^(?:\w+ )*(?:class|interface) (\S+)$", listing, re.MULTILINE)
    write(shell, "all.txt", "".join(f"HSPL{name.replace('.', '/')};->*\n" for name in names).encode())
    options = ["--profile-file", "all.txt", "--oat-file", "a.image", "--dump-stats"]
    compiled = shell.hexart("compile", HELLO, *options)
    compiled.require(compiled.status == 0 and not compiled.stderr, "the compiler complained")
    in_image = set(re.findall(r"^(\S+) at ", shell.hexart("dump", "--no-code", "a.image").stdout, re.MULTILINE))
    missing, owner = [], ""
    for line in listing.splitlines():
        words = line.split()
        if line[:1].strip():
            owner = words[-1]
        elif words[:1] == ["method"] and not {"native", "abstract"} & set(words):
            missing += [] if f"{owner}.{words[-1]}" in in_image else [f"{owner}.{words[-1]}"]
    # The VM stands in for a few with builtins.
    compiled.require(len(in_image) > 50_000 and len(missing) < 40, f"{len(missing)} have no code: {missing[:80]}")


@case
def output_cannot_be_written(shell: Shell) -> None:
    def into_full_disk(*words: str | Path) -> Outcome:
        command: Command = ["sh", "-c", '"$@" >/dev/full 2>&1', "sh", *shell.build.program("hexart"), *words]
        return shell.build.execute(command, shell.build.isolated_environment(shell.scratch))

    into_full_disk("dump", HELLO).require_status(LAUNCH_FAILED)
    into_full_disk("run", "-verbose:class,gc", "-Xgc:stress", HELLO).require_status(0)
