"""Whatever befalls the cache, a program gives its result in silence, and an earlier profile survives."""

import ctypes
import os
import random
import shutil
import signal
import time
from pathlib import Path

from cache.user import MORE, VERSIONS, User, case, expect, process_fields
from cli.cases import BAD_USAGE, GREETING, HELLO, LAUNCH_FAILED, complains, prints, refuses


def cache_files(user: User) -> list[Path]:
    return sorted(path for path in user.cache.rglob("*") if path.is_file())


@case
def copied_cache_serves(user: User) -> None:
    user.train()
    # One copy keeps the times, and the next does not.
    for name, copy in {"kept": shutil.copy2, "fresh": shutil.copy}.items():
        shutil.copytree(user.cache, user.scratch / name, copy_function=copy)
        user.env["HEXART_CACHE"] = name
        user.run()
        user.expect_last_run("application")
        user.daemon(builds=0)


@case
def cache_cannot_be_made(user: User) -> None:
    user.env["HEXART_DAEMON"] = ""
    for root in ("app.jar", "app.jar/cache", "/proc/hexart"):
        user.env["HEXART_CACHE"] = root
        user.run()
        refuses(user.hexart("daemon", "--once"), LAUNCH_FAILED, root)
    user.env |= {"HEXART_CACHE": "", "XDG_CACHE_HOME": "", "HOME": ""}
    user.run()
    expect("HOME" in user.status()["reason"] and not user.started(), user.status())


@case
def read_only_cache(user: User) -> None:
    user.train()
    before = {path: path.read_bytes() for path in cache_files(user)}
    user.env["HEXART_DAEMON"] = ""
    obeying_modes = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    user.build.execute(["chmod", "-R", "a-w", user.cache]).require_status(0)
    outcome = user.hexart(*user.run_arguments(options=["-verbose:aot"]), under=obeying_modes)
    outcome.require("using the program's image" in outcome.stderr, "the image should serve")
    user.run(MORE, "more", under=obeying_modes)
    prints(user.hexart("run", HELLO, under=obeying_modes), GREETING)
    expect("read-only" in user.hexart("status", under=obeying_modes).stdout, "status should say so")
    expect(before == {path: path.read_bytes() for path in cache_files(user)}, "the cache has changed")
    expect(not user.started("daemon"), "no daemon can help")


@case
def full_disk(user: User) -> None:
    user.train()
    methods = user.program()["profile_methods"]
    for size in (0, 100):
        user.run(MORE, "more", under=["prlimit", f"--fsize={size}"])
    user.run(MORE, "more")
    # First the profile does not fit, and then the image.
    for size in (1000, 1_000_000):
        complains(user.hexart("daemon", "--once", under=["prlimit", f"--fsize={size}"]), LAUNCH_FAILED, "too large")
        user.run()
        user.expect_last_run("application")
    expect(user.program()["profile_methods"] > methods, "the profile should have it all")
    expect(not list(user.cache.rglob("*.unfinished")), "a failed write should leave nothing")
    user.daemon(builds=1)


