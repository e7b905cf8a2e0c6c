"""The table of requests that are safe to repeat."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from rouge_forty.store.tables.schema import Key, metadata

# Only hashes of what the caller sent, so that an erased player leaves nothing typed here.
idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("key_hash", Key, primary_key=True),
    Column("request_hash", Text, nullable=False),
    Column("subject_id", Text, nullable=False),
    Column("was_new", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("ix_idempotency_keys_by_age", "created_at"),
    sqlite_with_rowid=False,
)
