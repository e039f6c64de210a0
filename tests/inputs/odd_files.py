"""Files that Android or `java` accepts though no compiler writes them, files that change, and files over the limits."""

import json
import os
from functools import partial

from cli.cases import LAUNCH_FAILED, Check, Shell, complains, prints, refuses
from harness.core import Outcome, collector
from harness.images import install_boot_image

from inputs.dex_builder import (
    ABSTRACT,
    INTERFACE,
    OBJECT,
    PUBLIC,
    RETURN_VOID,
    DexBuilder,
    Method,
    greeter,
    main_method,
)
from inputs.zip_builder import STORED, Quirks, build_zip

CHECKS: list[Check] = []
case = collector(CHECKS)
AN_INTERFACE = PUBLIC | INTERFACE | ABSTRACT
SCRIPT = b"#!/bin/sh\nexec hexart run $0\n"
ODD_ARCHIVES = {
    "flagged_as_encrypted": Quirks(flags=1),
    "malformed_extra_field": Quirks(extra=b"\xfe\xca\xff\x7fjunk"),
    "malformed_zip64_field": Quirks(extra=b"\1\0\3\0abc"),
    "comments_not_in_utf8": Quirks(comment=b"\xff\xfe"),
    "comment_like_a_zip64_locator": Quirks(comment=b"PK\6\7" + bytes(16)),
    "unknown_method": Quirks(method=99),
    "data_before": Quirks(prefix=SCRIPT),
    "data_after_directory": Quirks(gap=b"junk"),
    "zip64": Quirks(is_zip64=True),
    "zip64_with_data_before": Quirks(is_zip64=True, prefix=SCRIPT, method=STORED),
}


def write(shell: Shell, name: str, data: bytes) -> str:
    (shell.scratch / name).write_bytes(data)
    return name


def class_file(shell: Shell, name: str) -> dict[str, bytes]:
    return {f"{name}.class": (shell.classes / f"{name}.class").read_bytes()}


def run_dex(shell: Shell, dex: DexBuilder, *options: str) -> Outcome:
    return shell.hexart("run", *options, "-cp", write(shell, "a.dex", dex.build()), "Main")


def prints_on_every_tier(shell: Shell, dex: DexBuilder, stdout: str) -> None:
    install_boot_image(shell.build, shell.scratch)
    prints(run_dex(shell, dex, "-Xint"), stdout)
    prints(shell.hexart("run", "-Xjitthreshold:0", "-cp", "a.dex", "Main"), stdout)
    prints(shell.hexart("compile", "a.dex"), "")
    outcome = shell.hexart("run", "-Xstats:stats.json", "-cp", "a.dex", "Main")
    prints(outcome, stdout)
    outcome.require(json.loads((shell.scratch / "stats.json").read_text())["aot_methods"] > 0, "no AOT code")


def archive_gives_classes_and_resources(quirks: Quirks, shell: Shell) -> None:
    common = {"res/a b.txt": b"text", **class_file(shell, "Resources")}
    apk = write(shell, "é.apk", build_zip({"classes.dex": greeter("dex"), **common}, quirks))
    prints(shell.hexart("run", "-cp", apk, "Main"), "dex\n")
    for archive in (apk, write(shell, "a.jar", build_zip(common, quirks))):
        prints(shell.hexart("run", "-cp", archive, "Resources", "res/a b.txt", archive), "text\n" * 4 + "null\n")


for title, oddity in ODD_ARCHIVES.items():
    case(partial(archive_gives_classes_and_resources, oddity)).__name__ = f"archive_{title}"


@case
def name_not_in_utf8_hides_no_other_resource(shell: Shell) -> None:
    jar = write(shell, "a.jar", build_zip({"caf\xe9": b"", "a": b"text", **class_file(shell, "Resources")}))
    prints(shell.hexart("run", "-cp", jar, "Resources", "a", jar), "text\n" * 4 + "null\n")


