"""Moves a second beside 1,000 open streams and beside a busy solver, against the same alone."""

import selectors
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import cycle, islice
from statistics import median
from urllib.parse import urlsplit

from benchmarks import load
from benchmarks.load import OwnedGame
from benchmarks.measuring import Options, alternate, ratio, repeating, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

STREAMS = 1000
# Twice as many as may run, so that the solver never rests.
SOLVING_CLIENTS = 4


def run(options: Options) -> None:
    for backend in options.backends:
        with empty_database(backend) as url, ServerProcess(url, warm_up=True) as server:
            load.warm(server.url)
            report(backend)
            _compare(server.url, options)


def _compare(url: str, options: Options) -> None:
    others = load.new_games(url)

    def beside(neighbor: Callable[[list[OwnedGame]], AbstractContextManager[object]]) -> float:
        seats = load.new_games(url)
        with neighbor(seats):
            return load.drive(url, seats, options.seconds).rate

    rates = alternate(
        options.rounds,
        {
            "alone": lambda: beside(nullcontext),
            "streams on every game in play": lambda: beside(lambda seats: streams(url, seats)),
            "a busy solver": lambda: beside(lambda _: solving(url, others)),
        },
    )
    for name, found in rates.items():
        report(f"  {name:30}{median(found):7,.0f}/s", ratio(found, rates["alone"]))


@contextmanager
def streams(url: str, seats: Sequence[OwnedGame], count: int = STREAMS) -> Iterator[None]:
    """Streams spread over some games, each read as fast as it is written."""
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        for seat in islice(cycle(seats), count):
            reader = stack.enter_context(
                socket.create_connection(("127.0.0.1", urlsplit(url).port))
            )
            reader.sendall(
                f"GET /v1/games/{seat.game_id}/events HTTP/1.1\r\nHost: b\r\n\r\n".encode()
            )
            assert reader.recv(65536).startswith(b"HTTP/1.1 200")
            selector.register(reader, selectors.EVENT_READ, reader)

        def read() -> None:
            for key, _ in selector.select(0.05):
                assert key.data.recv(65536), "a stream was closed"

        with repeating(read):
            yield


@contextmanager
def solving(url: str, seats: Sequence[OwnedGame]) -> Iterator[None]:
    """Clients that ask for the solutions of one deal after another."""
    deals = cycle(seats)
    with load.client(url) as api, ExitStack() as stack:

        def ask() -> None:
            reply = api.get(f"/v1/games/{next(deals).game_id}/solution")
            assert reply.status_code in (200, 503)

        for _ in range(SOLVING_CLIENTS):
            stack.enter_context(repeating(ask))
        yield
