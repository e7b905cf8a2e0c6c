"""Results: one for each finished game, numbered in the order in which they were committed."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from rouge_forty.clock import Instant
from rouge_forty.modes import Mode
from rouge_forty.rules.history import Status
from rouge_forty.store import feed
from rouge_forty.store.players import PLAYER_COLUMNS, Player
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import players
from rouge_forty.store.tables.results import results


class Outcome(NamedTuple):
    """How a game ended."""

    game_id: str
    player_id: str
    variant: str
    mode: Mode
    status: Status
    score: int
    move_count: int
    undo_count: int
    duration_ms: int
    finished_at: Instant
    challenge_id: str | None
    # These three are kept with the game.
    seed: str | None
    created_at: Instant
    expires_at: Instant | None


class Result(NamedTuple):
    id: int
    player: Player
    outcome: Outcome


class Filter(NamedTuple):
    modes: tuple[str, ...]
    variant: str | None = None
    challenge_id: str | None = None
    player_id: str | None = None


_INSERT = insert(results)
_SELECT = (
    select(
        results.c.id,
        *PLAYER_COLUMNS,
        *((results if name in results.c else games).c[name] for name in Outcome._fields),
    )
    .join_from(results, games)
    .join(players, players.c.id == results.c.player_id)
    .order_by(results.c.id)
)
_OF_GAME = _SELECT.where(results.c.game_id == bindparam("game_id"))
_OUTCOME_START = 1 + len(PLAYER_COLUMNS)


def last_id(connection: Connection) -> int:
    return feed.last_id(connection)


def of_game(connection: Connection, game_id: str) -> Outcome | None:
    row = connection.execute(_OF_GAME, {"game_id": game_id}).first()
    return Outcome(*row[_OUTCOME_START:]) if row else None


def append(connection: Connection, outcomes: list[Outcome]) -> dict[int, Outcome]:
    """The outcomes by their new ids.

    The caller holds the exclusive turn until it commits, so whoever sees a result also sees all
    those before it. A sequence would not promise that.
    """
    numbered = dict(zip(feed.take_ids(connection, len(outcomes)), outcomes, strict=True))
    connection.execute(_INSERT, [{"id": n, **each._asdict()} for n, each in numbered.items()])
    return numbered


def delete_of_games(connection: Connection, game_ids: Collection[str]) -> None:
    """Delete the games' results. Their ids stay valid as cursors, and are never used again."""
    connection.execute(delete(results).where(results.c.game_id.in_(game_ids)))


def between(
    connection: Connection, wanted: Filter, after: int, last: int, limit: int
) -> list[Result]:
    """The first matching results with ids above `after`, up to `last`."""
    conditions = [
        results.c.id > after,
        results.c.id <= last,
        *(
            results.c[name] == value
            for name, value in wanted._asdict().items()
            if name != "modes" and value is not None
        ),
    ]
    # A mode at a time, so that each walks an index in order and stops at the limit.
    ids = select(results.c.id).where(*conditions).order_by(results.c.id).limit(limit)
    found = sorted(
        number
        for mode in wanted.modes
        for number in connection.scalars(ids.where(results.c.mode == mode))
    )
    if not found:
        return []
    return [
        Result(row[0], Player(*row[1:_OUTCOME_START]), Outcome(*row[_OUTCOME_START:]))
        for row in connection.execute(_SELECT.where(results.c.id.in_(found[:limit]))).all()
    ]
