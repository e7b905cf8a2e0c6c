"""The table that the readiness probe writes."""

from sqlalchemy import BigInteger, Column, Integer, Table

from rouge_forty.store.tables.schema import metadata

# Written by the readiness probe, since a locked database or a full disk still answers reads.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)
