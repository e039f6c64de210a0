"""Gives a test's cache a boot image. Building one takes a while, so all tests of a build share it."""

import fcntl
import json
import shutil
from pathlib import Path

from harness.core import Build

_boot_images: dict[Path, Path] = {}


def build_boot_image(build: Build) -> Path:
    if build.folder not in _boot_images:
        _boot_images[build.folder] = refresh_boot_image(build)
    return _boot_images[build.folder]


def refresh_boot_image(build: Build) -> Path:
    home = build.folder / "tests/boot"
    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        # Suites run side by side.
        fcntl.flock(lock, fcntl.LOCK_EX)
        status = build.hexart(["status", "--json"], home)
        status.require_status(0)
        image = json.loads(status.stdout)["boot_image"]
        if not image["is_ready"]:
            shutil.rmtree(home / "cache", ignore_errors=True)
            outcome = build.hexart(["compile", "--boot"], home)
            outcome.require_status(0)
            outcome.require(not outcome.stderr, "the compiler complained")
    return Path(image["path"])


def install_boot_image(build: Build, scratch: Path) -> None:
    for folder in (scratch / "cache", scratch / "cache/boot"):
        folder.mkdir(mode=0o700)
    shutil.copy2(build_boot_image(build), scratch / "cache/boot")
