"""How far a reconstruction is from the truth."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

type Table = dict[str, list[float]]

QUANTITIES = (("rho",), ("n",), ("vx", "vy", "vz"), ("p",), ("bx", "by", "bz"))


@dataclass(frozen=True)
class Score:
    # For each quantity that varies, its components' absolute error over their absolute deviation
    # from the mean; then the mean over quantities. The truth scores 0, and a constant 1.
    error: float
    # The mean of |result / truth - 1|, which shows the regions where values are small.
    relative_density: float
    relative_pressure: float


def read_variables(lines: Iterable[str]) -> Table:
    header, *rows = csv.reader(lines)
    names = [name.split(" [")[0] for name in header]
    wanted = {name for quantity in QUANTITIES for name in quantity}
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(names) if name in wanted}


def score(truth: Table, result: Table) -> Score:
    def pairs(name: str) -> Iterable[tuple[float, float]]:
        return zip(truth[name], result[name], strict=True)

    def relative(name: str) -> float:
        return fmean(abs(found / true - 1) for true, found in pairs(name))

    ratios = []
    for quantity in QUANTITIES:
        means = {name: fmean(truth[name]) for name in quantity if name in truth}
        if any(min(truth[name]) < max(truth[name]) for name in means):
            error = sum(abs(true - found) for name in means for true, found in pairs(name))
            deviation = sum(abs(true - means[name]) for name in means for true in truth[name])
            ratios.append(error / deviation)
    return Score(fmean(ratios), relative("rho" if "rho" in truth else "n"), relative("p"))
