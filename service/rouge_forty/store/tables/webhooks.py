"""The table of webhooks."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text

from rouge_forty.store.tables.schema import Key, metadata

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Key, primary_key=True),
    Column("url", Text, nullable=False),
    Column("secret", Text, nullable=False),
    # Types of event, between spaces.
    Column("events", Text, nullable=False, server_default="game.finished"),
    # The feed's filters. Modes are between spaces.
    Column("modes", Text, nullable=False),
    Column("variant", Text),
    Column("challenge_id", Text),
    Column("tournament_id", Text),
    Column("player_id", Text),
    Column("app_id", Text),
    Column("created_at", BigInteger, nullable=False),
    # Every result and event up to this id has been delivered, or did not match.
    Column("cursor", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("last_error", Text),
    Column("last_delivered_at", BigInteger),
    Column("disabled", Boolean, nullable=False),
    # Nobody may begin delivering before this: it is a retry's time, or the end of a lease.
    Column("wait_until", BigInteger, nullable=False),
    Column("lease", Text),
)
