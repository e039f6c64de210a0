"""The cases of cases.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

SUITE = Path(__file__).resolve().parents[1]
KINDS = ["kernels", "startup", "apps"]
GROUPS = ["original", "added", "untuned"]


@dataclass
class Case:
    name: str
    kind: str
    group: str
    main: str
    title: str = ""  # The program and its job, as the table and the chart name them.
    job: str = ""
    args: list[str] = field(default_factory=list)  # May use {suite}, {jdk17}, {kotlin}, {input} and *.
    options: list[str] = field(default_factory=list)  # For the VM.
    jars: list[str] = field(default_factory=list)  # In /usr/share/java, or in {kotlin}.
    packages: list[str] = field(default_factory=list)  # The Debian packages that supply the jars.
    sources: list[str] = field(default_factory=list)  # Compiled into a jar that goes before the others.
    filler: dict[str, int] = field(default_factory=dict)  # Unused code that goes first: see write_filler().
    launchers: list[str] = field(default_factory=lambda: ["jdk17", "jdk25", "hexart"])  # Those that can run it.
    runs_as_dex: bool = True  # If not, --dex leaves it out.
    convert: str = ""  # Always run from a file of this name, made by `hexart dex`.
    baseline: str = ""  # A case that this one is set against, VM by VM.

    @property
    def needs_kotlin(self) -> bool:
        return any("{kotlin}" in jar for jar in self.jars)


def load_cases() -> list[Case]:
    spec = tomllib.loads((SUITE / "cases.toml").read_text())
    kernels = [Case(name, "kernels", group, name, sources=[f"kernels/{name}.java"])
               for group, names in spec["kernels"].items() for name in names]
    return kernels + [Case(name, kind, **entry) for kind in ("startup", "apps") for name, entry in spec[kind].items()]
