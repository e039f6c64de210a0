"""Who gets the layer, what its classes do, and plugins."""

from cli.cases import complains, prints

from android import resources
from android.device import Device, case

PLUGIN = "plugin-1 285\n"


def passes(device: Device, *program: str, class_path: str = "app.dex") -> None:
    prints(device.hexart("run", "-cp", class_path, *program), "")


@case
def utilities(device: Device) -> None:
    passes(device, "Utilities")


@case
def loopers(device: Device) -> None:
    passes(device, "Loopers")


@case
def system_calls(device: Device) -> None:
    passes(device, "SystemCalls")


@case
def internals(device: Device) -> None:
    passes(device, "Internals")
    passes(device, "-Xjitthreshold:0", "Internals")


@case
def ciphers(device: Device) -> None:
    passes(device, "Ciphers")


@case
def layer_in_an_image(device: Device) -> None:
    passes(device, "Utilities")
    device.hexart("compile", "--dex-file=app.dex", "--compiler-filter=speed").require_status(0)
    for program in ("Utilities", "Ciphers", "SystemCalls"):
        passes(device, "-Xstats:stats", program)
    device.hexart("status").require(device.stats()["aot_methods"] > 0, "the image was not used")


@case
def files_and_preferences_last(device: Device) -> None:
    passes(device, "Storage", "write")
    passes(device, "Storage", "read")


@case
def preferences_of_two_processes_that_crash(device: Device) -> None:
    prints(device.shell('"$@" a & "$@" b && wait $!', "run", "-cp", "app.dex", "Storage", "commit"), "")
    prints(device.hexart("run", "-cp", "app.dex", "Storage", "count"), "40\n")


@case
def damaged_preferences(device: Device) -> None:
    file = device.scratch / "own/shared_prefs/settings.xml"
    file.parent.mkdir(parents=True)
    file.write_text('<map><int name="a" val')
    outcome = device.hexart("run", "-Dhexart.android.data=own", "-cp", "app.dex", "Storage", "commit", "a")
    complains(outcome, 0, "settings.xml")
    outcome.require('<int name="a19" value="19" />' in file.read_text(), "the file was not written anew")


@case
def assets_and_resources(device: Device) -> None:
    compiled = {"AndroidManifest.xml": resources.manifest(), "resources.arsc": resources.table()}
    texts = {"assets/top.txt": "top", "assets/deep/key.txt": "key", "res/raw/file": "raw"}
    device.write_apk("app.apk", "app.dex", {**compiled, **texts})
    passes(device, "Storage", "apk", class_path="app.apk")


@case
def missing_and_supplied_classes(device: Device) -> None:
    missing = device.hexart("call", "-cp", "app.dex", "Callee.widget")
    complains(missing, 1, "NoClassDefFoundError: android/widget/Widget", "UI, Binder", "class path")
    for supplied in ("supplied", "supplied.dex"):
        prints(device.hexart("call", "-cp", f"app.dex:{supplied}", "Callee.widget"), "supplied\n")


@case
def own_copies_of_layer_classes(device: Device) -> None:
    """The copies are damaged, so an error shows that one was preferred."""
    library = {"org/json/JSONObject.class": "stub"}
    device.write_apk("library.jar", "supplied.dex", library)
    device.write_apk("sdk.jar", "supplied.dex", {**library, "android/util/Log.class": "stub"})
    quote = ("org.json.JSONObject.quote", "a")
    complains(device.hexart("call", "-cp", "library.jar", *quote), 1, "ClassFormatError")
    prints(device.hexart("call", "-cp", "sdk.jar", *quote), '"a"\n')
    prints(device.hexart("call", "-cp", "sdk.jar", "android.util.Log.isLoggable", "tag", "4"), "true\n")


@case
def class_files_see_no_layer(device: Device) -> None:
    outcome = device.hexart("run", "-cp", "app", "Host", "plugin.dex")
    complains(outcome, 1, "NoClassDefFoundError: dalvik/system/PathClassLoader\n")
    complains(device.hexart("run", "-cp", "app", "Ciphers"), 1, "AES/CBC/PKCS7Padding")


@case
def loaders(device: Device) -> None:
    device.write_apk("plugin.apk", "plugin.dex", {"assets/note.txt": "note"})
    passes(device, "Loaders")
    passes(device, "-Xgc:stress", "Loaders", class_path=f"app:{device.layer}")


@case
def plugin_gets_compiled_code(device: Device) -> None:
    class_path = f"app:{device.layer}"

    def count(counter: str, *arguments: str, stdout: str = "") -> int:
        prints(device.hexart("run", "-Xstats:stats", "-cp", class_path, *arguments), stdout)
        return int(device.stats()[counter])

    count("aot_methods", "Host", "plugin.dex", stdout=PLUGIN)
    compiled = device.hexart("compile", f"--dex-file={class_path}", "--compiler-filter=speed-profile")
    prints(compiled, "")
    host = count("aot_methods", "Host")
    # Two methods belong to the VM's classes for call sites, which are the same in every version of the plugin.
    compiled.require(count("aot_methods", "Host", "plugin.dex", stdout=PLUGIN) >= host + 6, "the plugin got no code")

    source = device.scratch / "plugin/Plugin$Version.class"
    source.write_bytes(source.read_bytes().replace(b"plugin-1", b"plugin-2"))
    device.hexart("dex", "plugin", "-o", "next.dex").require_status(0)
    changed = PLUGIN.replace("-1", "-2")
    compiled.require(count("aot_methods", "Host", "next.dex", stdout=changed) <= host + 2, "old code has run")
    count("aot_methods", "Host", "next.dex", "plugin.dex", "plugin.dex", stdout=changed + 2 * PLUGIN)

    jit = device.hexart("run", "-Xjitthreshold:0", "-verbose:jit", "-cp", class_path, "Host", "next.dex")
    jit.require("Plugin.get" in jit.stdout + jit.stderr, "the JIT left the plugin out")
