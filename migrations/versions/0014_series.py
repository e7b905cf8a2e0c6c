"""Series, relaxed contests, the app of each result's contest, and erased users' pseudonyms."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def partial_index(
    name: str, table: str, condition: str, *columns: str, unique: bool = False
) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def add_series() -> None:
    op.create_table(
        "series",
        sa.Column("id", Key, primary_key=True),
        sa.Column("app_id", Key, sa.ForeignKey("apps.id"), nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("starts_on", sa.Date, nullable=False),
        sa.Column("ends_on", sa.Date),
        sa.Column("winnable", sa.Boolean, nullable=False),
        sa.Column("difficulty", sa.Text),
        sa.Column("relaxed", sa.Boolean, nullable=False),
        sa.Column("guests", sa.Boolean, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("cut_off_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_series_by_app", "series", ["app_id", "created_at", "id"])
    # Alembic would copy the table to give it a foreign key on SQLite.
    key = Key.compile(op.get_context().dialect)
    op.execute(f"ALTER TABLE challenges ADD COLUMN series_id {key} REFERENCES series (id)")
    op.add_column("results", sa.Column("series_id", Key))
    op.drop_index("ix_challenges_daily", "challenges")
    is_public, in_series = "series_id IS NULL", "series_id IS NOT NULL"
    partial_index("ix_challenges_daily", "challenges", is_public, "date", "variant", unique=True)
    partial_index("ix_challenges_days", "challenges", in_series, "series_id", "date", unique=True)
    partial_index("ix_results_by_series", "results", in_series, "series_id", "id")


def add_contest_apps() -> None:
    op.add_column("results", sa.Column("contest_app_id", Key))
    for table, column in (("challenges", "challenge_id"), ("tournaments", "tournament_id")):
        op.execute(f"""
            UPDATE results
            SET contest_app_id = (SELECT app_id FROM {table} WHERE id = results.{column})
            WHERE {column} IN (SELECT id FROM {table} WHERE app_id IS NOT NULL)
        """)


def add_pseudonyms() -> None:
    op.create_table(
        "pseudonyms",
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("app_id", Key, nullable=False),
        sa.Column("key", Key, nullable=False),
        sa.Column("digest", Key, nullable=False),
    )
    op.create_index("ix_pseudonyms_by_digest", "pseudonyms", ["app_id", "key", "digest"])


def upgrade() -> None:
    add_series()
    add_contest_apps()
    add_pseudonyms()
    for table in ("challenges", "tournaments"):
        op.add_column(
            table, sa.Column("relaxed", sa.Boolean, nullable=False, server_default=sa.false())
        )
    is_sanctioned = "(banned OR banned_by_app OR hidden OR hidden_by_app) AND NOT erased"
    partial_index("ix_players_sanctioned", "players", is_sanctioned, "id")
