"""Players with a change that has yet to reach all their other rows, and what is left of it."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, desc, or_, select, tuple_

from rouge_forty.clock import Instant
from rouge_forty.modes import OPEN_MODES, Mode
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.players import PLAYER_COLUMNS, Player
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import players, unsettled_players

IS_CLEARED_BY_ERASURE = or_(games.c.mode.in_(OPEN_MODES), games.c.finished_at.is_(None))


class OwnGame(NamedTuple):
    created_at: Instant
    id: str
    mode: Mode
    version: int
    finished_at: Instant | None


def add(connection: Connection, player: Player, now: Instant) -> None:
    """Mark a player, who is given as they were before the change."""
    row = {"player_id": player.id, "changed_at": now, "app_id": player.app_id}
    upsert(connection, unsettled_players, [row])


def remove(connection: Connection, player_id: str) -> None:
    connection.execute(delete(unsettled_players).where(unsettled_players.c.player_id == player_id))


def changed_at(connection: Connection, player_id: str) -> Instant | None:
    """Return when a player was last changed, if they are unsettled."""
    mark = unsettled_players.c
    found: Instant | None = connection.scalar(
        select(mark.changed_at).where(mark.player_id == player_id)
    )
    return found


def oldest(connection: Connection, limit: int) -> list[Player]:
    query = (
        select(*PLAYER_COLUMNS)
        .join_from(unsettled_players, players)
        .order_by(unsettled_players.c.changed_at)
        .limit(limit)
    )
    return [Player(*row) for row in connection.execute(query).all()]


def games_before(
    connection: Connection, player_id: str, last: OwnGame | None, limit: int
) -> list[OwnGame]:
    """Return a player's games, newest first."""
    order = games.c["created_at", "id"]
    query = select(*games.c[OwnGame._fields]).where(games.c.player_id == player_id)
    if last is not None:
        query = query.where(tuple_(*order) < (last.created_at, last.id))
    rows = connection.execute(query.order_by(*map(desc, order)).limit(limit)).all()
    return [OwnGame(*row) for row in rows]


def has_games_to_clear(connection: Connection, player_id: str) -> bool:
    """Whether the player has a game that an erasure deletes or resigns."""
    query = select(games.c.id).where(games.c.player_id == player_id, IS_CLEARED_BY_ERASURE)
    return connection.scalar(query.limit(1)) is not None
