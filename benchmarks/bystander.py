"""A bystander's requests beside each kind of greedy client, against the same with nobody else.

The server has its default settings. Every client has a loopback address of its own, which takes
Linux.
"""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import httpx

from benchmarks import filling, greedy, load
from benchmarks.greedy import Greed, request
from benchmarks.measuring import Options, milliseconds, report
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.settings import Settings
from rouge_forty.store.games import Game
from rouge_forty.store.transaction import WriteTransaction
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

BOARD_ROWS = 20_000
_LONG = ["deal", "undo"] * 5000
_PAUSE_SECONDS = 0.02
_HINTS_TRIED = 20
# For setting up, so that neither the greedy client nor the bystander spends any allowance on it.
_SPARE_ADDRESSES = (f"127.0.{1 + n // 250}.{1 + n % 250}" for n in count())


def run(options: Options) -> None:
    for backend in options.backends:
        with empty_database(backend) as database_url:
            _fill_a_board(database_url, round(BOARD_ROWS * options.scale))
            report(backend)
            limit = Settings.model_fields["rate_limit"].default
            with ServerProcess(database_url, rate_limit=limit, warm_up=True) as server:
                load.warm(server.url)
                _measure(server, options.seconds)


def _measure(server: ServerProcess, seconds: int) -> None:
    url = server.url
    for name, greed in _greeds(url):
        # A long batch delays others only now and then, which a short while could miss.
        length = seconds * (6 if name.startswith(("imports", "long batches")) else 2)
        with _client(url, "127.0.0.2") as api:
            actions = _bystanders_actions(api)
            idle, _ = _times(actions, seconds * 0.6)
            with greedy.running(urlsplit(url).port, greed) as statuses:
                beside, failures = _times(actions, length)
        ratios = {kind: _p95(beside[kind]) / median(idle[kind]) for kind in actions}
        report(
            f"  {name:31}{failures} failed, worst {max(ratios.values()):3.0f}x",
            *(f"{kind} {ratio:4.1f}x" for kind, ratio in ratios.items()),
            f"peak {_peak_megabytes(server)} MB",
            f"greedy got {dict(sorted(statuses.items()))}",
        )


def _client(url: str, address: str) -> httpx.Client:
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    return httpx.Client(base_url=url, timeout=60, trust_env=False, transport=transport)


def _new_games(url: str, number: int, **body: object) -> list[dict]:
    with _client(url, next(_SPARE_ADDRESSES)) as api:
        return [
            api.post("/v1/games", json={"seed": seed, **body}).raise_for_status().json()
            for seed in range(number)
        ]


def _greeds(url: str) -> Iterator[tuple[str, Greed]]:
    def batch(game: dict, moves: list[str], version: int = 0) -> bytes:
        body = {"moves": moves, "version": version}
        return request("POST", f"/v1/games/{game['id']}/moves", body, game["token"])

    def get(game: dict, suffix: str) -> bytes:
        return request("GET", f"/v1/games/{game['id']}/{suffix}")

    # First, while its address has some allowance left.
    imports = request("POST", "/v1/games", {"seed": 1, "moves": _LONG})
    yield "imports of 10,000 moves", Greed([imports], 8)
    for at_once in (1, 8, 32):
        batches = [batch(game, _LONG) for game in _new_games(url, 100)]
        yield f"long batches, {at_once} at once", Greed(batches, at_once)
    [new], [long] = _new_games(url, 1), _new_games(url, 1, moves=_LONG)
    yield "an illegal last move", Greed([batch(new, [*_LONG[:-1], "t1-t1"])], 16)
    yield "a long batch, repeated", Greed([batch(long, _LONG)], 16)
    yield "a wrong token", Greed([batch({**new, "token": long["token"]}, _LONG)], 16)
    yield "short batches, refused", Greed([batch(new, [*_LONG[:30], "t1-t1"])], 64)
    download = request("GET", "/v1/leaderboards/seeds/csv?seed=42")
    yield "downloads", Greed([download], 4)
    yield "downloads, abandoned", Greed([download], 4, patience=0.3)
    rare = request("GET", "/v1/results?mode=casual&variant=klondike")
    yield "a filter that matches nothing", Greed([rare], 16)
    pictures = [get(long, f"board.png?at={version}") for version in range(len(_LONG))]
    yield "pictures", Greed(pictures, 32)
    yield "2,000 streams", Greed([get(new, "events")], 2000, lingers=True)
    yield "60 unread streams", Greed([get(long, "events?after=0")], 60, lingers=True)
    unfinished = request("POST", "/v1/games", " " * ((1 << 20) - 2))[:-1]
    yield "400 unfinished bodies", Greed([unfinished], 400, lingers=True)
    yield "one hard hint", Greed([get(_hardest_to_hint(url), "hint")], 24)


def _hardest_to_hint(url: str) -> dict:
    games = _new_games(url, _HINTS_TRIED, variant="rouge-forty-open")
    with _client(url, next(_SPARE_ADDRESSES)) as api:
        return max(games, key=lambda g: milliseconds(lambda: api.get(f"/v1/games/{g['id']}/hint")))


def _bystanders_actions(api: httpx.Client) -> dict[str, Callable[[], httpx.Response]]:
    [game], [hinted] = (_new_games(str(api.base_url), 1) for _ in range(2))
    path, versions = f"/v1/games/{game['id']}", count()
    token = {"Authorization": f"Bearer {game['token']}"}

    def move() -> httpx.Response:
        return api.post(f"{path}/moves", json={"moves": [_LONG[next(versions)]]}, headers=token)

    def watch() -> httpx.Response:
        with api.stream("GET", f"{path}/events") as reply:
            next(reply.iter_raw())
        return reply

    return {
        "move": move,
        "read": lambda: api.get(path),
        "stream": watch,
        "ready": lambda: api.get("/readyz"),
        "hint": lambda: api.get(f"/v1/games/{hinted['id']}/hint"),
    }


def _times(
    actions: dict[str, Callable[[], httpx.Response]], seconds: float
) -> tuple[dict[str, list[float]], int]:
    """Each action's times, taken in turn for a while, and how many of them failed."""
    times, failures, deadline = defaultdict(list), 0, time.monotonic() + seconds
    while time.monotonic() < deadline or len(times["move"]) < 2:
        for kind, action in actions.items():
            began = time.perf_counter()
            failures += not action().is_success
            times[kind].append(time.perf_counter() - began)
            time.sleep(_PAUSE_SECONDS)
    return times, failures


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _peak_megabytes(server: ServerProcess) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 // 1_000_000


def _fill_a_board(database_url: str, rows: int) -> None:
    def finished_game(transaction: WriteTransaction, number: int) -> Game:
        last = filling.OPENING._replace(status="resigned", move_count=number % 300)
        game = filling.casual_game(players[number])._replace(snapshot=last)
        return end_if_over(transaction, game, game.created_at + number)

    with filling.loading(database_url) as connection:
        players = filling.add_players(connection, rows)
        filling.add_games(connection, rows, finished_game)
