"""The tables of leaderboards' rows."""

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
)

from rouge_forty.store.tables.schema import Key, metadata


def _standing_columns() -> list[Column[str] | Column[bool]]:
    return [
        Column("player_id", Key, ForeignKey("players.id"), primary_key=True),
        Column("board", Key, primary_key=True),
        # Copies of the player's own, so that a rank is counted from one index.
        Column("bot", Boolean, nullable=False),
        Column("hidden", Boolean, nullable=False),
        Column("app_id", Key),
    ]


# A player's best game on one deal. Rows sort by `place`; see `features.standings`.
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
    Index("ix_deal_standings_by_place", "board", "hidden", "place", "bot"),
    sqlite_with_rowid=False,
)

# A player's ranked games in one period, with a place in each of the two orders.
ranked_standings = Table(
    "ranked_standings",
    metadata,
    *_standing_columns(),
    Column("skill_place", LargeBinary, nullable=False),
    Column("wins_place", LargeBinary, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Index("ix_ranked_standings_by_skill", "board", "hidden", "skill_place", "bot"),
    Index("ix_ranked_standings_by_wins", "board", "hidden", "wins_place", "bot"),
    sqlite_with_rowid=False,
)
