"""A game's difficulty, indexes for the filters on a player's games, and idempotency keys."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("games", sa.Column("difficulty", sa.Text))
    by_age = ("created_at", "id")
    op.create_index(
        "ix_games_by_kind", "games", ["player_id", "status", "variant", "mode", *by_age]
    )
    op.create_index("ix_games_by_seed", "games", ["player_id", "seed", *by_age])
    op.create_table(
        "idempotency_keys",
        sa.Column("key_hash", Key, nullable=False),
        sa.Column("request_hash", sa.Text, nullable=False),
        sa.Column("subject_id", sa.Text, nullable=False),
        sa.Column("was_new", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("key_hash", name="pk_idempotency_keys"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_idempotency_keys_by_age", "idempotency_keys", ["created_at"])
