"""What the HTTP layer's own parts cost or save a move, each measured alone.

Each rival is the service with one part swapped for the stock one. The measure is moves for each
second of the server's CPU time, which other work on the machine disturbs less than it does a rate.
"""

import sys
from contextlib import ExitStack
from functools import partial
from statistics import median

import psutil

from benchmarks import load
from benchmarks.measuring import Options, alternate, ratio, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

_SERVE = """
from rouge_forty import cli, server
from rouge_forty.api.http import express, routing
ours = server.http_options
{}
cli.main()
"""
_SWAPS = {
    "as it is": "",
    "without express.py": "express.ExpressRoute = routing.Route\n"
    "express.ExpressLane = lambda app, routes: app",
    "uvicorn's httptools": "server.http_options = lambda each: ours(each) | {'http': 'httptools'}",
    "uvicorn's h11": "server.http_options = lambda each: ours(each) | {'http': 'h11'}",
}


def run(options: Options) -> None:
    with ExitStack() as stack:
        contenders = {}
        for name, swap in _SWAPS.items():
            database_url = stack.enter_context(empty_database(options.backends[0]))
            command = (sys.executable, "-c", _SERVE.format(swap))
            server = stack.enter_context(ServerProcess(database_url, command=command))
            contenders[name] = partial(moves_a_cpu_second, server, options.seconds)
        rounds = alternate(options.rounds, contenders)
    for name, rates in rounds.items():
        report(f"{name:20}{median(rates):7,.0f} a CPU second", ratio(rates, rounds["as it is"]))


def moves_a_cpu_second(server: ServerProcess, seconds: int) -> float:
    games, process = load.new_games(server.url), psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    played = load.drive(server.url, games, seconds)
    assert not played.refusals
    return played.rate * seconds / (sum(process.cpu_times()[:2]) - before)
