"""Leaderboards and the feed, among the players of `population.py`."""

import random
from statistics import median

import httpx

from benchmarks import load, population
from benchmarks.measuring import Options, milliseconds, report
from benchmarks.population import APP_ID, CHALLENGE_ID, TOURNAMENT_ID
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

PLAYERS = 20_000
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


def run(options: Options) -> None:
    count = round(PLAYERS * options.scale)
    for backend in options.backends:
        with empty_database(backend) as database_url:
            members = population.fill(database_url, count)
            with ServerProcess(database_url) as server, load.client(server.url) as api:
                assert api.get(_RANKED).json()["total"] == count
                assert api.get(_TOURNAMENT).json()["total"] == len(members)
                report(f"{backend}, with {count:,} players")
                asked = range(_ASKED_A_ROUND * options.rounds)
                times = {
                    name: median(_time(api, members, path) for _ in asked)
                    for name, path in _QUESTIONS.items()
                }
            for name, taken in times.items():
                report(f"  {name:28}{taken:5.1f} ms", f"{taken / times['ranked, first page']:.2f}x")


def _time(api: httpx.Client, members: list[str], path: str) -> float:
    friends = random.sample(members, min(_FRIENDS, len(members)))
    listed = "&".join(f"player_id={each}" for each in friends)
    asked = path.format(player=friends[0], friends=listed)
    return milliseconds(lambda: api.get(asked).raise_for_status())
