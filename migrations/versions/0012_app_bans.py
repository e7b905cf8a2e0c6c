"""An app's own bans, and the indexes that find an app's events and a player's."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("banned_by_app", sa.Boolean, nullable=False, server_default=sa.false())
    )
    for name, columns in (("app", ["app_id", "id"]), ("player", ["player_id"])):
        has_one = sa.text(f"{name}_id IS NOT NULL")
        op.create_index(
            f"ix_events_by_{name}",
            "events",
            columns,
            sqlite_where=has_one,
            postgresql_where=has_one,
        )
