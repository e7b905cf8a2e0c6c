"""The tables of challenges, tournaments, series and entrants."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Date,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    func,
    text,
)

from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.schema import Key, metadata, partial_index

# A partial index serves only a query that spells out its condition, with no parameter in it.
IS_ROUND = text("challenges.tournament_id IS NOT NULL")
WILL_BE_DUE = text("challenges.due_at IS NOT NULL")
AWAITS_EXPIRY = text("challenges.ended AND NOT challenges.final")
IS_ATTEMPT_IN_PLAY = text("games.challenge_id IS NOT NULL AND games.finished_at IS NULL")


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _contest_columns() -> list[Column[Any]]:
    return [
        Column("id", Key, primary_key=True),
        Column("name", Text),
        Column("variant", Text, nullable=False),
        Column("creator_id", Key, ForeignKey("players.id")),
        Column("app_id", Key),
        # Of its rows in `entrants`. NULL admits everyone.
        Column("entrant_count", Integer),
        Column("opens_at", BigInteger, nullable=False, server_default="0"),
        Column("closes_at", BigInteger, nullable=False),
        Column("ends_at", BigInteger, nullable=False),
        Column("winnable", Boolean, nullable=False),
        Column("difficulty", Text),
        Column("created_at", BigInteger, nullable=False),
        _flag("final"),
        _flag("relaxed"),
    ]


tournaments = Table(
    "tournaments",
    metadata,
    *_contest_columns(),
    Column("rounds", Integer, nullable=False),
    Column("round_seconds", Integer),
    Index("ix_tournaments_by_creator", "creator_id"),
    Index("ix_tournaments_by_app", "app_id"),
)

series = Table(
    "series",
    metadata,
    Column("id", Key, primary_key=True),
    Column("app_id", Key, ForeignKey("apps.id"), nullable=False),
    Column("name", Text),
    Column("variant", Text, nullable=False),
    Column("time_zone", Text, nullable=False),
    Column("starts_on", Date, nullable=False),
    Column("ends_on", Date),
    Column("winnable", Boolean, nullable=False),
    Column("difficulty", Text),
    Column("relaxed", Boolean, nullable=False),
    Column("guests", Boolean, nullable=False),
    Column("secret", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # The days that had opened by then have ended, even those that are made later.
    Column("cut_off_at", BigInteger, nullable=False),
    Index("ix_series_by_app", "app_id", "created_at", "id"),
)

# A round or a series' day leaves its name, creator, app and entrants NULL; see `inherited`.
challenges = Table(
    "challenges",
    metadata,
    *_contest_columns(),
    Column("seed", Text, nullable=False),
    # Only a day of a series, or of the public daily deal, has a date, such as 2027-01-31.
    Column("date", Text),
    Column("tournament_id", Key),
    Column("round", Integer),
    # Like `final`, these only ever turn true; see `features.contests.endings`.
    _flag("closed"),
    _flag("closed_by_creator"),
    _flag("ended"),
    # When the clock next changes those flags. NULL once it cannot.
    Column("due_at", BigInteger),
    Column("series_id", Key, ForeignKey("series.id")),
    partial_index("ix_challenges_daily", text("series_id IS NULL"), "date", "variant", unique=True),
    partial_index(
        "ix_challenges_days", text("series_id IS NOT NULL"), "series_id", "date", unique=True
    ),
    Index("ix_challenges_by_creator", "creator_id"),
    partial_index("ix_challenges_by_app", text("app_id IS NOT NULL"), "app_id"),
    partial_index("ix_challenges_rounds", IS_ROUND, "tournament_id", "round", unique=True),
    partial_index("ix_challenges_due", WILL_BE_DUE, "due_at"),
    partial_index("ix_challenges_awaiting_expiry", AWAITS_EXPIRY, "id"),
)

entrants = Table(
    "entrants",
    metadata,
    # A challenge's id or a tournament's.
    Column("contest_id", Key, primary_key=True),
    Column("player_id", Key, primary_key=True),
    Column("position", Integer, nullable=False),
    sqlite_with_rowid=False,
)

games.append_constraint(partial_index("ix_games_in_play", IS_ATTEMPT_IN_PLAY, "challenge_id"))

CHALLENGES_WITH_PARENTS = challenges.outerjoin(
    tournaments, tournaments.c.id == challenges.c.tournament_id
).outerjoin(series, series.c.id == challenges.c.series_id)


def inherited(name: str) -> ColumnElement[Any]:
    """Return a column of `CHALLENGES_WITH_PARENTS`: its tournament's, its series', or its own."""
    tables = (tournaments, series, challenges)
    return func.coalesce(*(table.c[name] for table in tables if name in table.c))
