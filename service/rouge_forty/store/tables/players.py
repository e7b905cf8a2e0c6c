"""The tables of players and their statistics."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    false,
)

from rouge_forty.store.tables.schema import Key, metadata

players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("token_hash", Key, nullable=False, unique=True),
    Column("name", Text),
    Column("bot", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("hidden", Boolean, nullable=False, server_default=false()),
)

player_stats = Table(
    "player_stats",
    metadata,
    Column("player_id", Key, ForeignKey("players.id"), primary_key=True),
    Column("variant", Key, primary_key=True),
    Column("mode", Key, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("current_streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("fewest_moves", Integer),
    Column("fastest_ms", BigInteger),
    sqlite_with_rowid=False,
)
