"""Decisions that a restore must not take back, rows that it dropped, and the last time seen."""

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
    op.execute("DELETE FROM heartbeat")
    op.execute("""
        INSERT INTO heartbeat (id, at)
        SELECT 0, at FROM (
            SELECT max(at) AS at FROM history UNION SELECT max(created_at) FROM challenges
        ) AS latest
        WHERE at IS NOT NULL ORDER BY at DESC LIMIT 1
    """)
