"""When the daemon starts, what it builds, and when it leaves."""

import fcntl
import os
import shutil
import signal
import zipfile

from cache.user import MORE, VERSIONS, User, case, expect, process_fields
from cli.cases import GREETING, HELLO, LAUNCH_FAILED, complains, prints

METHOD = "Base.inherited()Ljava/lang/String;"
# Holds the compiler back until the test makes the file "go".
GATE = "while [ ! -e go ]; do sleep 0.05; done"


def misbehave_on_method(user: User, action: str) -> None:
    """The compiler's stand-in does as a real one would that met its end on one method, with another in flight."""
    user.before_compile(
        f"""if [[ "$*" != *'--skip-method={METHOD}'* ]]; then
          file=${{4#--in-flight-file=}}
          [[ "$*" == *-j1* ]] || echo 'Subject.<init>()V' > "$file"
          echo '{METHOD}' >> "$file"
          {action}
        fi"""
    )


def expect_method_skipped(user: User, cause: str) -> None:
    skipped = user.program()["image"]["skipped_methods"]
    expect(len(skipped) == 1 and skipped[0]["name"] == METHOD and cause in skipped[0]["cause"], skipped)
    symbols = user.build.execute(["readelf", "--wide", "--symbols", user.program()["image"]["path"]]).stdout
    expect("Subject.main" in symbols and METHOD not in symbols, "only that method should lack code")
    user.run()
    user.expect_last_run("application")
    user.daemon(builds=0)


@case
def second_run_has_aot_code(user: User) -> None:
    shutil.rmtree(user.cache)
    user.env |= {"HEXART_CACHE": "", "XDG_CACHE_HOME": str(user.scratch / "xdg"), "HEXART_DAEMON": ""}
    user.run()
    user.expect_last_run("none", "no image has been built")
    user.wait_for_daemons()
    user.run()
    user.expect_last_run("application")
    expect(user.status()["boot_image"]["is_ready"], "there should be a boot image")
    expect((user.scratch / "xdg/hexart").stat().st_mode & 0o777 == 0o700, "the cache should be private")


@case
def pipe_ends_with_the_program(user: User) -> None:
    user.before_compile(GATE)
    user.env["HEXART_DAEMON"] = ""
    user.run(under=["bash", "-c", '"$@" 2>&1 7>&1 | cat', "-"])
    user.wait_until("the compiler had started", user.builds)
    (daemon,) = user.started("daemon")
    fields = process_fields(daemon)
    expect(fields[2:5] == [str(daemon), str(daemon), "0"], f"it needs its own group and session: {fields}")
    expect(os.sched_getscheduler(daemon) == os.SCHED_IDLE, "it should be idle")
    expect(user.build.execute(["ionice", "-p", str(daemon)]).stdout == "idle\n", "its I/O should be idle")
    expect(user.status()["has_daemon"], "status should see it")
    (user.scratch / "go").touch()
    user.wait_for_daemons()
    expect(not user.status()["has_daemon"], "status should see it gone")


@case
def daemon_starts_only_for_work(user: User) -> None:
    user.train()
    expect(not user.started("daemon"), "HEXART_DAEMON=off was ignored")
    user.env["HEXART_DAEMON"] = ""
    quiet_runs = 0
    for _ in range(8):
        outcome = user.hexart(*user.run_arguments(options=["-verbose:aot"]))
        outcome.require("using the program's image" in outcome.stderr, "the image should serve")
        if "daemon" in outcome.stderr:
            user.wait_for_daemons()
        else:
            quiet_runs += 1
    # One of the JDK's own threads may get further than it did in training, and that is news.
    expect(quiet_runs >= 5, f"only {quiet_runs} of 8 runs left no work")
    complains(user.hexart("run", "-cp", "other.jar", "Nobody"), LAUNCH_FAILED)
    expect(len(user.status()["programs"]) == 1, "a failed launch should leave nothing")


@case
def request_made_during_a_build_is_served(user: User) -> None:
    user.before_compile(GATE)
    user.env["HEXART_DAEMON"] = ""
    user.run()
    user.wait_until("the compiler had started", user.builds)
    prints(user.hexart("run", HELLO), GREETING)
    (user.scratch / "go").touch()
    user.wait_for_daemons()
    expect(len(user.started("daemon")) == 1, "one daemon is enough")
    expect([it["image"]["is_ready"] for it in user.status()["programs"]] == [True, True], user.status())


@case
def once_waits_for_a_running_daemon(user: User) -> None:
    user.before_compile(GATE)
    user.run()
    first = user.start("daemon", "--once")
    user.wait_until("the compiler had started", user.builds)
    second = user.start("daemon", "--once")
    user.run()
    expect(second.poll() is None, "it should be waiting")
    (user.scratch / "go").touch()
    expect((first.wait(), second.wait(), user.builds()) == (0, 0, 1), "both should succeed, with one build")


