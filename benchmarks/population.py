"""A database in which every player is on every board, made quickly.

Each player has one attempt at a challenge, one casual game on one seed, and eight ranked games
begun today. One in ten is also a member of an app, and has played all 31 rounds of a tournament.

Some players' games end through the service's own code, and the database copies their rows to make
the others. A copy has no history and no token, which no board reads.
"""

import random
from math import gcd
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    Table,
    cast,
    func,
    insert,
    literal,
    select,
)

from benchmarks import filling
from rouge_forty import clock, ids
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.modes import Mode
from rouge_forty.store import apps, challenges, feed, tokens, tournaments
from rouge_forty.store.engine.connections import is_sqlite
from rouge_forty.store.games import Game
from rouge_forty.store.players import Player
from rouge_forty.store.tables import metadata
from rouge_forty.store.transaction import WriteTransaction

APP_ID, CHALLENGE_ID, TOURNAMENT_ID = map(ids.new_id, ("app", "challenge", "tournament"))
ROUNDS = 31

# A letter for each copy, which takes the place of the first random one in its ids.
_LETTERS = "abcdefghijklmnopqrst"
# Those that others refer to come first.
_COPIED = (
    "players",
    "games",
    "results",
    "player_stats",
    "deal_standings",
    "ranked_standings",
    "tournament_standings",
)


def fill(database_url: str, count: int, only_the_challenge: bool = False) -> list[str]:
    """Fill a new database with about `count` players, and return the ids of the app's members."""
    letters = _LETTERS[: gcd(max(1, count // 10), len(_LETTERS))]
    with filling.loading(database_url) as connection:
        originals = _add_players(connection, count // len(letters))
        _add_games(connection, originals, _add_contests(connection), only_the_challenge)
        first = connection.scalars(select(func.min(metadata.tables["results"].c.id))).one()
        span = feed.last_id(connection) - first + 1
        offsets = {letter: feed.take_ids(connection, span)[0] - first for letter in letters[1:]}
        for table in (metadata.tables[name] for name in _COPIED):
            for letter, offset in offsets.items():
                _add_copies(connection, table, letter, offset)
            if not is_sqlite(connection):
                # Or the next table's foreign keys would be checked by plans made for few rows.
                connection.exec_driver_sql(f"ANALYZE {table.name}")
    members = [player.id for player in originals if player.app_id]
    return [f"p_{letter}{each[3:]}" for letter in letters for each in members]


def _original_id(kind: str) -> str:
    return f"{kind[0]}_{_LETTERS[0]}{ids.new_id(kind)[3:]}"


def _add_players(connection: Connection, count: int) -> list[Player]:
    """One in ten is the app's member, and another is a bot."""
    now = clock.now()
    apps.add(connection, apps.App(APP_ID, "Club", now, public=True), ids.hash_token(APP_ID))
    players = [
        Player(_original_id("player"), f"Player {n}", n % 10 == 1, now) for n in range(count)
    ]
    players[::10] = [each._replace(app_id=APP_ID, external_id=each.id) for each in players[::10]]
    tokens.add_guests(connection, [(player, ids.hash_token(player.id)) for player in players])
    return players


def _add_contests(connection: Connection) -> list[str]:
    """Add the challenge and the tournament, and return the ids of its rounds."""
    now = clock.now()
    times = {"opens_at": now, "closes_at": now + clock.DAY, "ends_at": now + clock.DAY}
    common: dict[str, Any] = {"variant": "rouge-forty", "created_at": now, **times}
    challenges.add(connection, challenges.Challenge(id=CHALLENGE_ID, seed="42", **common))
    rounds = [
        tournaments.Round(ids.new_id("challenge"), number + 1, "42", **times)
        for number in range(ROUNDS)
    ]
    tournament = tournaments.Tournament(id=TOURNAMENT_ID, rounds=ROUNDS, **common)
    tournaments.add(connection, tournament, rounds)
    return [each.id for each in rounds]


def _add_games(
    connection: Connection, players: list[Player], round_ids: list[str], only_the_challenge: bool
) -> None:
    everyones = [(Mode.CHALLENGE, CHALLENGE_ID), (Mode.CASUAL, None), *[(Mode.RANKED, None)] * 8]
    members = [*everyones, *((Mode.CHALLENGE, each) for each in round_ids)]
    plan = [(each, *kind) for each in players for kind in (members if each.app_id else everyones)]
    plan = [each for each in plan if each[-1] == CHALLENGE_ID or not only_the_challenge]
    chance = random.Random(0)

    def finished_game(transaction: WriteTransaction, number: int) -> Game:
        player, mode, challenge_id = plan[number]
        status = chance.choice(("won", "resigned"))
        game = filling.casual_game(player)._replace(
            id=_original_id("game"),
            snapshot=filling.OPENING._replace(status=status, move_count=chance.randrange(300)),
            mode=mode,
            challenge_id=challenge_id,
        )
        return end_if_over(transaction, game, game.created_at + chance.randrange(clock.HOUR))

    filling.add_games(connection, len(plan), finished_game)


def _add_copies(connection: Connection, table: Table, letter: str, offset: int) -> None:
    """Copy the original players' rows, with ids and sort keys of their own."""

    def copy_of(column: ColumnElement[Any]) -> ColumnElement[Any]:
        if table.name == "results" and column.name == "id":
            return column + offset
        if column.name in ("id", "player_id", "game_id", "external_id"):
            head, tail = func.substr(column, 1, 2), func.substr(column, 4)
            return head.concat(letter).concat(tail)
        if isinstance(column.type, LargeBinary):
            # The last 8 bytes are a result's id, whose highest byte is free.
            size = func.length(column)
            head, tail = func.substr(column, 1, size - 8), func.substr(column, size - 6)
            return cast(head.concat(literal(letter.encode())).concat(tail), LargeBinary)
        return column

    is_original = table.c.get("player_id", table.c.get("id")) < f"p_{_LETTERS[1]}"
    copies = select(*map(copy_of, table.c)).where(is_original)
    connection.execute(insert(table).from_select(list(table.c), copies))
