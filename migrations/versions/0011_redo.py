"""The move that a snapshot offers to redo, and the version that holds the next one."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table in ("games", "history"):
        op.add_column(table, sa.Column("redo_move", sa.Text))
        op.add_column(table, sa.Column("redo_from", sa.Integer))
