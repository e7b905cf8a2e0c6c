"""The tables by which a restore knows what it must not take back. See `store.restoring`."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table, text

from rouge_forty.store.tables.schema import Key, metadata, partial_index

# When each field of a row was last decided. The value is in the row, so nothing personal is here.
decisions = Table(
    "decisions",
    metadata,
    Column("table_name", Key, primary_key=True),
    Column("row_key", Key, primary_key=True),
    # A column's name, or `deleted` for the whole row.
    Column("field", Key, primary_key=True),
    Column("stamp", BigInteger, nullable=False),
    # When a deleted row would have expired anyway.
    Column("expires_at", BigInteger),
    partial_index("ix_decisions_expiring", text("expires_at IS NOT NULL"), "expires_at"),
    sqlite_with_rowid=False,
)

# The rows that restores dropped, since another backup may hold older copies of them.
set_aside = Table(
    "set_aside",
    metadata,
    Column("table_name", Key, primary_key=True),
    Column("row_key", Key, primary_key=True),
    # Compressed JSON.
    Column("content", LargeBinary, nullable=False),
)
