"""`hexart call`, dalvikvm and dex2oat."""

from cli.cases import BAD_USAGE, GREETING, HELLO, LAUNCH_FAILED, complains, prints, refuses
from harness.core import Outcome

from android.device import Device, case

DIVIDE = "LCallee;->divide(II)I"


def call(device: Device, *arguments: str) -> Outcome:
    return device.hexart("call", "-cp", "app.dex", *arguments)


def batch(device: Device, lines: str, *arguments: str) -> Outcome:
    (device.scratch / "lines").write_bytes(lines.encode())
    return device.shell('"$@" < lines', "call", "-cp", "app.dex", "--batch", *arguments)


@case
def call_with_each_type(device: Device) -> None:
    words = "true 0xff é -0x8000s 0xffffffff -9223372036854775808L 1.5f NaN 7".split()
    prints(call(device, "Callee.all", *words), "[true, -1, é, -32768, -1, -9223372036854775808, 1.5, NaN, 7]\n")
    prints(call(device, "LCallee;->reverse(Ljava/lang/String;)Ljava/lang/String;", '😀 \\n"-'), '-"n\\ 😀\n')
    prints(call(device, "Callee.divide(DD)", "1", "-4"), "-0.25\n")
    for spelling in ("[104, -1]", "104,255", "hex:68ff", "base64:aP8="):
        prints(call(device, "Callee.bytes", spelling), "[104, -1]\n")
    prints(call(device, "--hex", "Callee.bytes", '"é"'), "c3a9\n")
    nested = call(device, "-Xgc:stress=1k", "Callee.nest", '[[a, "b\\n", null], []]', "1")
    prints(nested, '[[["a", "b\\n", null], []], [1], "c", [...]]\n')
    prints(device.hexart("call", "-cp", "app", DIVIDE, "7", "2"), "3\n")


@case
def call_with_a_context(device: Device) -> None:
    outcome = call(device, "-Dhexart.android.package=p", "Callee.log", "context", "null")
    complains(outcome, 0, "W/p: two\nW/p: lines\n")


@case
def call_that_cannot_be_made(device: Device) -> None:
    complains(call(device, DIVIDE, "1", "0"), 1, "ArithmeticException", "at Callee.divide")
    complains(call(device, "LCallee;->divide(J)J", "1"), LAUNCH_FAILED, DIVIDE, "divide(DD)D")
    complains(call(device, "Callee.divide", "1", "2"), LAUNCH_FAILED, "overloaded", DIVIDE)
    complains(call(device, "Callee.revrse"), LAUNCH_FAILED, "LCallee;->reverse(")
    complains(call(device, "p.callee.reverse"), LAUNCH_FAILED, "p.callee", "LCallee;")
    refuses(call(device, "Callee.instance"), LAUNCH_FAILED, "not static")
    refuses(call(device, DIVIDE, "1"), BAD_USAGE, "2 arguments")
    refuses(call(device, DIVIDE, "1", "2147483648"), BAD_USAGE, "argument 2", "int")
    refuses(call(device, "Callee.bytes", "[1"), BAD_USAGE, "argument 1")
    refuses(call(device, "Callee.bytes", "[" * 10_000), BAD_USAGE, "nested")
    refuses(call(device, "LCallee;->divide(Q)"), BAD_USAGE, "Lp/C;")
    refuses(call(device), BAD_USAGE, "--help")


@case
def batch_of_strings(device: Device) -> None:
    lines = '\ufeffab c\r\n\r\n  \n"a\\u0000\\n"\n"x" y\nllun\nlast'
    prints(batch(device, lines, "Callee.reverse"), 'c ba\n"\\n\\u0000a"\ny "x"\n"null"\ntsal\n')
    many = batch(device, "".join(f"{n}\n" for n in range(10_000)), "Callee.reverse")
    prints(many, "".join(f"{str(n)[::-1]}\n" for n in range(10_000)))


@case
def batch_goes_on_after_a_failure(device: Device) -> None:
    outcome = batch(device, f'{DIVIDE} 1 0\n\nCallee.nope\n{DIVIDE} 6, 3\nCallee.reverse "a\nCallee.reverse ab\n')
    outcome.require_status(1)
    starts = [line.removeprefix("error: ")[:6] for line in outcome.stdout.splitlines()]
    outcome.require(starts == ["line 1", "line 3", "2", "line 5", "ba"], outcome.stdout)
    outcome.require("3 of 5" in outcome.stderr, "no count of the failures")


@case
def call_is_compiled_like_a_program(device: Device) -> None:
    prints(call(device, "Callee.reverse", "ab"), "ba\n")
    device.hexart("daemon", "--once").require_status(0)
    outcome = call(device, "-Xstats:stats", "Callee.reverse", "ab")
    outcome.require(device.stats()["aot_methods"] > 0, "the call had no image")


@case
def dalvikvm(device: Device) -> None:
    flags = """--64 -Xmx64m -Xverify:none -Xcheck:jni -Xgc:CMS,noverify -verbose:threads -Xjitsaveprofilinginfo
        -Xps-min-save-period-ms:1 -Ximage:/system/framework/boot.art -Xbootclasspath:core.jar -XX:LowMemoryMode
        -Xcompiler-option --compiler-filter=speed -Xusejit:true"""
    prints(device.execute("dalvikvm", *flags.split(), "-cp", HELLO, "Hello"), GREETING)
    complains(device.execute("dalvikvm", "-cp", "app.dex", "Storage", "-Xint"), 1, "IllegalArgumentException: -Xint")
    prints(device.execute("dalvikvm", "-cp", "app.dex", "Internals", "art"), "")
    refuses(device.execute("dalvikvm", "-Xmethod-trace", "-cp", HELLO, "Hello"), BAD_USAGE, "-Xmethod-trace")
    refuses(device.execute("dalvikvm", "-Xnonsense", "-cp", HELLO, "Hello"), BAD_USAGE, "-Xnonsense")


@case
def dex2oat(device: Device) -> None:
    odex = device.scratch / "oat" / device.build.isa / "app.odex"
    odex.parent.mkdir(parents=True)
    flags = """--dex-file=app.dex --class-loader-context=PCL[supplied.dex*123] --compiler-filter=speed -j2
        --instruction-set-features=default --boot-image=/system/framework/boot.art --app-image-file=app.art
        --runtime-arg -Xms64m --generate-debug-info --force-determinism --abort-on-hard-verifier-error"""
    device.execute("dex2oat", *flags.split(), f"--oat-file={odex}").require_status(0)
    outcome = device.execute("dalvikvm", "-Xstats:stats", "-cp", "supplied.dex:app.dex", "Loopers")
    prints(outcome, "")
    outcome.require(device.stats()["aot_methods"] > 0, "dalvikvm did not find the code")
    prints(device.execute("dalvikvm", "-cp", "app.dex", "Loopers"), "")
    refuses(device.execute("dex2oat", "--dex-file=app.dex", "--nonsense"), BAD_USAGE, "--nonsense")
