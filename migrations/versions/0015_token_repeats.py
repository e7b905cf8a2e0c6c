"""What lets the request that replaced a token be repeated."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("tokens", sa.Column("repeat_hash", Key))
    op.add_column("tokens", sa.Column("repeat_salt", sa.Text))
    where = sa.text("repeat_hash IS NOT NULL")
    op.create_index(
        "ix_tokens_by_repeat", "tokens", ["repeat_hash"], sqlite_where=where, postgresql_where=where
    )
