"""python -m bench.peers FRAMEWORK: reads a network as bench-kernel describes it, and prints the
framework's best rates on it, in points a second. Both are JSON."""

import importlib
import json
import math
import sys
import time
from collections.abc import Callable
from statistics import median

import numpy as np

from bench.peers.paper_model import Array, Peer, split_layers

BATCH_SIZES = (256, 512, 1024, 2048, 4096, 8192, 16384)
SECONDS_A_BATCH_SIZE = 0.2


def best_rate(bind: Callable[[Array], Callable[[], object]]) -> float:
    rates = []
    for size in BATCH_SIZES:
        work = bind(np.random.default_rng(0).random((size, 2), np.float32))
        work()  # Compiles.
        times: list[float] = []
        while len(times) < 3 or sum(times) < SECONDS_A_BATCH_SIZE:
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        rates.append(size / median(times))
        if rates[-1] < 0.7 * max(rates):  # It has outgrown the cache.
            break
    return max(rates)


def main() -> None:
    task = json.load(sys.stdin)
    weights = split_layers(task["parameters"], task["width"], task["outputs"])
    peer: Peer = importlib.import_module(f"bench.peers.with_{sys.argv[1]}").make(weights)
    loss = float(peer.loss(np.array(task["points"], np.float32).T)())
    if not math.isclose(loss, task["loss"], rel_tol=1e-4):
        raise SystemExit(f"{sys.argv[1]} gives a loss of {loss}, and Transect {task['loss']}")
    print(
        json.dumps({"step": best_rate(peer.training_step), "inference": best_rate(peer.inference)})
    )


main()
