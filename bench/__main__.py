"""The benchmarks' command line."""

import argparse
from pathlib import Path

from bench import accuracy, service, speed

HELP = """\
  speed     kernel, peers and service together (the default)
  kernel    the fused training step against the processor's peak
  peers     against JAX, PyTorch and DeepXDE, which it installs
  service   queries through gRPC and CSV, long passes, and memory
  accuracy  errors and times of a preset, on the cases named or on a standard set
  paper     the paper's experiments, all or those named, with its method: hours in all
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        "./dev bench", description=HELP, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    choices = [line.split()[0] for line in HELP.splitlines()]
    parser.add_argument("benchmark", nargs="?", default="speed", choices=choices)
    parser.add_argument("names", nargs="*", help="cases or experiments")
    parser.add_argument("--seeds", type=int, help="default: 5 for accuracy, 1 for paper")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a job key")
    parser.add_argument(
        "--cases",
        type=Path,
        metavar="FOLDER",
        help="take the cases that are there; generate the rest",
    )
    options = parser.parse_intermixed_args()
    settings = dict(setting.partition("=")[::2] for setting in options.set)

    if options.benchmark == "accuracy":
        accuracy.accuracy(options.names, options.cases, settings, options.seeds or 5)
    if options.benchmark == "paper":
        accuracy.paper(options.names, options.cases, settings, options.seeds or 1)
    if options.benchmark in ("speed", "kernel"):
        speed.kernel()
    if options.benchmark in ("speed", "peers"):
        speed.peers(options.cases)
    if options.benchmark in ("speed", "service"):
        service.service()


main()
