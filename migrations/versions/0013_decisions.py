"""The decisions that a restore must not take back, and the rows that restores dropped."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "decisions",
        sa.Column("table_name", Key, primary_key=True),
        sa.Column("row_key", Key, primary_key=True),
        sa.Column("field", Key, primary_key=True),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger),
        sqlite_with_rowid=False,
    )
    expiring = sa.text("expires_at IS NOT NULL")
    op.create_index(
        "ix_decisions_expiring",
        "decisions",
        ["expires_at"],
        sqlite_where=expiring,
        postgresql_where=expiring,
    )
    op.create_table(
        "set_aside",
        sa.Column("table_name", Key, primary_key=True),
        sa.Column("row_key", Key, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
