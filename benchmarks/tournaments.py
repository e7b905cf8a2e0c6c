"""Creating 1,000 rounds against 100 moves and beside a bystander, and rounds that are not due.

The moves are one client's, each sent when the last is answered. The creator beside the bystander
never rests, as no rate limit would allow. A sweep is what the background loop does every second.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from statistics import median, quantiles

import httpx

from benchmarks import filling
from benchmarks.measuring import Options, alternate, milliseconds, ratio, repeating, report
from rouge_forty.features.contests.endings import advance_due_contests
from rouge_forty.features.games.expire import expire_overdue
from rouge_forty.settings import parse_database_url
from rouge_forty.store.database import Database
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

ROUNDS = 1000
MOVES = 100
WAITING_ROUNDS = 100_000
_SWEEPS_A_ROUND = 200


def run(options: Options) -> None:
    for backend in options.backends:
        report(backend)
        with empty_database(backend) as database_url, ServerProcess(database_url) as server:
            _compare_with_moves(server.url, options)
        _compare_sweeps(backend, options)


def _new_player(url: str, address: str) -> httpx.Client:
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    api = httpx.Client(base_url=url, timeout=60, trust_env=False, transport=transport)
    api.headers["Authorization"] = f"Bearer {api.post('/v1/players').json()['token']}"
    return api


def _create(api: httpx.Client) -> str:
    reply = api.post("/v1/tournaments", json={"rounds": ROUNDS}).raise_for_status()
    return reply.headers["location"]


def _time_moves(api: httpx.Client) -> list[float]:
    """Return the milliseconds that each move of a new game takes."""
    path = api.post("/v1/games", json={"seed": 0}).headers["location"] + "/moves"
    return [
        milliseconds(lambda m=move: api.post(path, json={"moves": [m]}).raise_for_status())
        for move in ["deal", "undo"] * (MOVES // 2)
    ]


def _compare_with_moves(url: str, options: Options) -> None:
    with (
        closing(_new_player(url, "127.0.0.1")) as creator,
        closing(_new_player(url, "127.0.0.2")) as bystander,
    ):

        def slow_moves_beside(neighbor: Callable[[], object]) -> float:
            with repeating(neighbor):
                return quantiles(_time_moves(bystander), n=20)[-1]

        def create_and_close() -> None:
            creator.post(f"{_create(creator)}/close").raise_for_status()

        create = partial(_create, creator)
        times = alternate(
            options.rounds,
            {
                "create": lambda: milliseconds(create),
                "moves": lambda: _time_moves(bystander),
                "creating": lambda: slow_moves_beside(create),
                "creating and closing": lambda: slow_moves_beside(create_and_close),
            },
        )
    sums, usual = list(map(sum, times["moves"])), list(map(median, times["moves"]))
    _report(f"creating {ROUNDS:,} rounds, against {MOVES} moves", times["create"], sums)
    for name in ("creating", "creating and closing"):
        _report(f"a move's p95 beside {name}, against its median alone", times[name], usual)


def _compare_sweeps(backend: str, options: Options) -> None:
    count = max(1, round(WAITING_ROUNDS * options.scale / ROUNDS))
    with empty_database(backend) as empty, empty_database(backend) as full:
        with ServerProcess(full) as server, closing(_new_player(server.url, "127.0.0.1")) as api:
            for _ in range(count):
                _create(api)
        for database_url in (empty, full):
            with filling.loading(database_url):
                pass  # This migrates it, and gives Postgres its statistics.
        sweeps = {url: lambda url=url: asyncio.run(_time_sweep(url)) for url in (empty, full)}
        times = alternate(options.rounds, sweeps)
    _report(
        f"a sweep with {count * ROUNDS:,} rounds not due, against none", times[full], times[empty]
    )


async def _time_sweep(database_url: str) -> float:
    times = []
    with closing(Database(parse_database_url(database_url), 1)) as database:
        for _ in range(_SWEEPS_A_ROUND):
            began = time.perf_counter()
            await advance_due_contests(database)
            await expire_overdue(database)
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


def _report(name: str, ours: list[float], theirs: list[float]) -> None:
    report(f"  {name:68}{median(ours):7.1f} ms {median(theirs):7.1f} ms", ratio(ours, theirs))
