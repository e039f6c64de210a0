"""An image is used exactly when a launch would read the same bytes as its build did."""

import os
import re
import shutil
import time
from pathlib import Path

from cache.user import VERSIONS, User, case, expect
from cli.cases import LAUNCH_FAILED, prints, refuses


def keeping_size_and_time(path: Path, data: bytes) -> None:
    before = path.stat()
    expect(len(data) == before.st_size, "the size should stay")
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def opened_files(user: User, *arguments: str) -> str:
    log = user.scratch / "opened"
    prints(user.hexart(*arguments, under=["strace", "-f", "-e", "trace=open,openat", "-o", log]), VERSIONS)
    return log.read_text()


@case
def jar_with_the_same_size_and_time(user: User) -> None:
    user.train()
    user.write_jar("new.jar", Subject=2, Base=1)
    keeping_size_and_time(user.scratch / "app.jar", (user.scratch / "new.jar").read_bytes())
    user.notices("subject-2 base-1\n", "app.jar has changed")


@case
def class_file_with_the_same_size_and_time(user: User) -> None:
    user.class_path = "."
    user.write_folder(".", Subject=1, Base=1)
    user.train()
    keeping_size_and_time(user.scratch / "Base.class", user.class_bytes("Base", 2))
    user.notices("subject-1 base-2\n", "Base.class has changed")


@case
def superclass_in_another_jar(user: User) -> None:
    user.class_path = "app.jar:base.jar"
    user.write_jar("app.jar", Subject=1)
    user.write_jar("base.jar", Base=1)
    user.train()
    user.write_jar("base.jar", Base=2)
    user.notices("subject-1 base-2\n", "base.jar has changed")


@case
def order_of_the_class_path(user: User) -> None:
    user.write_jar("base.jar", Base=2)
    user.class_path = "app.jar:base.jar"
    user.train()
    user.class_path = "base.jar:app.jar"
    user.notices("subject-1 base-2\n", "no image has been built")
    user.class_path = "app.jar:base.jar"
    user.run()
    user.expect_last_run("application")


@case
def class_appears_in_an_earlier_folder(user: User) -> None:
    user.class_path = "patches:app.jar"
    user.write_folder("patches")
    user.train()
    (user.scratch / "patches/unrelated").touch()
    user.run()
    user.expect_last_run("application")
    user.write_folder("patches", Base=2)
    user.notices("subject-1 base-2\n", "Base.class has appeared")
    (user.scratch / "patches/Base.class").unlink()
    user.notices(VERSIONS, "Base.class is gone")


@case
def link_in_a_folder_comes_to_lead_somewhere(user: User) -> None:
    user.class_path = "patches:app.jar"
    user.write_folder("patches")
    (user.scratch / "patches/Base.class").symlink_to("../elsewhere/Base.class")
    user.train()
    user.write_folder("elsewhere", Base=2)
    user.notices("subject-1 base-2\n", "Base.class has appeared")


@case
def missing_entry_appears(user: User) -> None:
    user.class_path = "later.jar:app.jar"
    user.train()
    user.write_jar("later.jar", Base=2)
    user.notices("subject-1 base-2\n", "leads to other files")


@case
def wildcard_gains_a_jar(user: User) -> None:
    user.class_path = "lib/*"
    user.write_jar("lib/b.jar", Subject=1, Base=1)
    user.train()
    user.write_jar("lib/a.jar", Base=2)
    user.notices("subject-1 base-2\n", "leads to other files")


@case
def jars_that_a_manifest_names(user: User) -> None:
    user.write_jar("app.jar", "Class-Path: first.jar second.jar", Subject=1)
    user.write_jar("second.jar", Base=1)
    user.train()
    user.write_jar("second.jar", Base=2)
    user.notices("subject-1 base-2\n", "second.jar has changed")
    user.write_jar("first.jar", Base=3)
    user.notices("subject-1 base-3\n", "first.jar has appeared")


@case
def link_is_pointed_at_an_equal_jar(user: User) -> None:
    user.class_path = "link.jar"
    shutil.copy2(user.scratch / "app.jar", user.scratch / "twin.jar")
    link = user.scratch / "link.jar"
    link.symlink_to("app.jar")
    user.train(f"{link.resolve()}\n", "origin")
    link.unlink()
    link.symlink_to("twin.jar")
    user.notices(f"{link.resolve()}\n", "leads to other files", "origin")


@case
def jdk_is_updated_or_another(user: User) -> None:
    user.train()
    jdk = user.scratch / "jdk"
    shutil.copytree(user.build.host_jdk, jdk, copy_function=os.symlink, ignore_dangling_symlinks=True)
    user.env["HEXART_JDK"] = str(jdk)
    user.notices(VERSIONS, "another JDK", fallback="none")
    release = (jdk / "release").read_text()
    (jdk / "release").unlink()
    (jdk / "release").write_text(re.sub(r'JAVA_VERSION="[^"]*"', 'JAVA_VERSION="17.0.99"', release))
    user.notices(VERSIONS, "release has changed", fallback="none")
    expect(len(user.started("compile --boot")) == 2, "each JDK needs one boot image")


