"""The app that a player had, for as long as their erasure is being carried through."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("unsettled_players", sa.Column("app_id", sa.Text))