@case
def dex_files_count_in_order_up_to_a_gap(shell: Shell) -> None:
    files = {
        "classes2.dex": DexBuilder().add("LMain;").add("LOther;").build(),
        "classes3.dex": greeter("third", "LThird;"),
        "classes.dex": greeter("first"),
        "classes5.dex": greeter("after the gap", "LLate;"),
        "classes1.dex": b"junk",
        "classes04.dex": b"junk",
        "assets/classes4.dex": greeter("nested", "LNested;"),
    }
    apk = write(shell, "a.apk", build_zip(files))
    prints(shell.hexart("run", "-cp", apk, "Main"), "first\n")
    prints(shell.hexart("run", "-cp", apk, "Third"), "third\n")
    for name in ("Late", "Nested"):
        refuses(shell.hexart("run", "-cp", apk, name), LAUNCH_FAILED, "cannot find", name)


@case
def first_definition_in_a_file_wins(shell: Shell) -> None:
    dex = DexBuilder()
    prints(run_dex(shell, dex.add("LMain;", main_method(dex.say("1"))).add("LMain;", main_method(dex.say("2")))), "1\n")


@case
def debug_info_out_of_range_is_none(shell: Shell) -> None:
    throw_null = [0x0012, 0x0027]
    outcome = run_dex(shell, DexBuilder().add("LMain;", main_method(throw_null, debug_info_offset=0xFFFFFF00)))
    complains(outcome, LAUNCH_FAILED, "NullPointerException", "at Main.main(Unknown Source")


@case
def method_with_junk_code_fails_alone(shell: Shell) -> None:
    dex = DexBuilder()
    junk = [Method("unknown", [0x003E, 0xFFFF]), Method("mistyped", [0x1012, 0x0027]), Method("empty", [])]
    dex.add("LMain;", *junk, main_method(dex.say("fine")))
    dex.add("LCaller;", main_method(dex.call("LMain;", "unknown")))
    prints_on_every_tier(shell, dex, "fine\n")
    complains(shell.hexart("run", "-cp", "a.dex", "Caller"), LAUNCH_FAILED, "VerifyError", "Main.unknown()V")


@case
def method_far_over_64_kb(shell: Shell) -> None:
    count, dex = 100_000, DexBuilder()
    # v1 counts the instructions, in a loop that runs twice and needs a 32-bit branch.
    start, body = [0x0112, 0x2012], [0x01D8, 0x0101] * count
    back = -(len(body) + 4) & 0xFFFFFFFF
    loop = [0x00D8, 0xFF00, 0x0038, 5, 0x002A, back & 0xFFFF, back >> 16]
    dex.add("LMain;", main_method([*start, *body, *loop, *dex.print_v1("I")]), Method("small", RETURN_VOID))
    prints_on_every_tier(shell, dex, f"{2 * count}\n")


@case
def constructors_may_skip_their_parent(shell: Shell) -> None:
    dex = DexBuilder()
    to_object = dex.invoke(0x70, dex.method(OBJECT, "<init>"), 2)
    dex.add("LParent;", Method("<init>", [*to_object, *dex.say("parent"), *RETURN_VOID], flags=PUBLIC))
    dex.add("LChild;", Method("<init>", [*to_object, *RETURN_VOID], flags=PUBLIC), parent="LParent;")
    code = []
    for owner in ("LChild;", OBJECT):
        code += [0x0122, dex.type("LChild;"), *dex.invoke(0x70, dex.method(owner, "<init>"), 1)]
        code += [0x1120, dex.type("LParent;"), *dex.print_v1("Z")]
    prints_on_every_tier(shell, dex.add("LMain;", main_method(code)), "true\ntrue\n")


