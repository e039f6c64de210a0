"""The tables that `compare` prints."""

from .results import FIGURES, PEERS, Result, mean, summed_up, vms_of


def line(label: str, cells: list[str]) -> str:
    return f"{label:<22}" + "".join(f"{cell:>10}" for cell in cells)


def ratio_text(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.2f}"


def case_table(result: Result, earlier: list[Result]) -> str:
    baseline = next((other for other in earlier if other.case.name == result.case.baseline), None)
    is_kernel = result.case.kind == "kernels"
    heads = ["round ms" if is_kernel else "", "wall ms", "cpu ms", "rss MB", "vs best"]
    lines = ["", line(result.case.name, heads) + (f"   vs {baseline.case.name}" if baseline else "")]
    for vm, sample in result.samples.items():
        cells = [f"{sample.ms:.1f}" if is_kernel else "",
                 *(f"{figure:.1f}" for figure in (sample.wall_ms, sample.cpu_ms, sample.rss_mb)),
                 ratio_text(result.ratio(vm))]
        if baseline and vm in baseline.samples:
            cells.append(ratio_text(sample.ms / baseline.samples[vm].ms))
        lines.append(line(f"  {vm}", cells))
    return "\n".join(lines + [f"  {vm:<20}FAILED: {error}" for vm, error in result.errors.items()])


def means_table(results: list[Result]) -> str:
    lines = ["", f"{'Geometric means':<32}{'against the best peer':>30}{'against hotspot17':>30}"]
    for label, members in summed_up(results).items():
        lines += ["", line(label, ["cases", *["time", "cpu", "rss"] * len(PEERS)])]
        for vm in vms_of(members):
            failed = any(vm in result.errors for result in members)
            cases = sum(result.ratio(vm) is not None for result in members)
            means = [ratio_text(mean(members, vm, figure, peer)) for peer in PEERS for figure in FIGURES]
            lines.append(line(f"  {vm}", ["FAILED"] if failed else [str(cases), *means]))
    return "\n".join(lines)
