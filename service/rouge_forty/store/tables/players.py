"""The tables of players, their tokens and their statistics."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    text,
)

from rouge_forty.store.tables.schema import Key, metadata, partial_index

_HAS_APP = text("app_id IS NOT NULL")
IS_SANCTIONED = text(
    "(players.banned OR players.banned_by_app OR players.hidden OR players.hidden_by_app)"
    " AND NOT players.erased"
)

players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text),
    Column("bot", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Column("app_id", Key, ForeignKey("apps.id")),
    Column("external_id", Key),
    Column("hidden_by_app", Boolean, nullable=False, server_default=false()),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("erased", Boolean, nullable=False, server_default=false()),
    Column("banned_by_app", Boolean, nullable=False, server_default=false()),
    # This must stay partial. Postgres takes the columns of a whole unique index for a key, and
    # changing a key can deadlock with a server that is inserting the player's games.
    partial_index("ix_players_by_external_id", _HAS_APP, "app_id", "external_id", unique=True),
    partial_index("ix_players_by_app", _HAS_APP, "app_id", "created_at", "id"),
    partial_index("ix_players_sanctioned", IS_SANCTIONED, "id"),
)

# What an app's erased users are recognized by, for a while. See `features.players.pseudonyms`.
pseudonyms = Table(
    "pseudonyms",
    metadata,
    Column("player_id", Key, ForeignKey("players.id"), primary_key=True),
    Column("app_id", Key, nullable=False),
    # An app's rows share one. It is in each, so that rows from two databases can be put together.
    Column("key", Key, nullable=False),
    Column("digest", Key, nullable=False),
    Index("ix_pseudonyms_by_digest", "app_id", "key", "digest"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("token_hash", Key, primary_key=True),
    Column("id", Key, nullable=False),
    Column("player_id", Key, ForeignKey("players.id"), nullable=False),
    Column("label", Text),
    Column("created_at", BigInteger, nullable=False),
    # NULL for a lasting token.
    Column("expires_at", BigInteger),
    # A link code is kept with the token that made it, and so ends with it.
    Column("link_code_hash", Key),
    Column("link_code_expires_at", BigInteger),
    # Until a token that replaced others is first used. See `features.players.replacement`.
    Column("repeat_hash", Key),
    Column("repeat_salt", Text),
    partial_index("ix_tokens_by_repeat", text("repeat_hash IS NOT NULL"), "repeat_hash"),
    Index("ix_tokens_by_player", "player_id", "created_at", "id"),
    partial_index("ix_tokens_expiring", text("expires_at IS NOT NULL"), "expires_at"),
    partial_index("ix_tokens_by_link_code", text("link_code_hash IS NOT NULL"), "link_code_hash"),
    sqlite_with_rowid=False,
)

# Players with a change that has yet to reach all their other rows. See `features.players.cleanup`.
unsettled_players = Table(
    "unsettled_players",
    metadata,
    Column("player_id", Key, ForeignKey("players.id"), primary_key=True),
    Column("changed_at", BigInteger, nullable=False),
    # The app that they had, whose feed is due the results of the games that their erasure ends.
    Column("app_id", Text),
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
