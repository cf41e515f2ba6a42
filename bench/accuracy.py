"""Errors and times of the presets, and the paper's experiments."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from bench.programs import Settings, find_case, reconstruct

# The errors of the checkpoints that Bard and Dorelli published, by the measure in score.py. For
# Brio-Wu it is the better of their two viscosities.
PUBLISHED = {
    "sod": 0.0299,
    "sod-single": 0.0899,
    "ryu-jones-4a": 0.0327,
    "brio-wu": 0.0604,
    "brio-wu-noisy": 0.0899,
}

# The defaults were chosen on generated cases numbered 10 or lower.
UNSEEN = ("gas-21", "gas-22", "mhd-21", "mhd-22", "waves-21", "noisy-21", "noisy-22")
CASES = (*PUBLISHED, "contrast", *UNSEEN)

# The paper's experiments, as a case and a viscosity.
EXPERIMENTS = {
    "sod": ("sod", 0.005),
    "sod-single": ("sod-single", 0.005),
    "sod-inviscid": ("sod", 0.0),
    "sod-viscous": ("sod", 0.02),
    "ryu-jones-4a": ("ryu-jones-4a", 0.005),
    "brio-wu": ("brio-wu", 0.005),
    "brio-wu-viscous": ("brio-wu", 0.01),
    "brio-wu-noisy": ("brio-wu-noisy", 0.01),
}

HEADER = (
    f"{'':18}{'published':>10}{'error':>9}{'best':>9}{'worst':>9}"
    f"{'rel. rho':>10}{'rel. p':>9}{'seconds':>9}"
)


def report(label: str, case: Path, settings: Settings, seeds: int) -> None:
    """Prints a row of medians over the seeds."""
    outcomes = [reconstruct(case, {**settings, "seed": seed}) for seed in range(seeds)]
    errors = [outcome.score.error for outcome in outcomes]
    print(
        f"{label:18}{PUBLISHED.get(label, ''):>10}"
        f"{median(errors):9.4f}{min(errors):9.4f}{max(errors):9.4f}"
        f"{median(outcome.score.relative_density for outcome in outcomes):10.2%}"
        f"{median(outcome.score.relative_pressure for outcome in outcomes):9.2%}"
        f"{median(outcome.seconds for outcome in outcomes):9.1f}",
        flush=True,
    )


def accuracy(names: Sequence[str], folder: Path | None, settings: Settings, seeds: int) -> None:
    print(HEADER)
    for name in names or CASES:
        report(name, find_case(name, folder), settings, seeds)


def paper(names: Sequence[str], folder: Path | None, settings: Settings, seeds: int) -> None:
    print(HEADER)
    for name in names or EXPERIMENTS:
        if name not in EXPERIMENTS:
            raise SystemExit(f"no experiment {name!r}: use {', '.join(EXPERIMENTS)}")
        case, viscosity = EXPERIMENTS[name]
        method = {"preset": "paper", "training.viscosity": viscosity}
        report(name, find_case(case, folder), {**method, **settings}, seeds)
