"""Games, each read together with its player."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, tuple_

from rouge_forty.clock import Instant
from rouge_forty.modes import Mode
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.history import SNAPSHOT_FIELDS, snapshot_from, snapshot_values
from rouge_forty.store.players import PLAYER_COLUMNS, Player
from rouge_forty.store.tables.games import IS_ATTEMPT, IS_OPEN_RANKED, MAY_EXPIRE, games
from rouge_forty.store.tables.players import players


class Game(NamedTuple):
    player: Player
    snapshot: Snapshot
    id: str
    variant: str
    mode: Mode
    seed: str | None
    # A custom deck in dealing order, between spaces.
    deck: str | None
    created_at: Instant
    finished_at: Instant | None = None
    challenge_id: str | None = None
    expires_at: Instant | None = None

    def is_overdue(self, now: Instant) -> bool:
        return self.finished_at is None and self.expires_at is not None and self.expires_at <= now


_OWN_FIELDS = Game._fields[2:]
_SNAPSHOT_START = len(PLAYER_COLUMNS)
_OWN_START = _SNAPSHOT_START + len(SNAPSHOT_FIELDS)

_SELECT = select(*PLAYER_COLUMNS, *games.c[SNAPSHOT_FIELDS], *games.c[_OWN_FIELDS]).join_from(
    games, players
)
_BY_ID = _SELECT.where(games.c.id == bindparam("id"))
_IN_IDS = games.c.id.in_(bindparam("ids", expanding=True))
_BY_IDS = _SELECT.where(_IN_IDS)
_VERSIONS = select(games.c.id, games.c.version).where(_IN_IDS)
_OF_PLAYER = _SELECT.where(games.c.player_id == bindparam("player_id"))
_OPEN_RANKED = _OF_PLAYER.where(IS_OPEN_RANKED, games.c.variant == bindparam("variant"))
_ATTEMPT = _OF_PLAYER.where(IS_ATTEMPT, games.c.challenge_id == bindparam("challenge_id"))
_OVERDUE = (
    select(games.c.id)
    .where(MAY_EXPIRE, games.c.expires_at <= bindparam("now"))
    .order_by(games.c.expires_at)
    .limit(bindparam("limit"))
)
# Locking in id order is what keeps two processes from deadlocking.
_LOCK = (
    _SELECT.add_columns(players.c.token_hash)
    .where(_IN_IDS)
    .order_by(games.c.id)
    .with_for_update(of=games, key_share=True)
)


def _game_from(row: Sequence[Any]) -> Game:
    own = row[_OWN_START:]
    snapshot = snapshot_from(own[1], row[_SNAPSHOT_START:_OWN_START])
    return Game(Player(*row[:_SNAPSHOT_START]), snapshot, *own)


def game_values(game: Game) -> dict[str, Any]:
    own = dict(zip(_OWN_FIELDS, game[2:], strict=True))
    latest = dict(zip(SNAPSHOT_FIELDS, snapshot_values(game.snapshot), strict=True))
    return {**own, **latest, "player_id": game.player.id}


def find(connection: Connection, game_id: str) -> Game | None:
    row = connection.execute(_BY_ID, {"id": game_id}).first()
    return _game_from(row) if row else None


def find_many(connection: Connection, game_ids: Collection[str]) -> list[Game]:
    return [_game_from(row) for row in connection.execute(_BY_IDS, {"ids": list(game_ids)}).all()]


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(games)) or 0


def ids_after(connection: Connection, last: str, limit: int) -> list[str]:
    query = select(games.c.id).where(games.c.id > last).order_by(games.c.id).limit(limit)
    return list(connection.scalars(query))


def versions(connection: Connection, game_ids: Collection[str]) -> dict[str, int]:
    return {row[0]: row[1] for row in connection.execute(_VERSIONS, {"ids": list(game_ids)}).all()}


def find_attempt(
    connection: Connection, player_id: str, variant_id: str, challenge_id: str | None
) -> Game | None:
    """The player's one attempt at a challenge, or with none named, their open ranked game."""
    values = {"player_id": player_id, "variant": variant_id, "challenge_id": challenge_id}
    row = connection.execute(_ATTEMPT if challenge_id else _OPEN_RANKED, values).first()
    return _game_from(row) if row else None


def overdue(connection: Connection, now: Instant, limit: int) -> list[str]:
    return list(connection.scalars(_OVERDUE, {"now": now, "limit": limit}))


def any_unfinished(connection: Connection, challenge_id: str, ends_at: Instant) -> bool:
    query = select(games.c.id).where(
        MAY_EXPIRE, games.c.expires_at == ends_at, games.c.challenge_id == challenge_id
    )
    return connection.scalar(query.limit(1)) is not None


def lock(connection: Connection, game_ids: Collection[str]) -> list[tuple[Game, str]]:
    """The games, locked until the transaction ends, each with its player's token hash."""
    rows = connection.execute(_LOCK, {"ids": list(game_ids)}).all()
    return [(_game_from(row[:-1]), row[-1]) for row in rows]


def of_player(
    connection: Connection,
    player_id: str,
    filters: Mapping[str, str | None],
    before: tuple[Instant, str] | None,
    limit: int,
) -> list[Game]:
    """Newest first. `filters` maps columns to required values; None requires nothing."""
    query = _SELECT.where(
        games.c.player_id == player_id,
        *(games.c[column] == value for column, value in filters.items() if value is not None),
    )
    if before is not None:
        query = query.where(tuple_(games.c.created_at, games.c.id) < before)
    query = query.order_by(games.c.created_at.desc(), games.c.id.desc()).limit(limit)
    return [_game_from(row) for row in connection.execute(query).all()]
