"""Moves a second from two workers against one, and the CPU time of each move in each process.

Postgres's own time is counted only if it runs on this machine.
"""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import partial
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks import load
from benchmarks.measuring import Options, alternate, ratio, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

# So many that a game's next move is not sent while another worker still waits with its last.
_GAMES = 1000


class _Round(NamedTuple):
    rate: float
    # Microseconds of CPU time for each move.
    service: float
    postgres: float


def run(options: Options) -> None:
    for backend in options.backends:
        with ExitStack() as stack:
            contenders = {}
            for name, workers in (("one worker", 1), ("two workers", 2)):
                database_url = stack.enter_context(empty_database(backend))
                server = stack.enter_context(ServerProcess(database_url, workers=workers))
                contenders[name] = partial(_play_a_round, server, options.seconds)
            rounds = alternate(options.rounds, contenders)
        report(backend)
        for name, found in rounds.items():
            rate, service, postgres = map(median, zip(*found, strict=True))
            cells = [f"  {name:12}{rate:6,.0f}/s", f"service {service:4.0f} us a move"]
            if backend == "postgres":
                share = ratio([each.service for each in found], [each.postgres for each in found])
                cells += [f"Postgres {postgres:4.0f} us", f"service against Postgres {share}"]
            report(*cells)
        one, two = ([each.rate for each in found] for found in rounds.values())
        report("  two against one", ratio(two, one))


def _play_a_round(server: ServerProcess, seconds: int) -> _Round:
    games = load.new_games(server.url, _GAMES)
    groups = (
        [psutil.Process(server.process.pid), *server.workers()],
        [each for each in psutil.process_iter(["name"]) if each.info["name"] == "postgres"],
    )
    before = [_cpu_seconds(group) for group in groups]
    played = load.drive(server.url, games, seconds)
    assert played.refusals == 0
    spent = (
        sum(after - was[pid] for pid, after in _cpu_seconds(group).items())
        for group, was in zip(groups, before, strict=True)
    )
    return _Round(played.rate, *(1e6 * each / (played.rate * seconds) for each in spent))


def _cpu_seconds(processes: Iterable[psutil.Process]) -> dict[int, float]:
    seconds = {}
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds[process.pid] = times.user + times.system
    return seconds
