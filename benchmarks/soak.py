"""A worker's memory over ten minutes of moves, streams and searches, and with no solver."""

import time
from contextlib import ExitStack

from benchmarks import load, neighbors
from benchmarks.measuring import Options, megabytes, repeating, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

SECONDS = 600
_PARTS = 5
_STREAMS = 200


def run(options: Options) -> None:
    for backend in options.backends:
        report(backend)
        with empty_database(backend) as url, ServerProcess(url, warm_up=False) as server:
            most = _highest(server, SECONDS * options.scale / 20, options, with_solver=False)
            report(f"  without the solver: at most {most:.0f} MB")
        with empty_database(backend) as url, ServerProcess(url, warm_up=True) as server:
            load.warm(server.url)
            part = SECONDS * options.scale / _PARTS
            highs = [_highest(server, part, options, with_solver=True) for _ in range(_PARTS)]
            report(
                f"  with it, the most in each {part:.0f} s:", *(f"{high:.0f} MB" for high in highs)
            )


def _highest(server: ServerProcess, seconds: float, options: Options, with_solver: bool) -> float:
    """The most resident memory, sampled twenty times a second under load."""
    deadline, samples = time.monotonic() + seconds, []

    def sample() -> None:
        samples.append(megabytes(server))
        time.sleep(0.05)

    with repeating(sample):
        while time.monotonic() < deadline:
            seats = load.new_games(server.url)
            with ExitStack() as stack:
                stack.enter_context(neighbors.streams(server.url, seats, _STREAMS))
                if with_solver:
                    stack.enter_context(neighbors.solving(server.url, seats))
                assert load.drive(server.url, seats, options.seconds).refusals == 0
    return max(samples)
