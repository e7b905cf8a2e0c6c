"""The table that shows a server to be alive."""

from sqlalchemy import BigInteger, Column, Integer, Table

from rouge_forty.store.tables.schema import metadata

# Row 0 is `store.heartbeat`'s. The readiness probe adds and deletes others, since a locked database
# or a full disk still answers reads.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)
