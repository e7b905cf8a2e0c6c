"""The entries of a game's history, each with the snapshot that it led to."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.positions import decode_position, encode_position
from rouge_forty.store.tables.games import games, history

# `games` and `history` both have a column for each field of a snapshot.
SNAPSHOT_FIELDS = Snapshot._fields


class Entry(NamedTuple):
    snapshot: Snapshot
    at: Instant


def snapshot_values(snapshot: Snapshot) -> tuple[Any, ...]:
    return encode_position(snapshot.position), *snapshot[1:]


def snapshot_from(variant_id: str, values: Sequence[Any]) -> Snapshot:
    return Snapshot(decode_position(variant_id, values[0]), *values[1:])


_IN_SPAN = (
    history.c.game_id == bindparam("game_id"),
    history.c.version.between(bindparam("first"), bindparam("last")),
)
_ENTRIES = (
    select(history.c.at, *history.c[SNAPSHOT_FIELDS]).where(*_IN_SPAN).order_by(history.c.version)
)
_LATEST = (
    select(history.c.game_id, games.c.variant, history.c.at, *history.c[SNAPSHOT_FIELDS])
    .join_from(games, history)
    .where(
        games.c.id.in_(bindparam("ids", expanding=True)),
        history.c.version >= games.c.version - bindparam("count"),
    )
    .order_by(games.c.id, history.c.version)
)
_MOVES = select(history.c.move).where(*_IN_SPAN).order_by(history.c.version)


def entries(
    connection: Connection, game_id: str, variant_id: str, first: int, last: int
) -> list[Entry]:
    """The entries from version `first` to `last`, both included."""
    rows = connection.execute(_ENTRIES, {"game_id": game_id, "first": first, "last": last})
    return [Entry(snapshot_from(variant_id, row[1:]), row[0]) for row in rows.all()]


def whole(connection: Connection, game_id: str, variant_id: str) -> list[Entry]:
    """Every entry that is stored, whatever the game's own row says."""
    return entries(connection, game_id, variant_id, 0, 2**31 - 1)


def latest(connection: Connection, game_ids: Collection[str], count: int) -> dict[str, list[Entry]]:
    """For each game, its last `count` entries, after the one that came before them."""
    found: dict[str, list[Entry]] = {game_id: [] for game_id in game_ids}
    for row in connection.execute(_LATEST, {"ids": list(game_ids), "count": count}).all():
        found[row[0]].append(Entry(snapshot_from(row[1], row[3:]), row[2]))
    return found


def moves(connection: Connection, game_id: str, last: int) -> list[str]:
    """The moves that led to version `last`."""
    return list(connection.scalars(_MOVES, {"game_id": game_id, "first": 1, "last": last}))
