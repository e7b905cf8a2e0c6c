"""The time of one move at version 5,000, or among 100,000 games, against a first move.

A redo reads one earlier entry, so it is shown apart, with few and with many moves taken back.
"""

from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

from benchmarks import filling, load
from benchmarks.measuring import Options, alternate, milliseconds, ratio, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

GAMES = 100_000
VERSION = 5000
_MOVES_A_ROUND = 15


def run(options: Options) -> None:
    games = round(GAMES * options.scale)
    for backend in options.backends:
        with empty_database(backend) as small_url, empty_database(backend) as large_url:
            with filling.loading(large_url) as connection:
                players = filling.add_players(connection, games // 10)
                filling.add_games(
                    connection, games, lambda _, n, p=players: filling.casual_game(p[n // 10])
                )
            with ServerProcess(small_url) as small, ServerProcess(large_url) as large:
                report(backend)
                _compare(small.url, large.url, games, options.rounds)


def _compare(small: str, large: str, games: int, rounds: int) -> None:
    deep = _games(small, ["deal", "undo"] * (VERSION // 2))
    undone = {
        count: _games(small, ["deal"] * count + ["undo"] * count, "klondike")
        for count in (2, VERSION // 2)
    }
    times = alternate(
        rounds,
        {
            f"at version {VERSION:,}": lambda: _time_a_deal(small, deep),
            "a first move": lambda: _time_a_deal(small, _games(small, [])),
            f"among {games:,} games": lambda: _time_a_deal(large, _games(large, [])),
            **{f"a redo of {n:,}": partial(_time_a_deal, small, undone[n]) for n in undone},
        },
    )
    for name, found in times.items():
        report(f"  {name:24}{median(found):6.2f} ms", ratio(found, times["a first move"]))


def _games(url: str, moves: list[str], variant: str | None = None) -> list[load.OwnedGame]:
    with load.client(url) as api:
        bodies = (
            {"variant": variant, "seed": seed, "moves": moves} for seed in range(_MOVES_A_ROUND)
        )
        games = [api.post("/v1/games", json=body).raise_for_status().json() for body in bodies]
    return [load.OwnedGame(game["id"], game["token"]) for game in games]


def _time_a_deal(url: str, seats: list[load.OwnedGame]) -> float:
    """The median over the games, which are then taken back to where they were.

    The client is the standard library's, whose own time is a small part of the whole.
    """

    def play(seat: load.OwnedGame, move: str) -> None:
        body, headers = (
            f'{{"moves": ["{move}"]}}'.encode(),
            {"Authorization": f"Bearer {seat.token}"},
        )
        connection.request("POST", f"/v1/games/{seat.game_id}/moves", body, headers)
        reply = connection.getresponse()
        reply.read()
        assert reply.status == 200

    with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        times = [milliseconds(partial(play, seat, "deal")) for seat in seats]
        for seat in seats:
            play(seat, "undo")
    return median(times)
