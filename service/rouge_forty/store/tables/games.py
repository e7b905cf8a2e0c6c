"""The tables of games and their histories."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text, text

from rouge_forty.store.tables.schema import Key, ModeText, metadata, partial_index

# A partial index serves only a query that spells out its condition, with no parameter in it.
IS_OPEN_RANKED = text("games.mode = 'ranked' AND games.finished_at IS NULL")
IS_ATTEMPT = text("games.challenge_id IS NOT NULL")
MAY_EXPIRE = text("games.expires_at IS NOT NULL AND games.finished_at IS NULL")


def _snapshot_columns() -> list[Column[str] | Column[int]]:
    return [
        Column("move", Text),
        Column("position", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("move_count", Integer, nullable=False),
        Column("undo_count", Integer, nullable=False),
        Column("undo_to", Integer),
        Column("redo_move", Text),
        Column("redo_from", Integer),
    ]


# A game carries a copy of its latest snapshot, so that a move reads one row.
games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    Column("player_id", Key, ForeignKey("players.id"), nullable=False),
    Column("variant", Text, nullable=False),
    Column("mode", ModeText, nullable=False),
    Column("seed", Text),
    Column("deck", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("finished_at", BigInteger),
    Column("version", Integer, nullable=False),
    *_snapshot_columns(),
    Column("challenge_id", Key, ForeignKey("challenges.id")),
    Column("expires_at", BigInteger),
    Column("difficulty", Text),
    Index("ix_games_by_player", "player_id", "created_at", "id"),
    Index("ix_games_by_kind", "player_id", "status", "variant", "mode", "created_at", "id"),
    Index("ix_games_by_seed", "player_id", "seed", "created_at", "id"),
    partial_index("ix_games_open_ranked", IS_OPEN_RANKED, "player_id", "variant", unique=True),
    partial_index("ix_games_attempts", IS_ATTEMPT, "player_id", "challenge_id", unique=True),
    partial_index("ix_games_expiring", MAY_EXPIRE, "expires_at"),
)

# Append-only. Version 0 is the opening, which has no move.
history = Table(
    "history",
    metadata,
    Column("game_id", Key, ForeignKey("games.id"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    *_snapshot_columns(),
    sqlite_with_rowid=False,
)
