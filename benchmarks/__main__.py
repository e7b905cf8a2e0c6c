import argparse
import os
import shutil
import sys
import time
from importlib import import_module

from benchmarks.measuring import Options
from rouge_forty.server import allow_more_open_files
from tests.support.databases import POSTGRES_VARIABLE

# Those whose figures are in the README, in its order.
USUAL = (
    "moves",
    "workers",
    "bystander",
    "neighbors",
    "growth",
    "boards",
    "series",
    "first_cards",
    "client",
    "views",
    "rules",
)
OTHERS = ("release", "freecell", "tournaments", "erasure", "soak")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"of {USUAL + OTHERS}; by default {USUAL}")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=1, help="the length of a round")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the data and the soak")
    parser.add_argument("--only", choices=("sqlite", "postgres"))
    asked = parser.parse_args()
    if unknown := set(asked.names) - {*USUAL, *OTHERS}:
        parser.error(f"there is no benchmark {min(unknown)}")
    if shutil.which("wrk") is None:
        sys.exit("the benchmarks need wrk on the PATH")
    # Streams take a socket each at this end too.
    allow_more_open_files()
    backends = [asked.only] if asked.only else ["sqlite", "postgres"]
    if "postgres" in backends and not os.environ.get(POSTGRES_VARIABLE):
        print(f"Leaving out Postgres: set {POSTGRES_VARIABLE} to measure it.")
        backends.remove("postgres")
    for name in asked.names or USUAL:
        benchmark = import_module(f"benchmarks.{name}")
        print(f"\n{name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        began = time.monotonic()
        benchmark.run(Options(backends, asked.rounds, asked.seconds, asked.scale))
        print(f"  That took {time.monotonic() - began:.0f} s.", flush=True)


if __name__ == "__main__":
    main()
