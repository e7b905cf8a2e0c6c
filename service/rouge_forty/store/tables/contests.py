"""The tables of contests."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
)

from rouge_forty.store.tables.schema import Key, metadata

challenges = Table(
    "challenges",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text),
    Column("variant", Text, nullable=False),
    # A daily deal has a date, such as 2027-01-31, and no creator.
    Column("date", Text),
    Column("creator_id", Key, ForeignKey("players.id")),
    # Player ids between spaces. NULL admits everyone.
    Column("entrants", Text),
    Column("closes_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Column("winnable", Boolean, nullable=False),
    Column("seed", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("ix_challenges_daily", "date", "variant", unique=True),
    Index("ix_challenges_by_creator", "creator_id"),
)
