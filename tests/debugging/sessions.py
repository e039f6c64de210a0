"""jdb and JDI against running programs, on the loopback interface."""

import socket
import zipfile
from pathlib import Path

from cli.cases import LAUNCH_FAILED, Check, Shell, prints, refuses
from debugging.programs import SOURCES, compiled, running
from harness.core import TESTS, Command
from harness.java import ASM_EXPORT
from harness.programs import IDLE_DEBUGGER_AGENT

LISTENING = r"Listening for transport dt_socket at address: (\d+)\n"
LIGHT_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto")
TOUR_OUTPUT = """deposit -1099511628776 22
steps -81
exceptions -2
spin stopped
stopped by the debugger
ends 8 -5 3 false false
UnsupportedOperationException: the end"""


def as_jar(shell: Shell, main_class: str) -> str:
    with zipfile.ZipFile(shell.scratch / "program.jar", "w") as archive:
        for path in compiled(shell).glob(f"{main_class}*.class"):
            archive.write(path, path.name)
    return "program.jar"


def as_dex(shell: Shell, main_class: str) -> str:
    shell.hexart("dex", as_jar(shell, main_class), "-o", "program.dex").require_status(0)
    return "program.dex"


def line_of(source: str, comment: str) -> int:
    lines = (SOURCES / source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith(f"// {comment}"))


