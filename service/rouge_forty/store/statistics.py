"""A player's running totals for each variant and mode."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.tables.players import player_stats


class Stats(NamedTuple):
    player_id: str
    variant: str
    mode: str
    played: int = 0
    won: int = 0
    current_streak: int = 0
    best_streak: int = 0
    fewest_moves: int | None = None
    fastest_ms: int | None = None


_OF_PLAYERS = (
    select(*player_stats.c[Stats._fields])
    .where(player_stats.c.player_id.in_(bindparam("ids", expanding=True)))
    .order_by(*player_stats.primary_key)
)


def of_players(connection: Connection, player_ids: Collection[str]) -> list[Stats]:
    return [Stats(*row) for row in connection.execute(_OF_PLAYERS, {"ids": list(player_ids)}).all()]


def save(connection: Connection, stats: Iterable[Stats]) -> None:
    upsert(connection, player_stats, (each._asdict() for each in stats))


def delete_of_player(connection: Connection, player_id: str) -> None:
    connection.execute(delete(player_stats).where(player_stats.c.player_id == player_id))
