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
    app_id: str | None = None
    # The app's own id for this user. Only that app and the operator may learn it.
    external_id: str | None = None
    erased: bool = False
    banned: bool = False
    # By the operator.
    hidden: bool = False
    hidden_by_app: bool = False

    @property
    def flags(self) -> "Flags":
        is_off_boards = self.hidden or self.hidden_by_app or self.banned or self.erased
        return Flags(self.bot, is_off_boards, self.app_id)


class Flags(NamedTuple):
    """What decides the boards on which a player appears. Each of their standings has a copy."""

    bot: bool
    hidden: bool
    app_id: str | None = None


PLAYER_COLUMNS = tuple(players.c[Player._fields])

_BY_ID = select(*PLAYER_COLUMNS).where(players.c.id == bindparam("id"))
_BY_IDS = select(*PLAYER_COLUMNS).where(players.c.id.in_(bindparam("ids", expanding=True)))
_BY_TOKEN = select(*PLAYER_COLUMNS).where(players.c.token_hash == bindparam("token_hash"))


def find(connection: Connection, player_id: str) -> Player | None:
    row = connection.execute(_BY_ID, {"id": player_id}).first()
    return Player(*row) if row else None


def find_by_token(connection: Connection, token_hash: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"token_hash": token_hash}).first()
    return Player(*row) if row else None


def flags(connection: Connection, player_ids: Collection[str]) -> dict[str, Flags]:
    """Return the flags of those of the players who exist."""
    return {player.id: player.flags for player in find_many(connection, player_ids)}


def find_many(connection: Connection, player_ids: Collection[str]) -> list[Player]:
    return [Player(*row) for row in connection.execute(_BY_IDS, {"ids": list(player_ids)}).all()]


def change(connection: Connection, player_id: str, **values: Any) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(values))
    if copied := {name: values[name] for name in Flags._fields if name in values}:
        for table in (deal_standings, ranked_standings):
            connection.execute(update(table).where(table.c.player_id == player_id).values(copied))
