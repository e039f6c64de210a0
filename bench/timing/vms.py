"""The ways to launch a program that are compared."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Vm:
    launcher: str  # "jdk17", "jdk25" or "hexart", which is also the option that says where it is.
    options: tuple[str, ...] = ()
    train: tuple[str, ...] | None = None  # The options of the training run, if there is one.

    @property
    def is_hexart(self) -> bool:
        return self.launcher == "hexart"


VMS = {
    "hotspot17": Vm("jdk17"),
    "hotspot17-int": Vm("jdk17", ("-Xint",)),
    "hotspot17-c1": Vm("jdk17", ("-XX:TieredStopAtLevel=1",)),
    "hotspot17-appcds": Vm("jdk17", ("-Xshare:on", "-XX:SharedArchiveFile={cache}/app.jsa"),
                           ("-XX:ArchiveClassesAtExit={cache}/app.jsa",)),
    "hotspot25": Vm("jdk25"),
    "hotspot25-aot": Vm("jdk25", ("-XX:AOTMode=on", "-XX:AOTCache={cache}/app.aot"),
                        ("-XX:AOTCacheOutput={cache}/app.aot",)),
    "hexart-int": Vm("hexart", ("-Xint",)),
    "hexart-quick": Vm("hexart", ("-Xno-aot", "--compiler-backend=quick")),
    "hexart-cold": Vm("hexart"),
    "hexart-jit": Vm("hexart", ("-Xno-aot",)),
    "hexart-warm": Vm("hexart", train=()),
}

USUAL = ["hotspot17", "hotspot17-c1", "hotspot17-appcds", "hotspot25-aot", "hexart-cold", "hexart-warm"]