@case
def own_xml_classes_count_unless_android_has_them(shell: Shell) -> None:
    dex = DexBuilder()
    # Android has the package of the first, but not the class, and nothing of the second.
    own = ["Ljavax/xml/parsers/FactoryFinderOfOurs;", "Ljavax/xml/stream/XMLInputFactory;"]
    code = []
    for name in own:
        dex.add(name, Method("a", [*dex.say("own"), *RETURN_VOID]))
        code += dex.call(name, "a")
    # The platform's has these methods.
    platform = "Ljavax/xml/namespace/QName;"
    code += [0x011A, dex.strings.index("{ns}platform")]
    code += [*dex.invoke(0x71, dex.method(platform, "valueOf", f"(Ljava/lang/String;){platform}"), 1), 0x010C]
    dex.add(platform).add("LMain;", main_method([*code, *dex.print_v1(OBJECT)]))
    prints_on_every_tier(shell, dex, "own\nown\n{ns}platform\n")


def run_rewriter(shell: Shell, name: str, before: bytes, after: bytes, main: str) -> Outcome:
    path = f"{shell.jar('rewriter.jar', 'Rewriter')}:{write(shell, name, before)}"
    return shell.hexart("run", "-cp", path, "Rewriter", name, write(shell, "new", after), main)


@case
def jar_that_changes_under_a_run_is_an_error(shell: Shell) -> None:
    files = {"padding": os.urandom(20_000), **class_file(shell, "Second")}
    jar = build_zip(files, Quirks(method=STORED))
    for after in (b"", jar[:20_100], jar.replace(b"second", b"sec0nd"), bytes(len(jar))):
        outcome = run_rewriter(shell, "a.jar", jar, after, "Second")
        prints(outcome, "a.jar: the file was truncated or rewritten while in use\n")
    prints(run_rewriter(shell, "a.jar", jar, jar, "Second"), "second\n")


@case
def dex_file_that_changes_under_a_run_is_not_noticed(shell: Shell) -> None:
    dex = greeter("old")
    prints(run_rewriter(shell, "a.dex", dex, b"", "Main"), "old\n")
    prints(run_rewriter(shell, "a.apk", build_zip({"classes.dex": dex}, Quirks(method=STORED)), b"", "Main"), "old\n")


@case
def zip_bombs_are_refused(shell: Shell) -> None:
    padded = greeter("boom") + bytes(12 << 20)
    shared = {f"classes{number}.dex": "classes.dex" for number in range(2, 1000)}
    bombs = [build_zip({name: padded * 2}) for name in ("classes.dex", "Main.class", "META-INF/MANIFEST.MF")]
    for bomb in (*bombs, build_zip({"classes.dex": padded}, aliases=shared)):
        refuses(shell.hexart("run", "-cp", write(shell, "a.apk", bomb), "Main"), LAUNCH_FAILED, "a.apk", "zip bomb")


@case
def file_over_the_limit_is_refused(shell: Shell) -> None:
    os.truncate(shell.scratch / write(shell, "a.dex", greeter("large")), 513 << 20)
    refuses(shell.hexart("run", "a.dex"), LAUNCH_FAILED, "a.dex", "512 MiB")


@case
def cyclic_hierarchies_are_refused(shell: Shell) -> None:
    classes = DexBuilder().add("LMain;", parent="LA;").add("LA;", parent="LB;").add("LB;", parent="LA;")
    interfaces = DexBuilder().add("LMain;", interfaces=["LI;"]).add("LI;", interfaces=["LI;"], flags=AN_INTERFACE)
    for dex in (classes, interfaces):
        complains(run_dex(shell, dex), LAUNCH_FAILED, "ClassCircularityError")


def chain(depth: int, of_interfaces: bool) -> DexBuilder:
    """Main has that many supertypes of the kind, and Object."""
    dex, names = DexBuilder(), [f"LC{number};" for number in range(depth)]
    for name, above in zip([*names, "LMain;"], [None, *names]):
        methods = [main_method(dex.say("deep"))] if name == "LMain;" else []
        if of_interfaces:
            dex.add(name, *methods, interfaces=[above] if above else [], flags=PUBLIC if methods else AN_INTERFACE)
        else:
            dex.add(name, *methods, parent=above or OBJECT)
    return dex


