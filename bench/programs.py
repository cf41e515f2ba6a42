"""Runs the built programs."""

import os
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bench.score import Score, read_variables, score

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build" / "bin"
# Benchmark jobs stay out of the user's own data folder, and off any server that they have named.
HOME = ROOT / "build" / "bench-home"
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("TRANSECT_")},
    "TRANSECT_HOME": str(HOME),
}

type Settings = Mapping[str, object]


def run(program: str, *arguments: object, quiet: bool = True) -> str:
    """Returns the program's standard output, and exits with its message if it fails."""
    done = subprocess.run(
        [BIN / program, *map(str, arguments)],
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE if quiet else None,
        text=True,
    )
    if done.returncode != 0:
        raise SystemExit(done.stderr or done.returncode)
    return done.stdout


def generate_case(name: str) -> Path:
    folder = ROOT / "build" / "cases" / name
    truth = folder / "truth.csv"
    if not truth.exists() or truth.stat().st_mtime < (BIN / "bench-case").stat().st_mtime:
        run("bench-case", name, folder)
    return folder


def find_case(name: str, folder: Path | None) -> Path:
    """The case of that name in `folder` if it is there, and otherwise a generated one."""
    return folder / name if folder and (folder / name).is_dir() else generate_case(name)


@dataclass(frozen=True)
class Outcome:
    job: str
    seconds: float  # From the start of `transect submit` to its exit.
    score: Score


def submit(job_file: Path, settings: Settings, quiet: bool = True) -> tuple[str, float]:
    overrides = [f"--set={key}={value}" for key, value in settings.items()]
    start = time.perf_counter()
    job = run("transect", "submit", job_file, *overrides, quiet=quiet).strip()
    return job, time.perf_counter() - start


def reconstruct(case: Path, settings: Settings, quiet: bool = True) -> Outcome:
    job, seconds = submit(case / "job.toml", settings, quiet)
    truth = case / "truth.csv"
    result = run("transect", "query", job, "--points", truth)
    tables = (read_variables(text.splitlines()) for text in (truth.read_text(), result))
    return Outcome(job, seconds, score(*tables))
