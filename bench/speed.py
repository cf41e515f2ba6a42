"""The kernel against the processor's peak, and against other frameworks."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from bench.accuracy import PUBLISHED
from bench.programs import ROOT, find_case, reconstruct, run

FRAMEWORKS = ("jax", "torch", "deepxde")
CASE_OF_PHYSICS = {"euler": "sod", "mhd": "brio-wu"}


@cache
def measure_networks() -> list[dict[str, Any]]:
    return [json.loads(line) for line in run("bench-kernel").splitlines()]


def label(network: dict[str, Any]) -> str:
    return f"4x{network['width']} {network['physics']}"


def kernel() -> None:
    print(f"{'':12}{'':8}{'Mpoints/s':>10}{'peak GFLOP/s':>14}{'of peak':>9}{'two threads':>13}")
    for network in measure_networks():
        for row in network["instruction_sets"]:
            print(
                f"{label(network):12}{row['name']:8}{row['step'] / 1e6:10.3f}"
                f"{row['peak'] / 1e9:14.1f}{row['step'] * network['operations'] / row['peak']:9.1%}"
                f"{row['two_threads'] / row['step']:12.2f}x"
            )


def measure_peer(framework: str, network: dict[str, Any], cores: list[int]) -> dict[str, float]:
    done = subprocess.run(
        [ROOT / ".toolchain-peers/bin/python", "-m", "bench.peers", framework],
        input=json.dumps(network),
        capture_output=True,
        text=True,
        cwd=ROOT,
        env={**os.environ, "OMP_NUM_THREADS": str(len(cores)), "DDE_BACKEND": "pytorch"},
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    rates: dict[str, float] = json.loads(done.stdout.splitlines()[-1])
    return rates


def peers(folder: Path | None) -> None:
    cores = sorted(os.sched_getaffinity(0))
    for network in measure_networks():
        name = CASE_OF_PHYSICS[network["physics"]]
        case = find_case(name, folder)
        outcomes = [reconstruct(case, {"preset": "quick", "seed": seed}) for seed in range(5)]
        error = median(outcome.score.error for outcome in outcomes)
        seconds = median(outcome.seconds for outcome in outcomes)
        step, inference = network["instruction_sets"][0]["step"], network["inference"]
        print(f"\n{label(network)}. Million points a second on one core, and Transect's lead.")
        print(f"On {name}, quick gives {error:.4f} and the paper {PUBLISHED[name]}.")
        print(f"{'':10}{'training step':>17}{'inference':>17}   seconds on {len(cores)} cores")
        print(f"{'transect':10}{step / 1e6:9.3f}{'':8}{inference / 1e6:9.2f}{'':8}{seconds:10.2f}")
        for framework in FRAMEWORKS:
            one = measure_peer(framework, network, cores[:1])
            fastest = max(one["step"], measure_peer(framework, network, cores)["step"])
            schedule = network["scheduled_points"] / fastest
            print(
                f"{framework:10}{one['step'] / 1e6:9.3f}{step / one['step']:7.1f}x"
                f"{one['inference'] / 1e6:9.2f}{inference / one['inference']:7.1f}x"
                f"{schedule:10.0f}{schedule / seconds:8.0f}x  (the paper's schedule, extrapolated)",
                flush=True,
            )
