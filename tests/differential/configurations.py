"""The ways to run a random program. Each batch of programs takes the interpreter and the next of these."""

from dataclasses import dataclass

from harness.core import Build


@dataclass(frozen=True)
class Configuration:
    name: str
    # How many batches it takes in each round, natively and under an emulator, where compiling is slow.
    share: int
    emulated_share: int
    options: tuple[str, ...] = ()  # Of `run`.
    compile_options: tuple[str, ...] = ()  # If there are any, the native build compiles an image first.
    counter: str = "jit_methods"  # Of -Xstats. It shows that the configuration took effect.

    @property
    def is_trained(self) -> bool:
        return "--compiler-filter=speed-profile" in self.compile_options

    @property
    def is_portable(self) -> bool:
        return PORTABLE in self.compile_options


def ahead(name: str, share: int, emulated_share: int, *compile_options: str) -> Configuration:
    return Configuration(name, share, emulated_share, ("-Xusejit:false",), compile_options, "aot_methods")


COLD = "-Xjitthreshold:0"
EARLY = "-Xjitthreshold:15"
# Late enough for paths to be left out, and before the driver's gentle calls end.
TRAINED = "-Xjitthreshold:55"
COLORING = "--register-allocation-strategy=graph-color"
QUICK = "--compiler-backend=quick"
PORTABLE = "--compiler-backend=portable"

CONFIGURATIONS = {
    configuration.name: configuration
    for configuration in (
        Configuration("trained", 4, 1, (TRAINED,), counter="deoptimizations"),
        ahead("aot", 2, 4, "--compiler-filter=speed"),
        ahead("aot-trained", 2, 4, "--compiler-filter=speed-profile"),
        Configuration("cold", 2, 1, (COLD,)),
        ahead("aot-graph-color", 1, 3, "--compiler-filter=speed", COLORING),
        ahead("aot-quick", 1, 2, "--compiler-filter=speed", QUICK),
        Configuration("osr", 2, 1, ("-Xstress:osr", TRAINED), counter="osr_methods"),
        Configuration("deoptimize", 1, 1, ("-Xstress:deoptimize", EARLY), counter="forced_deoptimizations"),
        Configuration("wrong-profile", 1, 0, ("-Xstress:profile", EARLY), counter="falsified_profiles"),
        Configuration("collect", 1, 0, ("-Xstress:collect", EARLY), counter="forced_collections"),
        Configuration("quick", 2, 0, ("-Xjitthreshold:3", QUICK)),
        Configuration("graph-color", 2, 0, (TRAINED, COLORING)),
        # LLVM is too slow for long campaigns.
        ahead("aot-portable", 0, 0, "--compiler-filter=speed", PORTABLE),
        ahead("aot-portable-trained", 0, 0, "--compiler-filter=speed-profile", PORTABLE),
    )
}


def usable(build: Build) -> list[Configuration]:
    return [each for each in CONFIGURATIONS.values() if build.has_portable_backend or not each.is_portable]


def rotation(build: Build) -> list[Configuration]:
    """One round, in which all come once before any comes again."""
    shares = {each: each.emulated_share if build.is_emulated else each.share for each in usable(build)}
    return [each for turn in range(max(shares.values())) for each, share in shares.items() if share > turn]
