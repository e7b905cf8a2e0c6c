"""How far challenges and tournaments have come toward their end."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    case,
    exists,
    func,
    select,
    update,
)

from rouge_forty.clock import Instant
from rouge_forty.store.tables.contests import (
    AWAITS_EXPIRY,
    CHALLENGES_WITH_PARENTS,
    IS_ATTEMPT_IN_PLAY,
    IS_ROUND,
    WILL_BE_DUE,
    challenges,
    inherited,
    tournaments,
)
from rouge_forty.store.tables.games import games


class Progress(NamedTuple):
    """A challenge's times and flags, without its seed."""

    id: str
    variant: str
    app_id: str | None
    tournament_id: str | None
    created_at: Instant
    opens_at: Instant
    closes_at: Instant
    ends_at: Instant
    closed: bool
    closed_by_creator: bool
    final: bool
    ended: bool
    due_at: Instant | None
    has_attempts_in_play: bool


_PROGRESS = (
    select(
        *(
            challenges.c[name]
            for name in Progress._fields
            if name in challenges.c and name != "app_id"
        ),
        inherited("app_id").label("app_id"),
        exists()
        .select_from(games)
        .where(IS_ATTEMPT_IN_PLAY, games.c.challenge_id == challenges.c.id)
        .label("has_attempts_in_play"),
    )
    .select_from(CHALLENGES_WITH_PARENTS)
    .where(challenges.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(challenges.c.closes_at, challenges.c.round)
)
_CHANGING = ("ends_at", "closed", "final", "ended", "due_at")
_SAVE = update(challenges).where(challenges.c.id == bindparam("challenge_id"))
_DUE = (
    select(challenges.c.id)
    .where(WILL_BE_DUE, challenges.c.due_at <= bindparam("now"))
    .order_by(challenges.c.due_at)
    .limit(bindparam("limit"))
)
_DUE_ROUNDS = _DUE.where(challenges.c.tournament_id == bindparam("tournament_id"))
_LEFT_IN_PLAY = (
    select(games.c.id)
    .where(
        IS_ATTEMPT_IN_PLAY, games.c.challenge_id.in_(select(challenges.c.id).where(AWAITS_EXPIRY))
    )
    .limit(bindparam("limit"))
)
_IS_ITS_ROUND = (IS_ROUND, challenges.c.tournament_id == tournaments.c.id)


def progress(connection: Connection, challenge_ids: Collection[str]) -> list[Progress]:
    """Return the challenges' progress, in the order in which they close."""
    rows = connection.execute(_PROGRESS, {"ids": list(challenge_ids)}).mappings()
    return [Progress(**row) for row in rows]


def save(connection: Connection, changed: Sequence[Progress]) -> None:
    rows = [
        {"challenge_id": each.id, **{name: getattr(each, name) for name in _CHANGING}}
        for each in changed
    ]
    if rows:
        connection.execute(_SAVE, rows)


def due(
    connection: Connection, now: Instant, limit: int, tournament_id: str | None = None
) -> list[str]:
    """Return challenges that should have closed or ended by now: of one tournament, if given."""
    values = {"now": now, "limit": limit, "tournament_id": tournament_id}
    return list(connection.scalars(_DUE_ROUNDS if tournament_id else _DUE, values))


def left_in_play(connection: Connection, limit: int) -> list[str]:
    """Return games that are still in play though their challenge has ended."""
    return list(connection.scalars(_LEFT_IN_PLAY, {"limit": limit}))


def close_challenge(
    connection: Connection, challenge_id: str, now: Instant, grace: int | None
) -> None:
    _close(connection, now, grace, challenges.c.id == challenge_id)


def close_tournament(
    connection: Connection, tournament_id: str, now: Instant, grace: int | None
) -> None:
    statement = update(tournaments).where(tournaments.c.id == tournament_id)
    connection.execute(statement.values(_closing_times(tournaments, now)))
    _close(connection, now, grace, IS_ROUND, challenges.c.tournament_id == tournament_id)
    if grace is not None:
        end_with_last_round(connection, [tournament_id])


def _close(connection: Connection, now: Instant, grace: int | None, *conditions: Any) -> None:
    """Stop new attempts, and make the challenges due whatever the clock of the next to look."""
    statement = update(challenges).where(*conditions, ~challenges.c.ended)
    flags = {"closed": True, "closed_by_creator": True, "due_at": 0}
    not_yet_closed = statement.where(~challenges.c.closed_by_creator)
    connection.execute(not_yet_closed.values(_closing_times(challenges, now) | flags))
    if grace is not None:
        # Attempts in play take their deadline from this, so none of them has to be locked.
        ending_later = statement.where(challenges.c.ends_at > now + grace)
        connection.execute(ending_later.values(ends_at=now + grace, due_at=0))


def _closing_times(table: Table, now: Instant) -> dict[str, ColumnElement[Any]]:
    times = table.c["opens_at", "closes_at"]
    return {time.name: case((time < now, time), else_=now) for time in times}


def end_with_last_round(connection: Connection, tournament_ids: Collection[str]) -> None:
    """Move each tournament's `ends_at` to the latest of its rounds'."""
    latest = select(func.max(challenges.c.ends_at)).where(*_IS_ITS_ROUND).scalar_subquery()
    statement = update(tournaments).where(tournaments.c.id.in_(tournament_ids))
    connection.execute(statement.values(ends_at=latest))


def finalize_tournaments(connection: Connection, tournament_ids: Collection[str]) -> set[str]:
    """Mark as final the tournaments whose rounds all are, and return those that were not yet."""
    statement = update(tournaments).where(
        tournaments.c.id.in_(tournament_ids),
        ~tournaments.c.final,
        ~exists().where(*_IS_ITS_ROUND, ~challenges.c.final),
    )
    return set(connection.scalars(statement.values(final=True).returning(tournaments.c.id)))