@case
def another_build_of_hexart(user: User) -> None:
    user.train()
    notes = user.build.execute(["readelf", "--notes", user.hexart_file]).stdout
    build_id = bytes.fromhex(notes.partition("Build ID:")[2].split()[0])
    patched = user.scratch / "hexart"
    patched.write_bytes(user.hexart_file.read_bytes().replace(build_id, build_id[::-1]))
    patched.chmod(0o700)
    user.hexart_file = patched
    user.notices(VERSIONS, "another build of hexart", fallback="none")


if os.uname().machine == "x86_64":

    @case
    def processor_with_other_features(user: User) -> None:
        user.train()
        image = Path(user.program()["image"]["path"])
        user.env["GLIBC_TUNABLES"] = "glibc.cpu.hwcaps=-POPCNT,-AVX2"
        user.notices(VERSIONS, "a processor with other features", fallback="none")
        refuses(user.hexart(*user.run_arguments(options=[f"-Ximage:{image}"])), LAUNCH_FAILED, "other features")


@case
def file_changes_while_the_image_is_built(user: User) -> None:
    # The compiler reads the jar, and then waits for the pipe to be opened.
    os.mkfifo(user.scratch / "pipe")
    compiler = user.start("compile", "--dex-file=app.jar", "--compiler-filter=speed", "--in-flight-file=pipe")
    user.wait_until("it had read the jar", lambda: list(user.cache.glob("programs/*/class-path")))
    user.write_jar("new.jar", Subject=2, Base=1)
    (user.scratch / "new.jar").replace(user.scratch / "app.jar")
    (user.scratch / "pipe").read_bytes()
    output = compiler.communicate()[0]
    expect(compiler.returncode == 1 and "app.jar has changed while the image was being built" in output, output)
    user.train("subject-2 base-1\n")


@case
def warm_launch_leaves_the_class_path_closed(user: User) -> None:
    user.write_jar("app.jar", "Main-Class: Subject", Subject=1, Base=1)
    user.train()
    for arguments in (user.run_arguments(), ["run", "-jar", "app.jar"], ["run", "./app.jar"]):
        expect("app.jar" not in opened_files(user, *arguments), f"{arguments} opened the jar")


@case
def touched_file_is_hashed_once(user: User) -> None:
    user.train()
    (user.scratch / "app.jar").touch()
    # Any sooner, a further change might leave its times as they are.
    time.sleep(0.05)
    expect("app.jar" in opened_files(user, *user.run_arguments()), "the jar was taken on trust")
    expect("app.jar" not in opened_files(user, *user.run_arguments()), "the jar was hashed again")
    user.expect_last_run("application")
    user.daemon(builds=0)


@case
def image_knows_how_its_file_launches(user: User) -> None:
    user.train()
    prints(user.hexart("run", "app.jar"), VERSIONS)
    refuses(user.hexart("run", "-jar", "app.jar"), LAUNCH_FAILED, "Main-Class")
    refuses(user.hexart("run", "-cp", "app.jar", "Nobody"), LAUNCH_FAILED, "Nobody")
    user.write_jar("app.jar", "Main-Class: Subject\nAdd-Opens: java.base/java.lang", Subject=1, Base=1)
    user.train("false\n", "opens")
    prints(user.hexart("run", "-jar", "app.jar", "opens"), "true\n")
    user.expect_last_run("application")


@case
def options_that_rule_an_image_out(user: User) -> None:
    user.train("false\n", "boxes")
    user.run("true\n", "boxes", options=["-Djava.lang.Integer.IntegerCache.high=2000"])
    user.expect_last_run("none", "java.lang.Integer.IntegerCache.high")
    for option, image in {"-esa": "none", "-Xno-aot": "boot", "-Xint": "boot"}.items():
        user.run(options=[option])
        user.expect_last_run(image, option)


@case
def module_options_keep_the_image(user: User) -> None:
    user.run("false\n", "exports")
    user.train("false\n", "opens")
    user.run("true\n", "opens", options=["--add-opens", "java.base/java.lang=ALL-UNNAMED"])
    user.expect_last_run("application")
    user.run("true\n", "exports", options=["--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"])
    user.expect_last_run("application")


@case
def named_image_is_checked_too(user: User) -> None:
    prints(user.hexart("compile", "--dex-file=app.jar", "--oat-file=app.oat"), "")
    user.run(options=["-Ximage:app.oat"])
    user.write_jar("app.jar", Subject=2, Base=1)
    refuses(user.hexart(*user.run_arguments(options=["-Ximage:app.oat"])), LAUNCH_FAILED, "app.oat", "app.jar")
