"""Leaderboards and the feed with 100,000 players and over a million results, and with a tenth.

The players are those of `population.py`. Beside each question's time at both sizes stand two
ratios: large against small, and large against the first page of the ranked board.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

import httpx

from benchmarks import load, population
from benchmarks.measuring import Options, alternate, milliseconds, ratio, report, serve
from benchmarks.population import APP_ID, CHALLENGE_ID, TOURNAMENT_ID
from tests.support.databases import empty_database

PLAYERS = 100_000
_FRIENDS = 100
_ASKED_A_ROUND = 10
_RANKED = "/v1/leaderboards/ranked"
_CHALLENGE = f"/v1/leaderboards/challenges/{CHALLENGE_ID}"
_TOURNAMENT = f"/v1/leaderboards/tournaments/{TOURNAMENT_ID}"
_QUESTIONS = {
    "ranked, first page": _RANKED,
    "ranked, around": _RANKED + "?around={player}",
    "ranked, humans' wins today": _RANKED + "?period=day&by=wins&players=humans",
    "challenge, first page": _CHALLENGE,
    "challenge, around": _CHALLENGE + "?around={player}",
    "seed, around": "/v1/leaderboards/seeds?seed=42&around={player}",
    "community, first page": f"{_RANKED}?app_id={APP_ID}",
    "community, around": f"{_RANKED}?app_id={APP_ID}&around={{player}}",
    "100 friends, first page": _RANKED + "?{friends}",
    "100 friends, around": _CHALLENGE + "?{friends}&around={player}",
    "tournament, first page": _TOURNAMENT,
    "tournament, around": _TOURNAMENT + "?around={player}",
    "feed, a variant with none": "/v1/results?variant=klondike",
    "feed, 100 friends": "/v1/results?{friends}",
    "a player's statistics": "/v1/players/{player}",
}

Served = tuple[httpx.Client, list[str]]


def run(options: Options) -> None:
    players = round(PLAYERS * options.scale)
    for backend in options.backends:
        with _served(backend, players // 10) as small, _served(backend, players) as large:
            report(f"{backend}, with {players // 10:,} players and with {players:,}")
            for name, path in _QUESTIONS.items():
                contenders = {
                    "small": partial(_ask, small, path),
                    "large": partial(_ask, large, path),
                    "yardstick": partial(_ask, large, _RANKED),
                }
                times = alternate(options.rounds, contenders)
                shown = (f"{median(times[size]):5.1f} ms" for size in ("small", "large"))
                ratios = (ratio(times["large"], times[other]) for other in ("small", "yardstick"))
                report(f"  {name:28}", *shown, *ratios)


def _ask(served: Served, path: str) -> float:
    api, members = served

    def time_one() -> float:
        friends = random.sample(members, min(_FRIENDS, len(members)))
        listed = "&".join(f"player_id={each}" for each in friends)
        asked = path.format(player=friends[0], friends=listed)
        return milliseconds(lambda: api.get(asked).raise_for_status())

    return median(time_one() for _ in range(_ASKED_A_ROUND))


@contextmanager
def _served(backend: str, count: int) -> Iterator[Served]:
    with empty_database(backend) as database_url:
        members = population.fill(database_url, count)
        with serve(database_url) as server, load.client(server.url) as api:
            load.warm(server.url)
            assert api.get(_RANKED).json()["total"] == count
            assert api.get(_TOURNAMENT).json()["total"] == len(members)
            yield api, members
