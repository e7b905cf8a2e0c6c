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
    extend_webhooks()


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
    op.create_table(
        "tournament_standings",
        sa.Column("player_id", Key, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("board", Key, primary_key=True),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("app_id", Key),
        sa.Column("place", sa.LargeBinary, nullable=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("move_count", sa.Integer, nullable=False),
        sa.Column("duration_ms", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_tournament_standings_by_place",
        "tournament_standings",
        ["board", "hidden", "place", "bot"],
    )
    for table, order, sort_key in (
        ("deal_standings", "place", "place"),
        ("ranked_standings", "skill", "skill_place"),
        ("ranked_standings", "wins", "wins_place"),
        ("tournament_standings", "place", "place"),
    ):
        columns = ["app_id", "board", "hidden", sort_key, "bot"]
        index_where_set(f"ix_{table}_by_{order}_in_app", table, columns)


def extend_webhooks() -> None:
    events = sa.Column("events", sa.Text, nullable=False, server_default="game.finished")
    op.add_column("webhooks", events)
    op.add_column("webhooks", sa.Column("tournament_id", sa.Text))
    op.add_column("webhooks", sa.Column("app_id", sa.Text))
