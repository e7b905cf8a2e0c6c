"""The feed's counter and events, and apps and tournaments on results, boards and webhooks."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    add_counter_and_events()
    extend_results()
    extend_standings()


def index_where_set(name: str, table: str, columns: list[str]) -> None:
    """Index only the rows that have a value in the first column."""
    where = sa.text(f"{columns[0]} IS NOT NULL")
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def add_counter_and_events() -> None:
    op.create_table(
        "feed_counter",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("last_id", sa.BigInteger, nullable=False),
    )
    op.execute("INSERT INTO feed_counter SELECT 1, id FROM results ORDER BY 2 DESC LIMIT 1")
    op.create_table(
        "events",
        sa.Column("id", Serial, primary_key=True, autoincrement=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("variant", sa.Text),
        sa.Column("challenge_id", Key),
        sa.Column("tournament_id", Key),
        sa.Column("player_id", Key),
        sa.Column("app_id", Key),
    )


def extend_results() -> None:
    op.add_column("results", sa.Column("tournament_id", Key))
    op.add_column("results", sa.Column("app_id", Key))
    op.drop_index("ix_results_by_player", "results")
    op.create_index("ix_results_by_player", "results", ["player_id", "mode", "id"])
    op.create_index("ix_results_by_variant", "results", ["variant", "mode", "id"])
    index_where_set("ix_results_by_tournament", "results", ["tournament_id", "id"])
    index_where_set("ix_results_by_app", "results", ["app_id", "mode", "id"])


def extend_standings() -> None:
    op.add_column("deal_standings", sa.Column("app_id", Key))
    op.add_column("ranked_standings", sa.Column("app_id", Key))