@case
def any_file_is_cut_short(user: User) -> None:
    user.train()
    methods = user.program()["profile_methods"]
    for path in cache_files(user):
        with path.open("r+b") as file:
            file.truncate(path.stat().st_size // 2)
        user.run()
        prints(user.hexart("daemon", "--once"), "")
        user.run()
        user.expect_last_run("application")
        expect(user.program()["profile_methods"] >= methods, f"the profile was lost with {path}")
    expect(user.status()["boot_image"]["is_ready"], "the boot image was not repaired")


@case
def image_is_overwritten(user: User) -> None:
    user.train()
    image = Path(user.program()["image"]["path"])

    def damage() -> None:
        with image.open("r+b") as file:
            file.seek(1 << 16)
            file.write(b"\xff" * 4096)

    damage()
    user.notices(VERSIONS, "damaged")
    # Decay leaves the time alone, so it takes the daemon to find it.
    before = image.stat()
    damage()
    os.utime(image, ns=(before.st_atime_ns, before.st_mtime_ns))
    user.daemon(builds=1)


@case
def boot_image_decays(user: User) -> None:
    user.train()
    (boot,) = user.cache.glob("boot/*.image")
    # The address of its first segment, and that segment's contents.
    for offset in (61, 1 << 17):
        before = boot.stat()
        with boot.open("r+b") as file:
            file.seek(offset)
            file.write(b"\xcc")
        os.utime(boot, ns=(before.st_atime_ns, before.st_mtime_ns))
        outcome = user.hexart("daemon", "--once", "--verbose")
        outcome.require("the boot image: compiling" in outcome.stdout and "damaged" in outcome.stdout, outcome.stdout)
        user.run()
        user.expect_last_run("application")


@case
def profile_is_overwritten(user: User) -> None:
    user.train()
    methods, folder = user.program()["profile_methods"], Path(user.program()["folder"])
    copies = [folder / "profile", folder / "profile.spare"]
    for damaged in (copies[:1], copies[1:], copies):
        for path in damaged:
            with path.open("r+b") as file:
                file.seek(100)
                file.write(b"\x01" * 20)
        user.daemon(builds=0)
        expect(user.program()["profile_methods"] >= methods, f"the profile was lost with {damaged}")
        expect(copies[0].read_bytes() == copies[1].read_bytes(), f"{damaged} stayed damaged")
        user.run()


@case
def profile_is_edited(user: User) -> None:
    """Its checksum is repaired, and only the edits stay that leave it readable."""
    user.run(MORE, "more")
    edited = user.scratch / "edited.prof"
    user.hexart("profile", "merge", "-cp", "app.jar", "-o", edited).require_status(0)
    hash_bytes = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    hash_bytes.argtypes, hash_bytes.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64

    def is_readable(body: bytes) -> bool:
        edited.write_bytes(body + hash_bytes(body, len(body)).to_bytes(8, "little"))
        return user.hexart("profile", "merge", edited, "-o", "copy.prof").status == 0

    original = body = edited.read_bytes()[:-8]
    dice = random.Random(1)
    for _ in range(100):
        trial = bytearray(body)
        # The names come first, and then the counts.
        for at in dice.sample(range(len(body) // 2, len(body)), 3):
            trial[at] ^= 1 << dice.randrange(7)
        body = bytes(trial) if is_readable(bytes(trial)) else body
    expect(body != original and is_readable(body), "no edit was accepted")
    user.hexart("compile", "--dex-file=app.jar", f"--profile-file={edited}").require_status(0)
    user.run(MORE, "more")
    user.expect_last_run("application")


@case
def image_shares_the_boot_images_file(user: User) -> None:
    user.train()
    (boot,), (image,) = user.cache.glob("boot/*.image"), user.cache.glob("programs/*/*.image")
    expect(image.stat().st_size < boot.stat().st_size, "the program's image should leave out the boot image's code")
    user.run(options=[f"-Ximage:{image}"])

    def remove() -> None:
        boot.unlink()

    def overwrite() -> None:
        with boot.open("r+b") as file:
            file.seek(boot.stat().st_size * 3 // 4)
            file.write(b"\xcc" * 4096)

    def replace() -> None:
        user.hexart("compile", "--boot", "--compiler-filter=verify").require_status(0)

    for mishap, fallback in ((remove, "none"), (overwrite, "none"), (replace, "boot")):
        mishap()
        user.run()
        user.expect_last_run(fallback, "boot")
        user.hexart("daemon", "--once").require_status(0)
        user.run()
        user.expect_last_run("application")


@case
def cache_that_others_can_write_to(user: User) -> None:
    user.train()
    program = user.program()
    folder, image = program["folder"], program["image"]["path"]
    for path, mode in ((user.cache, 0o777), (user.cache, 0o770), (folder, 0o707), (image, 0o666)):
        os.chmod(path, mode)
        outcome = user.hexart(*user.run_arguments(options=["-verbose:aot"]))
        outcome.require(outcome.stdout == VERSIONS and "using the program's" not in outcome.stderr, "it was used")
        expect(f"other users can write to {path}" in user.hexart("status", "-cp", "app.jar").stdout, "status is silent")
        user.run()
        os.chmod(path, 0o700)
    user.cache.chmod(0o777)
    refuses(user.hexart("daemon", "--once"), LAUNCH_FAILED, "other users")


@case
def daemon_is_killed_at_any_moment(user: User) -> None:
    user.train()
    methods = user.program()["profile_methods"]
    for delay in (0.002, 0.01, 0.03, 0.1, 0.2, 0.4):
        run = user.start(*user.run_arguments("more"))
        daemon = user.start("daemon", "--once")
        time.sleep(delay)
        for child in (run, daemon):
            child.send_signal(signal.SIGKILL)
            child.wait()
        user.wait_until("its compiler had died too", lambda: not any(map(process_fields, user.started())))
        user.run(MORE, "more")
        expect(user.program()["profile_methods"] > methods, "the profile has shrunk")
    prints(user.hexart("daemon", "--once"), "")
    user.run(MORE, "more")
    user.expect_last_run("application")


@case
def cache_is_deleted_during_a_build(user: User) -> None:
    user.run()
    user.before_compile("rm -r cache before-compile")
    user.hexart("daemon", "--once")
    user.run()
    prints(user.hexart("daemon", "--once"), "")
    user.run()
    user.expect_last_run("application")


@case
def twenty_launches_at_once(user: User) -> None:
    user.env["HEXART_DAEMON"] = ""
    for _ in range(2):
        children = [user.start(*user.run_arguments()) for _ in range(20)]
        results = {(child.communicate()[0], child.returncode) for child in children}
        expect(results == {(VERSIONS, 0)}, results)
        user.wait_for_daemons()
    expect(user.builds() == 1, f"{user.builds()} builds")
    user.expect_last_run("application")


@case
def bound_evicts_old_images_before_any_profile(user: User) -> None:
    prints(user.hexart("run", HELLO), GREETING)
    user.daemon(builds=1)
    user.train()

    def trim(limit: int) -> list[bool]:
        user.hexart("cache", "trim", f"--limit={limit}").require_status(0)
        status = user.status()
        expect(status["bytes"] <= limit, status)
        ready = {it["class_path"]: it["image"]["is_ready"] for it in status["programs"]}
        return [ready[name] for name in (str(HELLO), str(user.scratch.resolve() / "app.jar")) if name in ready]

    expect(trim(user.status()["bytes"] - 1) == [False, True], "the older image should go")
    user.daemon(builds=0)
    expect(trim(1_000_000) == [False, False] and user.program()["profile_methods"] > 0, "the profiles should stay")
    expect(trim(user.status()["bytes"] - 1) == [False], "the older profile should go")
    user.notices(VERSIONS, "evicted", fallback="none")


@case
def daemon_keeps_to_the_bound(user: User) -> None:
    user.run()
    limit = user.status()["bytes"] + 1_000_000
    user.env["HEXART_CACHE_LIMIT"] = str(limit)
    complains(user.hexart("daemon", "--once"), LAUNCH_FAILED, "does not fit")
    expect(user.status()["bytes"] <= limit and user.status()["boot_image"]["is_ready"], user.status())


@case
def clear_removes_only_what_is_ours(user: User) -> None:
    user.train()
    prints(user.hexart("run", HELLO), GREETING)
    strangers = [user.cache / name for name in ("notes", "boot/kernel.image", "programs/mine/main.c")]
    for path in strangers:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    user.hexart("cache", "clear", "-cp", "app.jar").require_status(0)
    listing = user.hexart("cache", "list").stdout
    expect("hello.dex" in listing and "app.jar" not in listing, listing)
    user.hexart("cache", "clear").require_status(0)
    expect({path for path in cache_files(user) if path.suffix != ".lock"} == set(strangers), cache_files(user))


@case
def names_stay_text(user: User) -> None:
    user.class_path = "-é\x1b[2J\n\udcff.jar"
    (user.scratch / "app.jar").rename(user.scratch / user.class_path)
    user.class_path = f"./{user.class_path}"
    user.train()
    for command in (["status"], ["cache", "list"], ["daemon", "--once", "--verbose"]):
        output = user.hexart(*command).stdout
        expect(r"-é\x1b[2J\x0a\xff.jar" in output, output)


@case
def bad_usage(user: User) -> None:
    for words in ("daemon --never", "daemon now", "daemon --once --resident", "status -cp", "cache burn"):
        refuses(user.hexart(*words.split()), BAD_USAGE)
    refuses(user.hexart("cache", "trim", "--limit=lots"), BAD_USAGE, "--limit")
