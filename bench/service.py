"""The service around the kernel: queries, CSV, long passes and memory."""

import math
import subprocess
import tempfile
import time
from pathlib import Path

from bench.programs import BIN, ENVIRONMENT, HOME, generate_case, run, submit


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def children(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def seconds_of(*arguments: object) -> float:
    command = [str(BIN / "transect"), *map(str, arguments)]
    start = time.perf_counter()
    subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def write_pass(path: Path, samples: int) -> Path:
    """One spacecraft's crossing of a density wave that the flow carries."""
    with path.open("w") as file:
        file.write("t,x,rho,vx,p\n")
        for i in range(samples):
            t, x = 0.25 * i / samples, i / samples
            file.write(f"{t:.9f},{x:.9f},{1 + 0.3 * math.sin(9 * (x - t)):.6f},1,1\n")
    return path


def measure(server: int, scratch: Path) -> None:
    def print_memory(after: str) -> None:
        own = peak_megabytes(server)
        worker = max(map(peak_megabytes, children(server)), default=math.nan)
        print(f"  peak memory after {after}: server {own:.0f} MB, worker {worker:.0f} MB")

    job_file = generate_case("brio-wu") / "job.toml"
    for preset in ("quick", "standard"):
        job, _ = submit(job_file, {"preset": preset, "training.steps": 100})
        print(f"\nA {preset} MHD model")
        print(run("bench-service", HOME, job), end="")
        print_memory("that")
        points = write_pass(scratch / "points.csv", 1_000_000)
        seconds = seconds_of("query", job, "--points", points, "--extrapolate")
        print(f"  transect query, CSV in and out: {1 / seconds:.2f} million points a second")
        seconds = seconds_of("grid", job, "--t=::250", "--x=::8192")
        print(f"  transect grid, CSV out: {250 * 8192e-6 / seconds:.2f} million points a second")

    print("\nA standard job, from submit to model")
    for samples in (1_000, 1_000_000):
        _, seconds = submit(write_pass(scratch / "pass.csv", samples), {"units": "code"})
        print(f"  {samples:,} samples: {seconds:.1f} s")
    print_memory("the longer")


def service() -> None:
    """Serves the benchmarks' folder with a server of its own, so that it can watch the memory."""
    command = [str(BIN / "transectd"), "--data-dir", str(HOME), "--metrics-listen", "off"]
    folder_locked = 3
    while True:  # An earlier benchmark's private server takes a few seconds to leave.
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            try:
                if server.wait(timeout=1) != folder_locked:
                    raise SystemExit(f"transectd cannot serve {HOME}")
            except subprocess.TimeoutExpired:
                try:
                    with tempfile.TemporaryDirectory() as scratch:
                        return measure(server.pid, Path(scratch))
                finally:
                    server.terminate()
        time.sleep(1)
