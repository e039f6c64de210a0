"""Figures, their ratios and their means, and their form in JSON."""

import json
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass
from statistics import geometric_mean, median
from typing import Self

from .cases import GROUPS, KINDS, Case
from .vms import VMS

BEST = "best"  # As a peer: for each figure, the HotSpot row that has the lowest.
PEERS = [BEST, "hotspot17"]
FIGURES = ["ms", "cpu_ms", "rss_mb"]


@dataclass
class Sample:
    ms: float  # The time that is compared: wall time, or a kernel's steady round.
    wall_ms: float
    cpu_ms: float
    rss_mb: float

    @classmethod
    def median(cls, samples: list[Self]) -> Self:
        return cls(*(median(figures) for figures in zip(*map(astuple, samples))))


@dataclass
class Result:
    """A case's medians and failures, by VM. A VM that cannot run the case is in neither."""

    case: Case
    samples: dict[str, Sample]
    errors: dict[str, str]

    def ratio(self, vm: str, figure: str = "ms", peer: str = BEST) -> float | None:
        peers = [sample for name, sample in self.samples.items()
                 if name == peer or peer == BEST and not VMS[name].is_hexart]
        if vm not in self.samples or not peers:
            return None
        return float(getattr(self.samples[vm], figure) / min(getattr(sample, figure) for sample in peers))


def mean(results: list[Result], vm: str, figure: str = "ms", peer: str = BEST) -> float | None:
    """The geometric mean of the ratios that there are. A VM that failed a case gets none."""
    ratios = [ratio for result in results if (ratio := result.ratio(vm, figure, peer)) is not None]
    return geometric_mean(ratios) if ratios and not any(vm in result.errors for result in results) else None


def vms_of(results: Iterable[Result]) -> list[str]:
    ran = {name for result in results for name in (*result.samples, *result.errors)}
    return [name for name in VMS if name in ran]


def summed_up(results: list[Result]) -> dict[str, list[Result]]:
    """The sets of cases that get a mean: each kind, and each of its groups if it has several."""
    sets: dict[str, list[Result]] = {}
    for kind in KINDS:
        of_kind = [result for result in results if result.case.kind == kind]
        groups = {f"{kind}, {group}": members for group in GROUPS
                  if (members := [result for result in of_kind if result.case.group == group])}
        sets |= groups
        if len(groups) > 1:
            sets[kind] = of_kind
    return sets


def to_json(results: list[Result]) -> str:
    means = {label: {vm: {peer: {figure: mean(members, vm, figure, peer) for figure in FIGURES} for peer in PEERS}
                     for vm in vms_of(members)} for label, members in summed_up(results).items()}
    return json.dumps({"results": [asdict(result) for result in results], "means": means}, indent=1)


def from_json(text: str) -> list[Result]:
    return [Result(Case(**entry["case"]), {vm: Sample(**sample) for vm, sample in entry["samples"].items()},
                   entry["errors"]) for entry in json.loads(text)["results"]]
