"""The tables of leaderboards' rows. A sort key's column has the name `place`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    text,
)

from rouge_forty.store.tables.schema import Key, metadata, partial_index


def _standing_columns() -> list[Column[str] | Column[bool]]:
    return [
        Column("player_id", Key, ForeignKey("players.id"), primary_key=True),
        Column("board", Key, primary_key=True),
        # Copies of the player's own flags, so that a rank is counted from one index.
        Column("bot", Boolean, nullable=False),
        Column("hidden", Boolean, nullable=False),
        Column("app_id", Key),
    ]


def _indexes(name: str, sort_key: str) -> list[Index]:
    """Return the indexes of one order: for whole boards, and for each app's part of them."""
    columns = ("board", "hidden", sort_key, "bot")
    in_app = partial_index(f"{name}_in_app", text("app_id IS NOT NULL"), "app_id", *columns)
    return [Index(name, *columns), in_app]


# A player's best game on one deal.
deal_standings = Table(
    "deal_standings",
    metadata,
    *_standing_columns(),
    Column("place", LargeBinary, nullable=False),
    Column("game_id", Key, nullable=False),
    Column("status", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("move_count", Integer, nullable=False),
    Column("duration_ms", BigInteger, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    *_indexes("ix_deal_standings_by_place", "place"),
    sqlite_with_rowid=False,
)

# A player's ranked games in one period, with a sort key for each of the two orders.
ranked_standings = Table(
    "ranked_standings",
    metadata,
    *_standing_columns(),
    Column("skill_place", LargeBinary, nullable=False),
    Column("wins_place", LargeBinary, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    *_indexes("ix_ranked_standings_by_skill", "skill_place"),
    *_indexes("ix_ranked_standings_by_wins", "wins_place"),
    sqlite_with_rowid=False,
)

# The sums of a player's finished rounds in one tournament.
tournament_standings = Table(
    "tournament_standings",
    metadata,
    *_standing_columns(),
    Column("place", LargeBinary, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("move_count", Integer, nullable=False),
    Column("duration_ms", BigInteger, nullable=False),
    *_indexes("ix_tournament_standings_by_place", "place"),
    sqlite_with_rowid=False,
)
