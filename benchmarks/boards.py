"""Leaderboards and statistics with 1,000,000 results from 100,000 players, and with a tenth.

Every player is on every board: each has one attempt at a challenge, one casual game on one seed,
and eight ranked games begun today.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

import httpx

from benchmarks import filling, load
from benchmarks.measuring import Options, alternate, milliseconds, ratio, report, serve
from rouge_forty import clock, ids
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.modes import Mode
from rouge_forty.store import challenges
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.games import Game
from tests.support.databases import empty_database

PLAYERS = 100_000
_MODES = (Mode.CHALLENGE, Mode.CASUAL, *[Mode.RANKED] * 8)
_CHALLENGE = ids.new_id("challenge")
_ASKED_A_ROUND = 10
_QUESTIONS = {
    "ranked, first page": "/v1/leaderboards/ranked",
    "ranked, around": "/v1/leaderboards/ranked?around={}",
    "ranked, humans' wins today": "/v1/leaderboards/ranked?period=day&by=wins&players=humans",
    "challenge, first page": f"/v1/leaderboards/challenges/{_CHALLENGE}",
    "challenge, around": f"/v1/leaderboards/challenges/{_CHALLENGE}?around={{}}",
    "seed, around": "/v1/leaderboards/seeds?seed=42&around={}",
    "a player's statistics": "/v1/players/{}",
}


def run(options: Options) -> None:
    players = round(PLAYERS * options.scale)
    for backend in options.backends:
        with _served(backend, players // 10) as small, _served(backend, players) as large:
            report(f"{backend}, with {players:,} results and with {10 * players:,}")
            for name, path in _QUESTIONS.items():
                sizes = {"small": partial(_ask, *small, path), "large": partial(_ask, *large, path)}
                times = alternate(options.rounds, sizes)
                shown = (f"{median(found):5.1f} ms" for found in times.values())
                report(f"  {name:28}", *shown, ratio(times["large"], times["small"]))


def _ask(api: httpx.Client, player_ids: list[str], path: str) -> float:
    paths = [path.format(each) for each in random.choices(player_ids, k=_ASKED_A_ROUND)]
    return median(milliseconds(lambda p=p: api.get(p).raise_for_status()) for p in paths)


@contextmanager
def _served(backend: str, count: int) -> Iterator[tuple[httpx.Client, list[str]]]:
    with empty_database(backend) as database_url:
        player_ids = _fill(database_url, count)
        with serve(database_url) as server, load.client(server.url) as api:
            load.warm(server.url)
            assert api.get(_QUESTIONS["ranked, first page"]).json()["total"] == count
            yield api, player_ids


def _fill(database_url: str, count: int) -> list[str]:
    chance, now = random.Random(0), clock.now()

    def finished_game(batch: Batch, number: int) -> Game:
        mode, status = _MODES[number % len(_MODES)], chance.choice(("won", "resigned"))
        game = filling.casual_game(players[number // len(_MODES)])._replace(
            snapshot=filling.OPENING._replace(status=status, move_count=chance.randrange(300)),
            mode=mode,
            challenge_id=_CHALLENGE if mode is Mode.CHALLENGE else None,
        )
        return end_if_over(batch, game, game.created_at + chance.randrange(clock.HOUR))

    with filling.loading(database_url) as connection:
        players = filling.add_players(connection, count)
        end = now + clock.DAY
        challenges.add(
            connection,
            challenges.Challenge(
                id=_CHALLENGE,
                name=None,
                variant="rouge-forty",
                date=None,
                creator_id=players[0].id,
                entrants=None,
                closes_at=end,
                ends_at=end,
                winnable=False,
                seed="42",
                created_at=now,
            ),
        )
        filling.add_games(connection, count * len(_MODES), finished_game)
    return [player.id for player in players]
