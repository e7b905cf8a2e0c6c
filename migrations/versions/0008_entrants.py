"""Entrants become a table, in place of a column of ids between spaces."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    entrants = op.create_table(
        "entrants",
        sa.Column("contest_id", Key, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("contest_id", "player_id", name="pk_entrants"),
        sqlite_with_rowid=False,
    )
    for name in ("challenges", "tournaments"):
        op.add_column(name, sa.Column("entrant_count", sa.Integer))
        move_entrants(name, entrants)
        op.drop_column(name, "entrants")


def move_entrants(name: str, entrants: sa.Table) -> None:
    """Copy one contest's list at a time, since each can hold a quarter of a megabyte."""
    connection = op.get_bind()
    table = sa.table(name, *map(sa.column, ("id", "entrants", "entrant_count")))
    with_lists = sa.select(table.c.id).where(table.c.entrants.is_not(None))
    for contest_id in connection.scalars(with_lists).all():
        is_this = table.c.id == contest_id
        text = connection.scalars(sa.select(table.c.entrants).where(is_this)).one()
        rows = [
            {"contest_id": contest_id, "player_id": player_id, "position": position}
            for position, player_id in enumerate(dict.fromkeys(text.split()))
        ]
        op.bulk_insert(entrants, rows)
        connection.execute(sa.update(table).where(is_this).values(entrant_count=len(rows)))
