"""Tournaments, apps' contests, and the stored closing and ending of challenges."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from rouge_forty import clock

revision = "0006"
down_revision = "0005"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    add_tournaments()
    extend_challenges()
    store_endings()


def flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def partial_index(
    name: str, table: str, condition: str, *columns: str, unique: bool = False
) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def add_tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Key, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("creator_id", Key, sa.ForeignKey("players.id")),
        sa.Column("app_id", Key),
        sa.Column("entrants", sa.Text),
        sa.Column("opens_at", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
        sa.Column("winnable", sa.Boolean, nullable=False),
        sa.Column("difficulty", sa.Text),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        flag("final"),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("round_seconds", sa.Integer),
    )
    op.create_index("ix_tournaments_by_creator", "tournaments", ["creator_id"])
    op.create_index("ix_tournaments_by_app", "tournaments", ["app_id"])


def extend_challenges() -> None:
    columns: list[sa.Column[Any]] = [
        sa.Column("app_id", Key),
        sa.Column("opens_at", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("difficulty", sa.Text),
        sa.Column("tournament_id", Key),
        sa.Column("round", sa.Integer),
        sa.Column("due_at", sa.BigInteger),
        *map(flag, ("closed", "closed_by_creator", "ended", "final")),
    ]
    for column in columns:
        op.add_column("challenges", column)
    partial_index("ix_challenges_by_app", "challenges", "app_id IS NOT NULL", "app_id")
    is_round, place = "tournament_id IS NOT NULL", ("tournament_id", "round")
    partial_index("ix_challenges_rounds", "challenges", is_round, *place, unique=True)
    partial_index("ix_challenges_due", "challenges", "due_at IS NOT NULL", "due_at")
    partial_index("ix_challenges_awaiting_expiry", "challenges", "ended AND NOT final", "id")
    in_play = "challenge_id IS NOT NULL AND finished_at IS NULL"
    partial_index("ix_games_in_play", "games", in_play, "challenge_id")


def store_endings() -> None:
    """Store what the clock has decided so far, so that no old challenge is announced as final."""
    statement = sa.text("""
        UPDATE challenges SET
            opens_at = CASE WHEN date IS NULL THEN created_at ELSE closes_at - 86400000000 END,
            closed = closes_at <= :now,
            ended = ends_at <= :now,
            final = closes_at <= :now AND NOT EXISTS (
                SELECT 1 FROM games WHERE challenge_id = challenges.id AND finished_at IS NULL
            ),
            due_at = CASE WHEN closes_at > :now THEN closes_at WHEN ends_at > :now THEN ends_at END
    """)
    op.execute(statement.bindparams(sa.bindparam("now", clock.now(), sa.BigInteger)))
