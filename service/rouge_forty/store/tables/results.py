"""The table of results."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from rouge_forty.store.tables.schema import Key, ModeText, Serial, metadata

# Append-only, and committed in the order of `id`.
results = Table(
    "results",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("game_id", Key, ForeignKey("games.id"), nullable=False, unique=True),
    Column("player_id", Key, ForeignKey("players.id"), nullable=False),
    Column("variant", Text, nullable=False),
    Column("mode", ModeText, nullable=False),
    Column("status", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("move_count", Integer, nullable=False),
    Column("undo_count", Integer, nullable=False),
    Column("duration_ms", BigInteger, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("challenge_id", Key),
    Index("ix_results_by_mode", "mode", "id"),
    Index("ix_results_by_player", "player_id", "id"),
    Index("ix_results_by_challenge", "challenge_id", "id"),
)