def listening_addresses(port: int) -> set[str]:
    """As the kernel spells them."""
    tables = [path for path in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if path.exists()]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return {row[1].partition(":")[0] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"}


def jdb_command(shell: Shell, port: int) -> Command:
    return [shell.build.build_jdk / "bin/jdb", *(f"-J{flag}" for flag in LIGHT_JVM), "-attach", f"127.0.0.1:{port}"]


def debug_compiled_method(shell: Shell, program: str, agent: str) -> None:
    hexart = [*shell.build.program("hexart"), "run", "-verbose:jit", agent, "-cp", program, "Spinner"]
    sum_line, return_line, call_line = (line_of("Spinner.java", comment) for comment in ("sum", "return", "call"))
    with running(shell, hexart) as vm:
        port = int(vm.expect(LISTENING)[1])
        loopback = {"0100007F", "0000000000000000FFFF00000100007F", "00000000000000000000000001000000"}
        if not set() < listening_addresses(port) <= loopback:
            raise vm.fail(f"it listens on {listening_addresses(port)}")
        vm.expect(r"\[jit\] compiled Spinner\.main.* at loop")
        if "[jit] compiled Spinner.mix" not in vm.output:
            raise vm.fail("the method was not compiled")

        with running(shell, jdb_command(shell, port)) as jdb:
            jdb.expect("Initializing jdb")
            jdb.ask(f"stop at Spinner:{sum_line}", rf"(?s)Breakpoint hit.*Spinner.mix\(\), line={sum_line} .*main\[1\]")
            vm.expect(r"\[jit\] retired Spinner\.mix.*debugger")
            jdb.ask("print doubled", "doubled = 40")
            jdb.ask("print unused", "unused = 5")
            jdb.ask("print label.toUpperCase()", '= "LABEL"')
            jdb.ask("where", rf"\[2\] Spinner.main \(Spinner.java:{call_line}\)")
            jdb.ask(f"clear Spinner:{sum_line}", "Removed")
            jdb.ask("next", rf"(?s)Step completed.*line={return_line} .*main\[1\]")
            jdb.ask("locals", "sum = 41")
            jdb.ask("set sum = 1", "= 1")
            jdb.ask("step", rf"(?s)Step completed.*Spinner.main\(\), line={call_line} .*main\[1\]")
            jdb.ask("set Spinner.done = true", "= true")
            jdb.ask("cont", "The application exited")
        vm.expect("changed\n")
        vm.expect_status(0)
    if (shell.scratch / "cache").exists():
        raise vm.fail("the run has left something in the cache")


def jdb_stops_in_compiled_jar(shell: Shell) -> None:
    agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=0"
    debug_compiled_method(shell, as_jar(shell, "Spinner"), agent)


def jdb_stops_in_compiled_dex(shell: Shell) -> None:
    debug_compiled_method(shell, as_dex(shell, "Spinner"), "-Xrunjdwp:transport=dt_socket,server=y,suspend=n")


def jdb_reads_the_variables_of_d8(shell: Shell) -> None:
    agent = "-agentlib:jdwp=transport=dt_socket,server=y,address=0"
    program = TESTS / "conformance/osr-loops/classes.dex"
    with running(shell, [*shell.build.program("hexart"), "run", agent, "-cp", program, "Main"]) as vm:
        with running(shell, jdb_command(shell, int(vm.expect(LISTENING)[1]))) as jdb:
            jdb.expect(r"(?s)VM Started.*main\[1\]")
            jdb.ask("stop at Main:10", "Deferring breakpoint")
            jdb.ask("cont", r"(?s)Breakpoint hit.*Main.allTypes.*main\[1\]")
            jdb.ask("locals", r"(?s)arguments:.n = 300001.scale = 0.001.Local variables:")
            values = 'name = "kept"', "none = null", "z = false", "s = -31414", "f = 599998.0", "untouched = -15"
            for value in (*values, "seed = -4660190878847094526"):
                jdb.ask(f"print {value.split()[0]}", f" {value}")
            jdb.ask("cont", "The application exited")
        vm.expect_status(0)


def take_tour(shell: Shell, program: str, *options: str) -> str:
    # The agent would listen on another port after the first debugger, if it chose one itself.
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    agent = f"-agentpath:{shell.build.host_jdk}/lib/libjdwp.so=transport=dt_socket,server=y,address=127.0.0.1:{port}"
    with running(shell, [*shell.build.program("hexart"), "run", *options, agent, "-cp", program, "Tour"]) as vm:
        vm.expect(LISTENING)
        java: Command = [shell.build.build_jdk / "bin/java", *LIGHT_JVM, "-cp", compiled(shell)]
        guide = shell.build.execute([*java, "Guide", str(port), SOURCES / "Tour.java"])
        if guide.stdout != "done\n":
            while vm.read_more(deadline=0):
                pass
            raise vm.fail(f"the debugger did not see what it expected:\n{guide.stderr}")
        for line in TOUR_OUTPUT.splitlines():
            vm.expect(f"{line}\n")
        vm.expect_status(1)
        return vm.output


def take_compiled_tour(shell: Shell, program: str, *options: str) -> None:
    output = take_tour(shell, program, "-verbose:jit", "-Xcompiler-option", "wait", *options)
    for method in ("attempt", "spin"):
        if f"[jit] compiled Tour.{method}" not in output:
            raise ValueError(f"Tour.{method} was never compiled")


def jdi_tours_jar(shell: Shell) -> None:
    take_compiled_tour(shell, as_jar(shell, "Tour"), "-Xcheck:jni")


def jdi_tours_dex(shell: Shell) -> None:
    take_compiled_tour(shell, as_dex(shell, "Tour"))


def jdi_tours_interpreter_amid_collections(shell: Shell) -> None:
    take_tour(shell, as_jar(shell, "Tour"), "-Xint", "-Xgc:stress")


def wrong_variable_table_does_no_harm(shell: Shell) -> None:
    for tier in ("-Xint", "-Xjitthreshold:0"):
        outcome = shell.hexart("run", tier, IDLE_DEBUGGER_AGENT, ASM_EXPORT, "-cp", compiled(shell), "Liar")
        prints(outcome, "2147483632 0\n")


def bad_agents(shell: Shell) -> None:
    refuses(shell.probe(options=("-agentlib:missing",)), LAUNCH_FAILED, "libmissing.so")
    refuses(shell.probe(options=(f"-agentpath:{compiled(shell)}/libMisuse.so",)), LAUNCH_FAILED, "Agent_OnLoad")


CHECKS: list[Check] = [
    jdb_stops_in_compiled_jar,
    jdb_stops_in_compiled_dex,
    jdb_reads_the_variables_of_d8,
    jdi_tours_jar,
    jdi_tours_dex,
    jdi_tours_interpreter_amid_collections,
    wrong_variable_table_does_no_harm,
    bad_agents,
]
