"""--dump-cfg, `hexart view`, both web pages in a browser, and what odd names do to every format."""

import json
import re
from typing import Any

from cli.cases import BAD_USAGE, LAUNCH_FAILED, Check, Shell, prints, refuses
from cli.diagnosis_cases import HOTTEST, KERNEL, WAITING, read_collapsed, run_for_perf, take_perf_map
from harness.browser import ARROW_DOWN, ESCAPE, Browser, start_browser
from harness.core import Failure, collector
from inputs.dex_builder import RETURN_VOID, DexBuilder, Method, main_method

CHECKS: list[Check] = []
case = collector(CHECKS)
ATTACK = "</script><img src=x onerror=alert(1)><!--\"'&amp"
ODD_CLASS = f"{ATTACK} <|@"
ODD_METHOD = "a\"b'c \\ \n7 end_HIR\x1b"
SHOWN_METHOD = "a\"b'c \\ \\x0a7 end_HIR\\x1b"

# c1visualizer's grammar, for the parts that we write. A string has no quote in it, and a text no "<|@".
STRING, TEXT = r'"[^"\n]*"', r"(?:(?!<\|@).)* <\|@"
CFG_BLOCK = rf"""begin_block name "B\d+" from_bci -1 to_bci -1 predecessors(?: "B\d+")* successors(?: "B\d+")* xhandlers
    flags(?: {STRING})*(?: dominator "B\d+")?(?: loop_index \d+)? loop_depth \d+(?: first_lir_id \d+ last_lir_id \d+)?
    begin_states begin_locals size 0 method {STRING} end_locals end_states
    (?:begin_HIR(?: \d+ \d+ v\d+ {TEXT})* end_HIR|begin_LIR(?: -?\d+ {TEXT})* end_LIR) end_block"""
CFG_INTERVAL = rf"\d+ \w+ {STRING} \d+ -1(?: \[\d+, \d+\[)+(?: \d+ S)* {STRING}"
CFG_FILE = rf"""(?:begin_compilation name {STRING} method {STRING} date \d+ end_compilation(?:
    begin_cfg name {STRING}(?: {CFG_BLOCK})+ end_cfg)+(?: begin_intervals name {STRING}(?: {CFG_INTERVAL})+
    end_intervals)? )+"""


def expect(actual: object, expected: object) -> None:
    if actual != expected:
        raise Failure(f"found {actual!r}, not {expected!r}")


def read_cfg(shell: Shell, name: str) -> str:
    text = (shell.scratch / name).read_text()
    expect(re.fullmatch(re.sub(r"\s+", lambda _: r"\s+", CFG_FILE), text) is not None, True)
    return text


def page_data(shell: Shell, name: str) -> Any:
    return json.loads((shell.scratch / name).read_text().split('type="application/json">')[1].split("</script>")[0])


def write_odd_program(shell: Shell) -> str:
    """Its main method calls one that loads a string, and counts down from 0x1000000."""
    dex = DexBuilder()
    spin = [0x011A, dex.strings.index(ATTACK), 0x0015, 0x0100, 0x00D8, 0xFF00, 0x0039, 0xFFFE, *RETURN_VOID]
    dex.add(f"L{ODD_CLASS};", Method(ODD_METHOD, spin))
    dex.add("LMain;", main_method(dex.call(f"L{ODD_CLASS};", ODD_METHOD)))
    path = shell.scratch / f"{ATTACK}.dex"
    path.parent.mkdir()
    path.write_bytes(dex.build())
    return str(path)


@case
def cfg_has_passes_loops_and_intervals(shell: Shell) -> None:
    only = f"filter={HOTTEST}"
    prints(shell.hexart("compile", KERNEL, "--oat-file=image", "--dump-cfg=aot", f"--compiler-option={only}"), "")
    options = ("-Xcompiler-option", "dump-cfg=jit", "-Xcompiler-option", only, "--compiler-backend=quick", *WAITING)
    shell.hexart("run", *options, KERNEL, "1", "1").require_status(0)
    for name in ("aot", "jit"):
        text = read_cfg(shell, name)
        for part in ('"build (after)"', '"allocate-registers (after)"', '"llh"', "guard.bounds", "begin_intervals"):
            expect(part in text or part, True)


