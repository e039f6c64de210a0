"""Classes of custom loaders get code from an image, and a program cannot tell."""

import json
from typing import Any

from cli.cases import prints

from cache.user import User, case, expect

USUAL = "plugin-1 pluginbase-1 same-package pluginhelper-1 a"


def run_host(user: User, plugins: str, *lines: str, options: tuple[str, ...] = ()) -> Any:
    """The loaders must also get the very requests that they get from the interpreter alone. Gives the statistics."""
    command = ["-cp", user.class_path, "Host", *plugins.split()]
    outcome = user.hexart("run", "-Xstats:stats", *options, *command)
    outcome.require(tuple(outcome.stdout.splitlines()[:-1]) == lines, f"printed {outcome.stdout!r}, not {lines}")
    apart = {**user.env, "HEXART_CACHE": str(user.scratch / "other-cache")}
    interpreted = user.build.execute([user.hexart_file, "run", "-Xint", *command], apart, user.scratch)
    prints(outcome, interpreted.stdout)
    return json.loads((user.scratch / "stats").read_text())


def install(user: User) -> None:
    versions = {"Host": 1, "Host$WatchfulLoader": 1}
    user.write_jar("app.jar", manifest="", **versions)
    user.write_folder("a", Plugin=1, PluginBase=1, PluginHelper=1)


def train(user: User) -> None:
    install(user)
    run_host(user, "Plugin@a", USUAL)
    user.daemon(builds=1)


def plugin_methods_with_code(user: User, plugins: str, *lines: str, options: tuple[str, ...] = ()) -> int:
    """Those beyond the host's, which have theirs from the launch on."""
    with_plugins = run_host(user, plugins, *lines, options=options)["aot_methods"]
    quiet = user.hexart("run", "-Xstats:stats", "-cp", user.class_path, "Host")
    prints(quiet, "[]\n")
    return int(with_plugins - json.loads((user.scratch / "stats").read_text())["aot_methods"])


@case
def plugin_gets_code_and_settles(user: User) -> None:
    train(user)
    run_host(user, "Plugin@a", USUAL)
    expect(not list(user.cache.glob("programs/*/profile.run-*")), "a warm run wrote a profile")
    for options in ((), ("-Xusejit:false",), ("-Xgc:stress",)):
        # Plugin.get, its lambda and the proxy's method are among them.
        count = plugin_methods_with_code(user, "Plugin@a", USUAL, options=options)
        expect(count >= 8, f"{count} methods had code with {options}")
    expect(run_host(user, "Plugin@a", USUAL, options=("-Xno-aot",))["aot_methods"] == 0, "-Xno-aot ran some code")


@case
def plugin_with_code_is_unloaded(user: User) -> None:
    train(user)
    for options in ((), ("-Xgc:stress", "-Xjitthreshold:0")):
        lines = (USUAL, "unloaded") * 2
        count = plugin_methods_with_code(user, "Plugin@a collect Plugin@a collect", *lines, options=options)
        expect(count >= 8, f"{count} methods had code with {options}")


@case
def plugin_changes(user: User) -> None:
    train(user)
    usual = plugin_methods_with_code(user, "Plugin@a", USUAL)
    for name in ("Plugin", "PluginBase", "PluginHelper"):
        user.write_folder("a", **{"Plugin": 1, "PluginBase": 1, "PluginHelper": 1, name: 2})
        changed = USUAL.replace(f"{name.lower()}-1", f"{name.lower()}-2")
        expect(plugin_methods_with_code(user, "Plugin@a", changed) < usual, f"the old {name} has left code behind")
    run_host(user, "Plugin@a", changed)
    user.hexart("compile", "--dex-file", user.class_path, "--compiler-filter=speed-profile").require_status(0)
    expect(plugin_methods_with_code(user, "Plugin@a", changed) == usual, "the new version has no code")


@case
def plugin_loses_a_class(user: User) -> None:
    train(user)
    (user.scratch / "a/PluginHelper.class").unlink()
    run_host(user, "Plugin@a", USUAL.replace("pluginhelper-1", "no-helper"))


@case
def plugin_classes_move_to_another_loader(user: User) -> None:
    train(user)
    user.write_folder("base", PluginBase=1)
    run_host(user, "Plugin@base@a", USUAL.replace("same-package", "other-package"))
    user.write_folder("helper", PluginHelper=1)
    run_host(user, "Plugin@helper@a", USUAL)
    user.write_folder("helper", PluginHelper=2)
    run_host(user, "PluginHelper@a Plugin@helper@a", "pluginhelper-1", USUAL.replace("helper-1", "helper-2"))


@case
def two_loaders_define_the_same_bytes(user: User) -> None:
    train(user)
    user.write_folder("b", Plugin=1, PluginBase=1, PluginHelper=2)
    other = "plugin-1 pluginbase-1 same-package pluginhelper-2 b"
    run_host(user, "Plugin@a Plugin@b Plugin@a", USUAL, other, USUAL)
    run_host(user, "Plugin@b Plugin@a", other, USUAL, options=("-Xgc:stress",))


@case
def ever_new_classes_settle(user: User) -> None:
    install(user)
    for number in range(7):
        name = f"Generated{number:03}"
        (user.scratch / f"a/{name}.class").write_bytes(
            user.class_bytes("PluginHelper", number).replace(b"PluginHelper", name.encode())
        )
        run_host(user, f"Plugin@a {name}@a", USUAL, f"pluginhelper-{number}")
        user.daemon(builds=1 if number == 0 else 0)
    dump = user.hexart("profile", "dump", "-cp", user.class_path).stdout
    expect("Generated006" in dump and "Generated000" not in dump, "the profile keeps classes that never came back")
    expect("defined L;Plugin;" in dump, "the profile has lost the plugin")
