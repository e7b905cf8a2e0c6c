"""CPU time: listing legal moves against the last release, and a move in each kind of game."""

import os
import subprocess
import sys
from functools import partial
from statistics import median

import psutil

from benchmarks import load
from benchmarks.measuring import Options, alternate, ratio, report
from benchmarks.release import released_source
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

_PLAYED = (DEFAULT_VARIANT, "freecell", "spider", "spider-1-suit")


def run(options: Options) -> None:
    with released_source() as theirs:
        sources = {"ours": str(ROOT / "service"), "release": theirs}
        rates = alternate(
            options.rounds, {name: partial(_lists_a_second, path) for name, path in sources.items()}
        )
    report(
        f"listing {DEFAULT_VARIANT}'s moves {median(rates['ours']):9,.0f}/s",
        f"against the release {ratio(rates['ours'], rates['release'])}",
    )

    with empty_database("sqlite") as database_url, ServerProcess(database_url) as server:
        costs = alternate(
            options.rounds,
            {each: partial(_cost_of_move, server, each, options) for each in _PLAYED},
        )
    for variant, found in costs.items():
        report(
            f"a move over HTTP in {variant:14}{median(found):6,.0f} us",
            ratio(found, costs[DEFAULT_VARIANT]),
        )


def _lists_a_second(source: str) -> float:
    command = [sys.executable, "-m", "benchmarks.listing", DEFAULT_VARIANT]
    return float(
        subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": source})
    )


def _cost_of_move(server: ServerProcess, variant: str, options: Options) -> float:
    """Return the microseconds of the server's CPU time that a move takes under the load."""
    count = max(2 * load.CONNECTIONS, round(load.GAMES * options.scale))
    games = load.new_games(server.url, count, variant=variant)
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    played = load.drive(server.url, games, options.seconds, variant=variant)
    assert played.refusals == 0
    return 1e6 * (sum(process.cpu_times()[:2]) - before) / (played.rate * options.seconds)