@case
def hierarchies_may_be_deep_up_to_the_limit(shell: Shell) -> None:
    for of_interfaces in (False, True):
        prints(run_dex(shell, chain(1000, of_interfaces)), "deep\n")
        complains(run_dex(shell, chain(50_000, of_interfaces)), LAUNCH_FAILED, "Main", "more than 1024")
        prints(shell.hexart("compile", "a.dex", "--oat-file", "a.image"), "")
        # This loads each class after its supertypes.
        outcome = shell.hexart("verify", write(shell, "a.dex", chain(1030, of_interfaces).build()))
        outcome.require(outcome.status == 1 and "has more than 1024" in outcome.stderr, "not rejected")


@case
def class_with_too_many_interfaces_is_refused(shell: Shell) -> None:
    dex, names = DexBuilder(), [f"LI{number};" for number in range(20_000)]
    for name in names:
        dex.add(name, flags=AN_INTERFACE)
    complains(run_dex(shell, dex.add("LMain;", interfaces=names)), LAUNCH_FAILED, "Main has more than 1024")


@case
def methods_too_complex_to_verify_are_refused(shell: Shell) -> None:
    # With 65,000 registers, each branch takes that much memory, and each allocation that many steps.
    joins = [0x0012, *[0x0038, 2] * 2000]
    forks = [0x0012, *[unit for pc in range(1, 30_001, 2) for unit in (0x0038, -pc & 0xFFFF)]]
    allocations = [0x0022, 0] * 200_000
    for code in (joins, forks, allocations):
        dex = DexBuilder().add("LFirstType;").add("LMain;", main_method(code, scratch=65_000))
        complains(run_dex(shell, dex), LAUNCH_FAILED, "too complex")


@case
def method_over_the_limit_is_refused(shell: Shell) -> None:
    complains(run_dex(shell, DexBuilder().add("LMain;", main_method([0] * (1 << 23)))), LAUNCH_FAILED, "16 MiB")


@case
def method_too_large_to_compile_is_interpreted(shell: Shell) -> None:
    count, dex = 40_000, DexBuilder()
    # Each step adds one to v1 unless there are arguments.
    dex.add("LMain;", main_method([0x0112, 0x2021, *[0x0039, 4, 0x01D8, 0x0101] * count, *dex.print_v1("I")]))
    install_boot_image(shell.build, shell.scratch)
    prints(run_dex(shell, dex, "-Xjitthreshold:0"), f"{count}\n")
    complains(shell.hexart("compile", "a.dex"), 0, "Main.main", "too large")


@case
def loops_nested_too_deeply_to_compile_are_interpreted(shell: Shell) -> None:
    install_boot_image(shell.build, shell.scratch)
    for depth in (256, 257):
        dex = DexBuilder()
        # Each header adds one to v1. Its loop would go round again if there were arguments.
        ends = [unit for level in range(depth) for unit in (0x0039, -(2 + 4 * level) & 0xFFFF)]
        dex.add("LMain;", main_method([0x0112, 0x2021, *[0x01D8, 0x0101] * depth, *ends, *dex.print_v1("I")]))
        prints(run_dex(shell, dex, "-Xjitthreshold:0"), f"{depth}\n")
        outcome = shell.hexart("compile", "a.dex")
        outcome.require(("nested too deeply" in outcome.stderr) == (depth > 256), f"the wrong verdict at {depth}")


@case
def endless_class_path_is_refused(shell: Shell) -> None:
    jar = write(shell, "a.jar", build_zip({"META-INF/MANIFEST.MF": b"Class-Path: " + b"a " * 1_000_000}))
    refuses(shell.hexart("run", "-cp", jar, "Main"), LAUNCH_FAILED, "a.jar", "Class-Path")


@case
def long_descriptors_cannot_fill_the_memory(shell: Shell) -> None:
    dex = DexBuilder()
    dex.method("LMain;", "wide", "(" + f"L{'n' * 60_000};" * 200 + ")V")
    refuses(run_dex(shell, dex.add("LMain;", main_method([]))), LAUNCH_FAILED, "a.dex", "prototype")
