"""The queries that challenges and tournaments share."""

from enum import Enum
from typing import Any

from sqlalchemy import Connection, Select, func, select, tuple_, union

from rouge_forty.clock import Instant
from rouge_forty.store.apps import App
from rouge_forty.store.players import Player
from rouge_forty.store.tables.contests import challenges, tournaments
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


def sizes(
    connection: Connection,
    kind: Kind,
    caller: Player | App,
    before: tuple[Instant, str] | None,
    limit: int,
) -> dict[str, int]:
    """Return the number of entrants of each contest that a caller made or played, newest first.

    Rounds are left out of challenges: they have no creator or app of their own.
    """
    table = kind.value
    query = select(table.c.id, func.coalesce(table.c.entrant_count, 0))
    if isinstance(caller, App):
        query = query.where(table.c.app_id == caller.id)
    else:
        made = select(table.c.id).where(table.c.creator_id == caller.id)
        if kind is Kind.CHALLENGE:
            played = attempted(caller.id, table.c.id).where(table.c.tournament_id.is_(None))
        else:
            played = attempted(caller.id, challenges.c.tournament_id)
        query = query.where(table.c.id.in_(union(made, played)))
    if before is not None:
        query = query.where(tuple_(table.c.created_at, table.c.id) < before)
    query = query.order_by(table.c.created_at.desc(), table.c.id.desc()).limit(limit)
    return dict(connection.execute(query).all())