@case
def resident_daemon_serves_runs_and_outlives_its_cache(user: User) -> None:
    daemon = user.start("daemon", "--resident")
    for _ in range(2):
        user.wait_until("it was present", lambda: user.status()["has_daemon"])
        user.run()
        user.wait_until("it had built the image", lambda: user.program()["image"]["builds"] == 1)
        expect(daemon.poll() is None, "it should stay")
        # Its first round may have built the image, and it would write to the cache again for the run's request.
        user.wait_until("it had taken the request", lambda: not list(user.cache.glob("queue/*.????????????????")))
        with (user.cache / "daemon.lock").open("r+") as turn:
            fcntl.lockf(turn, fcntl.LOCK_EX)
            shutil.rmtree(user.cache)


@case
def profile_grows_and_then_settles(user: User) -> None:
    user.train()
    before = user.program()["image"]["compiled_methods"]
    user.train(MORE, "more")
    expect(user.program()["image"]["compiled_methods"] > before, "the image should have grown")
    user.run()
    user.daemon(builds=0)


@case
def chosen_filter_outlasts_a_rebuild(user: User) -> None:
    prints(user.hexart("compile", "--dex-file=app.jar", "--compiler-filter=everything"), "")
    user.run()
    user.expect_last_run("application")
    user.write_jar("app.jar", Subject=2, Base=1)
    user.notices("subject-2 base-1\n", "has changed")
    expect(user.program()["image"]["filter"] == "everything", user.program())


@case
def baseline_profile_is_picked_up(user: User) -> None:
    with zipfile.ZipFile(user.scratch / "app.jar", "a") as archive:
        archive.writestr("assets/dexopt/baseline.prof", "HSPLSubject;->canOpenString()Z\n")
    user.train()
    symbols = user.build.execute(["readelf", "--wide", "--symbols", user.program()["image"]["path"]]).stdout
    expect("Subject.canOpenString" in symbols and "Subject.more" not in symbols, "it has the wrong methods")


@case
def profile_is_saved_on_every_way_out(user: User) -> None:
    prints(user.hexart(*user.run_arguments("exit")), "", 3)
    expect(user.program()["profile_methods"] > 0, "System.exit saved nothing")
    shutil.rmtree(user.cache / "programs")
    child = user.start(*user.run_arguments("wait"))
    expect(child.stdout and child.stdout.readline() == "waiting\n", "it did not start")
    child.send_signal(signal.SIGTERM)
    expect(child.wait() == 128 + signal.SIGTERM, child.returncode)
    expect(user.program()["profile_methods"] > 0, "SIGTERM saved nothing")


@case
def long_run_saves_before_it_is_killed(user: User) -> None:
    child = user.start(*user.run_arguments("wait"))
    user.wait_until("it had saved", lambda: list(user.cache.glob("programs/*/profile.run-*[0-9]")))
    child.kill()
    user.daemon(builds=1)
    user.run()
    user.expect_last_run("application")


@case
def compiler_crashes_on_a_method(user: User) -> None:
    misbehave_on_method(user, "kill -SEGV $$")
    user.run()
    user.daemon(builds=3)
    expect_method_skipped(user, "crashed")
    user.train(MORE, "more")


@case
def compiler_hangs_on_a_method(user: User) -> None:
    misbehave_on_method(user, "while :; do :; done")
    user.run()
    # The real compiler needs more patience than the stand-in deserves.
    user.before_compile((user.scratch / "before-compile").read_text() + "\n[ -e go ] || exit 1")
    complains(user.hexart("daemon", "--once", "--patience=1"), LAUNCH_FAILED, "app.jar")
    (user.scratch / "go").touch()
    user.daemon(builds=1)
    expect_method_skipped(user, "hung")


@case
def compiler_that_always_crashes_is_left_alone(user: User) -> None:
    user.before_compile("kill -ABRT $$")
    user.run()
    for _ in range(2):
        complains(user.hexart("daemon", "--once"), LAUNCH_FAILED, "app.jar", "crashed")
    expect(user.builds() == 4 and "crashed" in user.program()["image"]["failure"], user.program())
    user.env["HEXART_DAEMON"] = ""
    outcome = user.hexart(*user.run_arguments(options=["-verbose:aot"]))
    outcome.require(outcome.stdout == VERSIONS and "daemon" not in outcome.stderr, "the daemon should rest")


@case
def image_supplies_the_dex_files_that_it_holds(user: User) -> None:
    """The first dex file is not in the image, and the second has classes that the training run did not load."""
    user.write_jar("plugin.jar", PluginHelper=1)
    user.write_jar("app.jar", Subject=1, Base=1, PluginBase=1)
    for name in ("plugin", "app"):
        prints(user.hexart("dex", f"{name}.jar", "-o", f"{name}.dex"), "")
    with zipfile.ZipFile(user.scratch / "app.apk", "w", zipfile.ZIP_DEFLATED) as apk:
        apk.write(user.scratch / "plugin.dex", "classes.dex")
        apk.write(user.scratch / "app.dex", "classes2.dex")
    for user.class_path in ("app.apk", "plugin.dex:app.dex"):
        user.train()
        user.run("true true false\n", "finds", "PluginHelper", "PluginBase", "Absent")
        user.expect_last_run("application")
        prints(user.hexart("daemon", "--once"), "")
