"""The queries that challenges and tournaments share."""

from enum import Enum
from typing import Any

from sqlalchemy import Connection, Select, exists, func, or_, select, tuple_, union

from rouge_forty.clock import Instant
from rouge_forty.store.apps import App
from rouge_forty.store.players import Player
from rouge_forty.store.tables.contests import challenges, entrants, tournaments
from rouge_forty.store.tables.games import IS_ATTEMPT, games


class Kind(Enum):
    """A kind of contest, by its table."""

    CHALLENGE = challenges
    TOURNAMENT = tournaments


def attempted(player_id: str, *columns: Any) -> Select[Any]:
    """Select columns of the challenges that a player has started, and of those games."""
    return (
        select(*columns)
        .join_from(games, challenges)
        .where(IS_ATTEMPT, games.c.player_id == player_id)
    )


def own(
    connection: Connection,
    kind: Kind,
    caller: Player | App,
    before: tuple[Instant, str] | None,
    limit: int,
) -> dict[str, int]:
    """Return the number of entrants of each contest that a caller made or played, newest first.

    Rounds and series' days are left out of challenges: they have no creator or app of their own.
    """
    table = kind.value
    if isinstance(caller, App):
        return _sizes(connection, kind, [table.c.app_id == caller.id], before, limit)
    made = select(table.c.id).where(table.c.creator_id == caller.id)
    if kind is Kind.CHALLENGE:
        played = attempted(caller.id, table.c.id).where(
            table.c.tournament_id.is_(None), table.c.series_id.is_(None)
        )
    else:
        played = attempted(caller.id, challenges.c.tournament_id)
    return _sizes(connection, kind, [table.c.id.in_(union(made, played))], before, limit)


def open_to(
    connection: Connection,
    kind: Kind,
    player: Player,
    now: Instant,
    before: tuple[Instant, str] | None,
    limit: int,
) -> dict[str, int]:
    """As `own`, for the contests of a player's app that admit them and have yet to close."""
    table = kind.value
    is_entrant = exists().where(
        entrants.c.contest_id == table.c.id, entrants.c.player_id == player.id
    )
    conditions = [
        table.c.app_id == player.app_id,
        table.c.closes_at > now,
        ~(table.c.closed if kind is Kind.CHALLENGE else table.c.final),
        or_(table.c.entrant_count.is_(None), is_entrant),
    ]
    return _sizes(connection, kind, conditions, before, limit)


def _sizes(
    connection: Connection,
    kind: Kind,
    conditions: list[Any],
    before: tuple[Instant, str] | None,
    limit: int,
) -> dict[str, int]:
    table = kind.value
    query = select(table.c.id, func.coalesce(table.c.entrant_count, 0)).where(*conditions)
    if before is not None:
        query = query.where(tuple_(table.c.created_at, table.c.id) < before)
    query = query.order_by(table.c.created_at.desc(), table.c.id.desc()).limit(limit)
    return dict(connection.execute(query).all())
