"""What the HTTP layer's own parts cost or save a request, each measured alone.

Each rival is the service with one part swapped for the stock one. The measure is requests for
each second of the server's CPU time, which other work on the machine disturbs less than a rate.
"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from statistics import median

import psutil
from fastapi import FastAPI, Request, Response
from fastapi.routing import request_response

from benchmarks import load
from benchmarks.measuring import Options, alternate, ratio, report
from rouge_forty import app, cli, server
from rouge_forty.api.catalog import ROUTES
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Route
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

_SERVE = "from benchmarks.http_layer import serve_with; serve_with({!r})"


def _fastapis_dispatch() -> None:
    """Let FastAPI find each route, fill in its arguments and check its reply."""

    def mount(_: object, otherwise: FastAPI) -> FastAPI:
        otherwise.router.routes[:0] = ROUTES
        return otherwise

    async def answer(route: Route, request: Request) -> Response:
        return await route.answer(ApiRequest(request.scope, request.receive))

    async def already_parsed(request: ApiRequest) -> object:
        return request.sent_object

    app.Dispatcher = mount
    ApiRequest.body = ApiRequest.json = already_parsed
    for route in ROUTES:
        route.strict_content_type = False
        route.run_endpoint = route.get_route_handler()
        route.app = request_response(partial(answer, route))


def _uvicorns_protocol(name: str) -> None:
    ours = server.http_options
    server.http_options = lambda settings: ours(settings) | {"http": name}


_SWAPS = {
    "as it is": lambda: None,
    "FastAPI's dispatch": _fastapis_dispatch,
    # It has no bounds, and loses the body of a request that offers HTTP/2.
    "uvicorn's httptools": partial(_uvicorns_protocol, "httptools"),
    # It has no bounds, but keeps that body.
    "uvicorn's h11": partial(_uvicorns_protocol, "h11"),
}


def serve_with(swap: str) -> None:
    _SWAPS[swap]()
    cli.main()


def run(options: Options) -> None:
    with ExitStack() as stack:
        servers = {}
        for name in _SWAPS:
            database_url = stack.enter_context(empty_database(options.backends[0]))
            command, env = (sys.executable, "-c", _SERVE.format(name)), {"PYTHONPATH": str(ROOT)}
            servers[name] = stack.enter_context(
                ServerProcess(database_url, command=command, env=env)
            )
        for label, drive in (("a move", load.drive), ("legal-moves", _read_legal_moves)):
            contenders = {
                name: partial(_a_cpu_second, each, drive, options) for name, each in servers.items()
            }
            rounds = alternate(options.rounds, contenders)
            report(label)
            for name, rates in rounds.items():
                rate = f"  {name:20}{median(rates):7,.0f} a CPU second"
                report(rate, ratio(rates, rounds["as it is"]))


def _read_legal_moves(url: str, games: list[load.OwnedGame], seconds: int) -> load.Round:
    return load.read(url, games, "/legal-moves", seconds)


def _a_cpu_second(
    serving: ServerProcess, drive: Callable[..., load.Round], options: Options
) -> float:
    games = load.new_games(serving.url, max(100, round(load.GAMES * options.scale)))
    process = psutil.Process(serving.process.pid)
    before = sum(process.cpu_times()[:2])
    done = drive(serving.url, games, options.seconds)
    assert not done.refusals
    return done.rate * options.seconds / (sum(process.cpu_times()[:2]) - before)
