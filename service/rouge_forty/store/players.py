"""Players and the hashes of their tokens."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from rouge_forty.clock import Instant
from rouge_forty.store.tables.leaderboards import deal_standings, ranked_standings
from rouge_forty.store.tables.players import players


class Player(NamedTuple):
    id: str
    name: str | None
    bot: bool
    created_at: Instant


class Flags(NamedTuple):
    """What decides the boards on which a player appears."""

    bot: bool
    hidden: bool


PLAYER_COLUMNS = (players.c.id, players.c.name, players.c.bot, players.c.created_at)

_BY_ID = select(*PLAYER_COLUMNS).where(players.c.id == bindparam("id"))
_FLAGS = select(players.c.id, players.c.bot, players.c.hidden).where(
    players.c.id.in_(bindparam("ids", expanding=True))
)
_BY_TOKEN = select(*PLAYER_COLUMNS).where(players.c.token_hash == bindparam("token_hash"))


def find(connection: Connection, player_id: str) -> Player | None:
    row = connection.execute(_BY_ID, {"id": player_id}).first()
    return Player(*row) if row else None


def find_by_token(connection: Connection, token_hash: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"token_hash": token_hash}).first()
    return Player(*row) if row else None


def flags(connection: Connection, player_ids: Collection[str]) -> dict[str, Flags]:
    """For those of the players who exist."""
    rows = connection.execute(_FLAGS, {"ids": list(player_ids)}).all()
    return {player_id: Flags(bot, hidden) for player_id, bot, hidden in rows}


def change(connection: Connection, player_id: str, **values: Any) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(values))
    if copied := {name: values[name] for name in Flags._fields if name in values}:
        for table in (deal_standings, ranked_standings):
            connection.execute(update(table).where(table.c.player_id == player_id).values(copied))
