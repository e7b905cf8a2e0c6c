"""The tables of the feed: results, other events, and the counter that numbers both."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text, text

from rouge_forty.store.tables.schema import Key, ModeText, Serial, metadata, partial_index

# At most one row, with the last id given to a result or an event. Deleting those leaves it be.
feed_counter = Table(
    "feed_counter",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("last_id", BigInteger, nullable=False),
)

# Committed in the order of `id`, never changed, and deleted only when a player is erased.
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
    Column("tournament_id", Key),
    # The player's app when the game ended.
    Column("app_id", Key),
    Column("series_id", Key),
    # The app that made the contest, copied so that the feed passes over private ones quickly.
    Column("contest_app_id", Key),
    Index("ix_results_by_mode", "mode", "id"),
    Index("ix_results_by_variant", "variant", "mode", "id"),
    Index("ix_results_by_player", "player_id", "mode", "id"),
    Index("ix_results_by_challenge", "challenge_id", "id"),
    partial_index(
        "ix_results_by_tournament", text("tournament_id IS NOT NULL"), "tournament_id", "id"
    ),
    partial_index("ix_results_by_series", text("series_id IS NOT NULL"), "series_id", "id"),
    partial_index("ix_results_by_app", text("app_id IS NOT NULL"), "app_id", "mode", "id"),
)

# What webhooks can hear of besides results: only ids, and what their filters ask about.
events = Table(
    "events",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("type", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("variant", Text),
    Column("challenge_id", Key),
    Column("tournament_id", Key),
    Column("player_id", Key),
    Column("app_id", Key),
    partial_index("ix_events_by_app", text("app_id IS NOT NULL"), "app_id", "id"),
    partial_index("ix_events_by_player", text("player_id IS NOT NULL"), "player_id"),
)
