"""The table of apps."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text, false

from rouge_forty.store.tables.schema import Key, metadata

apps = Table(
    "apps",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    # Not declared unique, so that replacing it takes no lock that a foreign key waits for.
    Column("key_hash", Key, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("public", Boolean, nullable=False, server_default=false()),
    Index("ix_apps_by_key", "key_hash"),
)
