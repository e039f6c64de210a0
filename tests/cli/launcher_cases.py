"""`hexart run` takes what `java` takes: argument files, variables, modules, the features of jars, and tuning flags."""

import zipfile
from pathlib import Path

from cli.cases import BAD_USAGE, LAUNCH_FAILED, Check, Shell, complains, prints, refuses
from harness.core import collector

CHECKS: list[Check] = []
case = collector(CHECKS)


def jdk_tool(shell: Shell, name: str, *arguments: str | Path) -> None:
    shell.build.execute([shell.build.build_jdk / "bin" / name, *arguments], cwd=shell.scratch).require_status(0)


def javac(shell: Shell, output: str, sources: dict[str, str], *options: str) -> None:
    """Compiles with the JDK's own compiler module, run by hexart."""
    for name, text in sources.items():
        (shell.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (shell.scratch / name).write_text(text)
    compiler = ("run", "-m", "jdk.compiler/com.sun.tools.javac.Main")
    shell.hexart(*compiler, *options, "-d", output, *sources).require_status(0)


def printer(name: str, expression: str, package: str = "") -> str:
    header = f"package {package}; " if package else ""
    body = f"public static void main(String[] args) throws Exception {{ System.out.println({expression}); }}"
    return f"{header}public class {name} {{ {body} }}"


def pack(shell: Shell, name: str, folders: dict[str, str], *manifest: str) -> str:
    """`folders` says where in the jar the files of each folder go."""
    (shell.scratch / name).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(shell.scratch / name, "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", "\n".join(["Manifest-Version: 1.0", *manifest, ""]))
        for folder, prefix in folders.items():
            for file in sorted((shell.scratch / folder).rglob("*.class")):
                archive.write(file, prefix + str(file.relative_to(shell.scratch / folder)))
    return name


@case
def argument_files(shell: Shell) -> None:
    (shell.scratch / "options").write_text(f'# A comment\n-cp "{shell.classes}" # and another\n')
    (shell.scratch / "program").write_text('Probe echo a" b "c \'\' "t\\tu" "one \\\n    line" back\\slash @kept')
    prints(shell.hexart("run", "@options", "@program", "@last"), "echo|a b c||t\tu|one line|back\\slash|@kept|@last\n")
    (shell.scratch / "@classes").symlink_to(shell.classes)
    prints(shell.hexart("run", "-cp", "@@classes", "Second"), "second\n")
    prints(shell.hexart("run", "--disable-@files", "-cp", "@classes", "Second"), "second\n")
    refuses(shell.hexart("run", "@absent"), BAD_USAGE, "absent")


@case
def options_from_the_environment(shell: Shell) -> None:
    variables = {"JAVA_TOOL_OPTIONS": "-Da=1 '-Db=x y'", "JDK_JAVA_OPTIONS": "-Dc=2", "_JAVA_OPTIONS": "-De=4"}
    arguments = ("run", "-Dd=3", "--add-opens", "java.base/java.io=ALL-UNNAMED", "-cp", shell.classes, "Probe")
    listed = "[-Da=1, -Db=x y, -Dc=2, -Dd=3, --add-opens=java.base/java.io=ALL-UNNAMED, -De=4]\n"
    prints(shell.hexart(*arguments, "options", **variables), listed)
    prints(shell.hexart(*arguments, "property", "d", JAVA_TOOL_OPTIONS="-Dd=0"), "3\n")
    refuses(shell.hexart(*arguments, JAVA_TOOL_OPTIONS="-Xnonsense"), BAD_USAGE, "JAVA_TOOL_OPTIONS", "-Xnonsense")
    refuses(shell.hexart(*arguments, JDK_JAVA_OPTIONS='"-Da'), BAD_USAGE, "JDK_JAVA_OPTIONS", "quote")


@case
def tuning_flags(shell: Shell) -> None:
    ignored = "-server -XX:+UseG1GC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xmn8m -Xshare:auto -Xlog:gc -noverify"
    prints(shell.probe("echo", options=tuple(ignored.split())), "echo\n")
    prints(shell.probe("processors", options=("-XX:ActiveProcessorCount=7",)), "7\n")
    prints(shell.probe("heap", options=("-XX:MaxRAM=400m", "-XX:MaxRAMPercentage=50.0")), f"{200 << 20}\n")
    prints(shell.probe("heap", options=("-XX:MaxHeapSize=32m",)), f"{32 << 20}\n")
    ended = "Terminating due to java.lang.OutOfMemoryError: Java heap space\n"
    prints(shell.probe("hoard", options=("-Xmx32m", "-XX:+ExitOnOutOfMemoryError")), ended, status=3)
    for flag in ("-XX:UseG1GC", "-XX:MaxRAMPercentage=200", "-javaagent:agent.jar"):
        refuses(shell.probe("echo", options=(flag,)), BAD_USAGE, flag)


@case
def reports(shell: Shell) -> None:
    complains(shell.hexart("run", "-version"), 0, 'version "17', "hexart")
    for options, expected in (("--list-modules", "java.sql@17"), ("-d java.sql", "exports javax.sql")):
        outcome = shell.hexart("run", *options.split())
        outcome.require(expected in outcome.stdout, f"{options} does not show {expected}")
    prints(shell.probe("exit", "3", options=("--dry-run",)), "")


@case
def source_file(shell: Shell) -> None:
    (shell.scratch / "Script.java").write_text(printer("Script", "args[0] + java.sql.Types.INTEGER"))
    prints(shell.hexart("run", "Script.java", "type "), "type 4\n")


@case
def preview_features(shell: Shell) -> None:
    switch = "switch ((Object) args) { case String[] words -> words.length; default -> -1; }"
    javac(shell, "classes", {"Main.java": printer("Main", switch)}, "--enable-preview", "--release", "17")
    prints(shell.hexart("run", "--enable-preview", "-cp", "classes", "Main", "word"), "1\n")
    refuses(shell.hexart("run", "-cp", "classes", "Main"), LAUNCH_FAILED, "Main", "--enable-preview")


@case
def module_path(shell: Shell) -> None:
    library = {
        "lib/module-info.java": "module lib { provides Runnable with lib.Service; }",
        "lib/lib/Service.java": "package lib; public class Service implements Runnable { public void run() {} }",
    }
    javac(shell, "mods/lib", library)
    facts = (
        'Main.class.getModule() + " " + java.util.ServiceLoader.load(Runnable.class).findFirst().get().getClass()'
        ' + " " + ModuleLayer.boot().findModule("java.se").isPresent() + System.getProperty("java.class.path")'
    )
    sources = {"app/module-info.java": "module app { uses Runnable; }", "app/Main.java": printer("Main", facts, "app")}
    javac(shell, "app-classes", sources)
    jdk_tool(shell, "jar", "cfe", "mods/app.jar", "app.Main", "-C", "app-classes", ".")
    prints(shell.hexart("run", "-p", "mods", "-m", "app/app.Main"), "module app class lib.Service false\n")
    with_platform = shell.hexart("run", "--module-path=mods", "--add-modules", "java.se", "--module=app")
    prints(with_platform, "module app class lib.Service true\n")
    refuses(shell.hexart("run", "-p", "mods", "-m", "lib"), LAUNCH_FAILED, "lib")
    refuses(shell.hexart("run", "-m", "absent/Main"), LAUNCH_FAILED, "absent")


@case
def patches_of_the_jdk(shell: Shell) -> None:
    extra = {"base/Extra.java": printer("Extra", "Extra.class.getModule()", "java.util")}
    javac(shell, "patch", extra, "--patch-module", "java.base=base")
    patched = shell.hexart("run", "--patch-module", "java.base=patch", "-m", "java.base/java.util.Extra")
    prints(patched, "module java.base\n")
    facts = 'Early.class.getClassLoader() + " " + Early.class.getPackage()'
    javac(shell, "boot", {"Early.java": printer("Early", facts, "early")})
    prints(shell.hexart("run", "-Xbootclasspath/a:boot", "early.Early"), "null package early\n")


@case
def beans_without_their_extensions(shell: Shell) -> None:
    bean = "java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().get(0)"
    javac(shell, "classes", {"Main.java": printer("Main", f"{bean}.getName()")})
    prints(shell.hexart("run", "--limit-modules", "java.management", "-cp", "classes", "Main"), "Copy\n")


@case
def manifest_attributes_and_wildcards(shell: Shell) -> None:
    facts = 'String.class.getDeclaredField("value").trySetAccessible() + " " + Class.forName("Second").getName()'
    exported = 'Object.class.getModule().isExported("jdk.internal.misc", Main.class.getModule())'
    javac(shell, "classes", {"Main.java": printer("Main", f'{facts} + " " + {exported}')})
    attributes = ("Add-Opens: java.base/java.lang", "Add-Exports: java.base/jdk.internal.misc", "Class-Path: b.jar")
    pack(shell, "lib/a.jar", {"classes": ""}, "Main-Class: Main", *attributes)
    shell.jar("lib/b.jar", "Second")
    prints(shell.hexart("run", "-jar", "lib/a.jar"), "true Second true\n")
    prints(shell.hexart("run", "-cp", "lib/*", "Main"), "false Second false\n")


@case
def multi_release_jar(shell: Shell) -> None:
    for version in ("8", "11", "21"):
        javac(shell, version, {"Main.java": printer("Main", version)})
    folders = {"8": "", "11": "META-INF/versions/11/", "21": "META-INF/versions/21/"}
    prints(shell.hexart("run", "-cp", pack(shell, "multi.jar", folders, "Multi-Release: true"), "Main"), "11\n")
    prints(shell.hexart("run", "-cp", pack(shell, "plain.jar", folders), "Main"), "8\n")


@case
def sealed_jar(shell: Shell) -> None:
    seal = "Main.class.getPackage().isSealed(Main.class.getProtectionDomain().getCodeSource().getLocation())"
    report = f'args.length == 0 ? {seal} : Class.forName("p.Extra")'
    javac(shell, "classes", {"Main.java": printer("Main", report, "p")})
    javac(shell, "more", {"Extra.java": printer("Extra", "0", "p")})
    pack(shell, "sealed.jar", {"classes": ""}, "Sealed: true")
    pack(shell, "exempt.jar", {"classes": ""}, "Sealed: true", "", "Name: p/", "Sealed: false")
    prints(shell.hexart("run", "-cp", "sealed.jar", "p.Main"), "true\n")
    prints(shell.hexart("compile", "--dex-file=sealed.jar"), "")
    prints(shell.hexart("run", "-cp", "sealed.jar", "p.Main"), "true\n")
    for rival in ("more", pack(shell, "more.jar", {"more": ""})):
        complains(shell.hexart("run", "-cp", f"sealed.jar:{rival}", "p.Main", "extra"), 1, "sealing violation")
        prints(shell.hexart("run", "-cp", f"exempt.jar:{rival}", "p.Main", "extra"), "class p.Extra\n")


@case
def signed_jar(shell: Shell) -> None:
    signer = "((java.security.cert.X509Certificate) Main.class.getSigners()[0]).getSubjectX500Principal()"
    javac(shell, "classes", {"Main.java": printer("Main", signer)})
    store = ("-keystore", "keys", "-storepass", "for-this-test")
    jdk_tool(shell, "keytool", "-genkeypair", "-keyalg", "EC", "-alias", "test", "-dname", "CN=Test", *store)
    jdk_tool(shell, "jarsigner", *store, pack(shell, "signed.jar", {"classes": ""}, "Main-Class: Main"), "test")
    prints(shell.hexart("run", "-jar", "signed.jar"), "CN=Test\n")
    with zipfile.ZipFile(shell.scratch / "signed.jar") as signed:
        with zipfile.ZipFile(shell.scratch / "edited.jar", "w") as edited:
            for name in signed.namelist():
                edited.writestr(name, signed.read(name).replace(b"Main.java", b"Main.javb"))
    refuses(shell.hexart("run", "-jar", "edited.jar"), LAUNCH_FAILED, "SecurityException", "digest")
