"""Challenges, among them the days of series and the rounds of tournaments."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, insert, or_, select, update

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Status
from rouge_forty.store import contests
from rouge_forty.store.apps import is_public
from rouge_forty.store.series import Series
from rouge_forty.store.tables.contests import (
    CHALLENGES_WITH_PARENTS,
    IS_ROUND,
    challenges,
    inherited,
    series,
    tournaments,
)
from rouge_forty.store.tables.games import IS_ATTEMPT, games
from rouge_forty.store.tables.results import results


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
    # None admits everyone.
    entrant_count: int | None = None
    winnable: bool = False
    difficulty: str | None = None
    relaxed: bool = False
    tournament_id: str | None = None
    round: int | None = None
    series_id: str | None = None
    # Nobody can start.
    closed: bool = False
    # Nobody can start, and nobody is playing.
    final: bool = False
    # Nobody can start or move, and the seed is public.
    ended: bool = False
    # This is kept with the app.
    app_is_public: bool | None = None
    # Whether its series admits guests.
    guests: bool | None = None

    @property
    def entrants_id(self) -> str:
        """The id under which its entrants are stored."""
        return self.tournament_id or self.id


class DailyGame(NamedTuple):
    date: str
    challenge_id: str
    game_id: str
    status: Status
    expires_at: Instant
    # None while the game is in play.
    score: int | None


_NEWEST_FIRST = (challenges.c.created_at.desc(), challenges.c.id.desc())
_INHERITED = ("name", "creator_id", "app_id", "entrant_count")
_STORED = [name for name in Challenge._fields if name in challenges.c]
_SELECT = select(
    *(
        inherited(name).label(name) if name in _INHERITED else challenges.c[name]
        for name in _STORED
    ),
    is_public(inherited("app_id")).label("app_is_public"),
    series.c.guests,
).select_from(CHALLENGES_WITH_PARENTS)


def _one(connection: Connection, *conditions: ColumnElement[bool]) -> Challenge | None:
    row = connection.execute(_SELECT.where(*conditions)).mappings().first()
    return Challenge(**row) if row else None


def find(connection: Connection, challenge_id: str) -> Challenge | None:
    return _one(connection, challenges.c.id == challenge_id)


def _is_day_of(parent: Series) -> ColumnElement[bool]:
    return and_(challenges.c.series_id == parent.id, challenges.c.variant == parent.variant)


def find_day(connection: Connection, parent: Series, date: str) -> Challenge | None:
    return _one(connection, _is_day_of(parent), challenges.c.date == date)


def find_many(connection: Connection, challenge_ids: Collection[str]) -> list[Challenge]:
    query = _SELECT.where(challenges.c.id.in_(challenge_ids)).order_by(*_NEWEST_FIRST)
    return [Challenge(**row) for row in connection.execute(query).mappings()]


def rounds_between(
    connection: Connection, tournament_id: str, first: int, last: int
) -> list[Challenge]:
    query = _SELECT.where(
        IS_ROUND,
        challenges.c.tournament_id == tournament_id,
        challenges.c.round.between(first, last),
    )
    return [
        Challenge(**row)
        for row in connection.execute(query.order_by(challenges.c.round)).mappings()
    ]


def round_to_play(
    connection: Connection, tournament_id: str, player_id: str, spent: Collection[str], now: Instant
) -> Challenge | None:
    """Return the first round that a player has in play, or else the first that they can yet start.

    Among those that are open, the `spent` come last. It is one query, so that two requests at once
    do not start two rounds.
    """
    is_their_attempt = and_(
        IS_ATTEMPT, games.c.player_id == player_id, games.c.challenge_id == challenges.c.id
    )
    is_unplayed = games.c.id.is_(None)
    query = (
        _SELECT.outerjoin(games, is_their_attempt)
        .where(
            IS_ROUND,
            challenges.c.tournament_id == tournament_id,
            games.c.finished_at.is_(None),
            or_(~is_unplayed, and_(~challenges.c.closed, challenges.c.closes_at > now)),
        )
        .order_by(
            is_unplayed, challenges.c.opens_at > now, challenges.c.id.in_(spent), challenges.c.round
        )
    )
    row = connection.execute(query.limit(1)).mappings().first()
    return Challenge(**row) if row else None


def daily_games(connection: Connection, player_id: str, parent: Series) -> list[DailyGame]:
    """Return all a player's attempts at a series' days, oldest first."""
    query = (
        contests.attempted(
            player_id, challenges.c.date, games.c.id.label("game_id"), results.c.score
        )
        .add_columns(*games.c["challenge_id", "status", "expires_at"])
        .outerjoin(results, results.c.game_id == games.c.id)
        .where(challenges.c.date.is_not(None), _is_day_of(parent))
        .order_by(challenges.c.date)
    )
    return [DailyGame(**row) for row in connection.execute(query).mappings()]


def add(connection: Connection, challenge: Challenge) -> None:
    row = {name: getattr(challenge, name) for name in _STORED}
    connection.execute(insert(challenges), {**row, "due_at": challenge.closes_at})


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
