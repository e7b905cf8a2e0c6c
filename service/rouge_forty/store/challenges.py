"""Challenges, the daily deals among them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, tuple_, union, update

from rouge_forty.clock import Instant
from rouge_forty.store.engine.rows import Selection
from rouge_forty.store.tables.contests import challenges, tournaments
from rouge_forty.store.tables.games import IS_ATTEMPT, games


class Challenge(NamedTuple):
    id: str
    variant: str
    seed: str
    opens_at: Instant
    closes_at: Instant
    ends_at: Instant
    created_at: Instant
    name: str | None = None
    date: str | None = None
    creator_id: str | None = None
    app_id: str | None = None
    # Player ids between spaces. None admits everyone.
    entrants: str | None = None
    winnable: bool = False
    difficulty: str | None = None
    tournament_id: str | None = None
    round: int | None = None
    # Nobody can start.
    closed: bool = False
    # Nobody can start, and nobody is playing.
    final: bool = False
    # Nobody can start or move, and the seed is public.
    ended: bool = False


_NEWEST_FIRST = (challenges.c.created_at.desc(), challenges.c.id.desc())
_FROM_TOURNAMENT = {
    name: func.coalesce(tournaments.c[name], challenges.c[name])
    for name in ("name", "creator_id", "app_id", "entrants")
}
_selection = Selection()
_challenge_from = _selection.fields(Challenge, challenges, **_FROM_TOURNAMENT)
_SELECT = _selection.select().outerjoin_from(
    challenges, tournaments, tournaments.c.id == challenges.c.tournament_id
)


def _one(connection: Connection, *conditions: ColumnElement[bool]) -> Challenge | None:
    row = connection.execute(_SELECT.where(*conditions)).first()
    return _challenge_from(row) if row else None


def find(connection: Connection, challenge_id: str) -> Challenge | None:
    return _one(connection, challenges.c.id == challenge_id)


def find_daily(connection: Connection, variant_id: str, date: str) -> Challenge | None:
    return _one(connection, challenges.c.date == date, challenges.c.variant == variant_id)


def find_many(connection: Connection, challenge_ids: Collection[str]) -> list[Challenge]:
    query = _SELECT.where(challenges.c.id.in_(challenge_ids)).order_by(*_NEWEST_FIRST)
    return [_challenge_from(row) for row in connection.execute(query).all()]


def sizes_of_player(
    connection: Connection, player_id: str, before: tuple[Instant, str] | None, limit: int
) -> dict[str, int]:
    """The challenges that a player made or played, newest first, and their entrants' lengths."""
    made = select(challenges.c.id).where(challenges.c.creator_id == player_id)
    played = select(games.c.challenge_id).where(IS_ATTEMPT, games.c.player_id == player_id)
    query = select(challenges.c.id, func.length(challenges.c.entrants)).where(
        challenges.c.id.in_(union(made, played))
    )
    if before is not None:
        query = query.where(tuple_(challenges.c.created_at, challenges.c.id) < before)
    rows = connection.execute(query.order_by(*_NEWEST_FIRST).limit(limit))
    return {challenge_id: size or 0 for challenge_id, size in rows}


def add(connection: Connection, challenge: Challenge) -> None:
    connection.execute(insert(challenges), {**challenge._asdict(), "due_at": challenge.closes_at})


def set_entrants(connection: Connection, challenge_id: str, entrants: str | None) -> None:
    statement = update(challenges).where(challenges.c.id == challenge_id)
    connection.execute(statement.values(entrants=entrants))


def forget_names(connection: Connection, creator_id: str, limit: int) -> int:
    """Remove the names of up to `limit` contests that a player made, and return how many."""
    count = 0
    for table in (challenges, tournaments):
        named = select(table.c.id).where(
            table.c.creator_id == creator_id, table.c.name.is_not(None)
        )
        statement = update(table).where(table.c.id.in_(named.limit(limit - count)))
        count += connection.execute(statement.values(name=None)).rowcount
    return count
