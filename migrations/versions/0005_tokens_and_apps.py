"""Several tokens for a player, apps with players of their own, bans and erasure."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    add_apps()
    add_tokens()
    extend_players()


def partial_index(name: str, table: str, present: str, *columns: str, unique: bool = False) -> None:
    where = sa.text(f"{present} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def add_apps() -> None:
    op.create_table(
        "apps",
        sa.Column("id", Key, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("key_hash", Key, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_apps_by_key", "apps", ["key_hash"])


def add_tokens() -> None:
    op.create_table(
        "tokens",
        sa.Column("token_hash", Key, primary_key=True),
        sa.Column("id", Key, nullable=False),
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("label", sa.Text),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger),
        sa.Column("link_code_hash", Key),
        sa.Column("link_code_expires_at", sa.BigInteger),
        sqlite_with_rowid=False,
    )
    # Each player has had one token, so the random part of their id will do for its own.
    op.execute(
        "INSERT INTO tokens (token_hash, id, player_id, created_at) "
        "SELECT token_hash, 'd' || substr(id, 2), id, created_at FROM players ORDER BY token_hash"
    )
    op.create_index("ix_tokens_by_player", "tokens", ["player_id", "created_at", "id"])
    partial_index("ix_tokens_expiring", "tokens", "expires_at", "expires_at")
    partial_index("ix_tokens_by_link_code", "tokens", "link_code_hash", "link_code_hash")


def extend_players() -> None:
    with op.batch_alter_table("players") as players:
        players.drop_column("token_hash")
        players.add_column(sa.Column("app_id", Key))
        players.add_column(sa.Column("external_id", Key))
        for flag in ("hidden_by_app", "banned", "erased"):
            players.add_column(
                sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
            )
        players.create_foreign_key("fk_players_app_id", "apps", ["app_id"], ["id"])
    partial_index(
        "ix_players_by_external_id", "players", "app_id", "app_id", "external_id", unique=True
    )
    partial_index("ix_players_by_app", "players", "app_id", "app_id", "created_at", "id")
    op.create_table(
        "unsettled_players",
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("changed_at", sa.BigInteger, nullable=False),
    )
