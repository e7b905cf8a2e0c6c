"""Players with a change that has yet to reach all their other rows, and what is left of it."""

from sqlalchemy import Connection, delete, or_, select

from rouge_forty.clock import Instant
from rouge_forty.modes import OPEN_MODES, SECRET_MODES
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.players import PLAYER_COLUMNS, Player
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import players, unsettled_players

IS_CLEARED_BY_ERASURE = or_(games.c.mode.in_(OPEN_MODES), games.c.finished_at.is_(None))


def add(connection: Connection, player_id: str, now: Instant) -> None:
    upsert(connection, unsettled_players, [{"player_id": player_id, "changed_at": now}])


def remove(connection: Connection, player_id: str) -> None:
    connection.execute(delete(unsettled_players).where(unsettled_players.c.player_id == player_id))


def has(connection: Connection, player_id: str) -> bool:
    query = select(unsettled_players).where(unsettled_players.c.player_id == player_id)
    return connection.execute(query).first() is not None


def oldest(connection: Connection, limit: int) -> list[Player]:
    query = (
        select(*PLAYER_COLUMNS)
        .join_from(unsettled_players, players)
        .order_by(unsettled_players.c.changed_at)
        .limit(limit)
    )
    return [Player(*row) for row in connection.execute(query).all()]


def games_to_resign(connection: Connection, player_id: str, limit: int) -> list[str]:
    """Return the ids of some of the player's ranked and challenge games that are in play."""
    query = select(games.c.id).where(
        games.c.player_id == player_id,
        games.c.mode.in_(SECRET_MODES),
        games.c.finished_at.is_(None),
    )
    return list(connection.scalars(query.limit(limit)))


def has_games_to_clear(connection: Connection, player_id: str) -> bool:
    """Whether the player has a game that an erasure deletes or resigns."""
    query = select(games.c.id).where(games.c.player_id == player_id, IS_CLEARED_BY_ERASURE)
    return connection.scalar(query.limit(1)) is not None