@case
def view_serves_every_isa(shell: Shell) -> None:
    multiplications = {"x86": "mul[sp]d", "x86_64": "mul[sp]d", "arm": "vmul", "arm64": "fmul", "mips": "mul.d"}
    for isa, pattern in {**multiplications, "mips64": "mul.d"}.items():
        outcome = shell.hexart("view", "-cp", KERNEL, "--isa", isa, HOTTEST)
        prints(outcome, f"method.html: {HOTTEST}([D[DD)V for {isa}, with no profile\n")
        data = page_data(shell, "method.html")
        code = [line for piece in data["code"] for line in piece["code"]]
        expect(sum(len(digits) // 2 for _, digits, _ in code), data["size"])
        expect([text for _, _, text in code if text == "(data)"], [])
        instructions = [line for i in data["stages"][-1]["blocks"] for line in data["blocks"][i]["lines"]]
        products = {number for number, text, _, _ in instructions if re.search(r"mul\.(f64|v\d)", text)}
        explained = [text for piece in data["code"] if piece["inst"] in products for _, _, text in piece["code"]]
        outcome.require(any(re.search(pattern, text) for text in explained), f"the products became {explained}")


@case
def view_says_what_is_wrong(shell: Shell) -> None:
    refuses(shell.hexart("view", "main"), BAD_USAGE, "CLASS.METHOD")
    refuses(shell.hexart("view", "--isa=vax", HOTTEST), BAD_USAGE, "vax")
    refuses(shell.hexart("view", HOTTEST), LAUNCH_FAILED, "no class DenseSolver")
    refuses(shell.hexart("view", "java.lang.Math.abs"), LAUNCH_FAILED, "more than one", "java.lang.Math.abs(J)J")


@case
def odd_names_break_no_format(shell: Shell) -> None:
    program = write_odd_program(shell)
    shown = f"{ODD_CLASS.replace('/', '.')}.{SHOWN_METHOD}"
    prints(shell.hexart("run", "-Xusejit:false", "-Xprofile:stacks", "-Xstats:stats", "-cp", program, "Main"), "")
    expect(any(frames[-1] == f"{shown}_[0]" for frames, _ in read_collapsed(shell.scratch / "stacks")), True)
    expect(json.loads((shell.scratch / "stats").read_text())["jit_methods"], 0)

    options = ("-Xcompiler-option", "dump-cfg=cfg", "-Xcompiler-option", "filter=onerror", *WAITING)
    names = take_perf_map(*run_for_perf(shell, *options, "-cp", program, "Main"))
    expect(f"{shown}()V [JIT code for a loop]" in names, True)
    expect("\\x22b'c \\ \\x0a7 end_HIR" in read_cfg(shell, "cfg"), True)

    expect([it["class_path"] for it in json.loads(shell.hexart("status", "--json").stdout)["programs"]], [program])
    listing = shell.hexart("profile", "dump", "-cp", program)
    listing.require(SHOWN_METHOD in listing.stdout, f"the dump is:\n{listing.stdout}")


def check_flame_graph(browser: Browser) -> None:
    expect(browser.texts("#hottest td:last-child")[0], HOTTEST)
    browser.hover(".frame", "addScaled")
    expect(browser.texts("#tooltip b"), [HOTTEST])
    browser.click(".frame", "addScaled")
    expect(browser.texts(".frame.above")[:2], ["all", "DenseSolver.main"])
    expect(browser.evaluate("arguments[0].style.width", browser.find(".frame", "addScaled")), "100%")
    browser.type("body", ESCAPE)
    expect(browser.texts(".frame.above"), [])
    browser.type("#search", "ADDSC")
    expect({text for text in browser.texts(".match") if text}, {HOTTEST})
    expect(browser.texts("#matched"), [browser.texts("#hottest td")[1] + " matched"])
    browser.click("#by-thread")
    browser.find(".frame", "hexart")


def check_compiler_page(browser: Browser) -> None:
    browser.find("#graph .node.header")
    browser.find("#graph .edge.back")
    browser.click("nav button", "vectorize-loops")
    browser.find("#listing .added", "mul")
    browser.find("#graph .node.added")
    browser.type("body", ARROW_DOWN)
    expect(browser.texts("#step-title") != ["vectorize-loops"], True)
    browser.click("nav button", "live intervals")
    browser.find(".interval", "xmm")
    browser.click("nav button", "inlining decisions")
    browser.find("#listing", f"inlined {HOTTEST}")
    browser.click("nav button", "machine code")
    browser.click("#dex .line", "array-length")
    browser.find("#listing .code.linked")


@case
def pages_work_in_a_browser(shell: Shell) -> None:
    program = write_odd_program(shell)
    prints(shell.hexart("run", "-Xint", "-Xprofile:odd-flames.html", "-cp", program, "Main", ATTACK), "")
    shell.hexart("view", "-cp", program, "-o", "odd.html", "Main.main").require_status(0)
    shell.hexart("run", "-Xprofile:flames.html", *WAITING, KERNEL, "30").require_status(0)
    shell.hexart("view", "-cp", KERNEL, "DenseSolver.fit").require_status(0)
    with start_browser(shell.scratch, shell.build.timeout) as browser:
        browser.open(shell.scratch / "flames.html")
        check_flame_graph(browser)
        browser.open(shell.scratch / "method.html")
        check_compiler_page(browser)

        browser.open(shell.scratch / "odd-flames.html")
        expect(browser.texts("h1"), [f"Main {ATTACK}"])
        browser.hover(".frame", "end_HIR")
        expect(browser.texts("#tooltip b"), [f"{ODD_CLASS.replace('/', '.')}.{SHOWN_METHOD}"])
        expect(browser.texts("img"), [])
        browser.open(shell.scratch / "odd.html")
        browser.find("#dex", f"L{ODD_CLASS};->{SHOWN_METHOD}")
        for step in ("machine code", "inlining decisions"):
            browser.click("nav button", step)
            expect(browser.texts("img"), [])
        browser.find("#listing", SHOWN_METHOD)
        expect(browser.errors(), [])
