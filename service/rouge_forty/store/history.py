"""The entries of a game's history, each with the snapshot that it led to."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, RowMapping, bindparam, func, select

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.engine.upsert import insert_many
from rouge_forty.store.positions import decode_position, encode_position
from rouge_forty.store.tables.games import games, history

# An entry as a row of its table.
EncodedEntry: TypeAlias = dict[str, Any]


class Entry(NamedTuple):
    snapshot: Snapshot
    at: Instant


def encode(game_id: str, entry: Entry) -> EncodedEntry:
    position = encode_position(entry.snapshot.position)
    return {**entry.snapshot._asdict(), "position": position, "game_id": game_id, "at": entry.at}


def _entry_in(row: RowMapping, variant_id: str) -> Entry:
    position = decode_position(variant_id, row["position"])
    return Entry(Snapshot(position, *[row[name] for name in Snapshot._fields[1:]]), row["at"])


_OF_GAME = history.c.game_id == bindparam("game_id")
_IN_SPAN = (_OF_GAME, history.c.version.between(bindparam("first"), bindparam("last")))
_MOVES = select(history.c.move).where(*_IN_SPAN).order_by(history.c.version)
_ENTRIES = select(history).where(*_IN_SPAN).order_by(history.c.version)
_LATEST = (
    select(history, games.c.variant)
    .join_from(games, history)
    .where(
        games.c.id.in_(bindparam("ids")),
        history.c.version >= games.c.version - bindparam("count"),
    )
    .order_by(games.c.id, history.c.version)
)

_times = (
    select(history.c.at, func.lead(history.c.at).over(order_by=history.c.version).label("next_at"))
    .where(_OF_GAME)
    .subquery()
)
_gap = func.coalesce(_times.c.next_at, bindparam("now")) - _times.c.at
_STEPS_BACK = select(-_gap).where(_gap < bindparam("below"))


def add(connection: Connection, encoded: Sequence[EncodedEntry]) -> None:
    insert_many(connection, history, encoded)


def entries(
    connection: Connection, game_id: str, variant_id: str, first: int, last: int
) -> list[Entry]:
    """Return the entries from version `first` to `last`, both included."""
    values = {"game_id": game_id, "first": first, "last": last}
    rows = connection.execute(_ENTRIES, values).mappings().all()
    return [_entry_in(row, variant_id) for row in rows]


def whole(connection: Connection, game_id: str, variant_id: str) -> list[Entry]:
    """Return every entry that is stored, whatever the game's own row says."""
    return entries(connection, game_id, variant_id, 0, 2**31 - 1)


def latest(connection: Connection, game_ids: Collection[str], count: int) -> dict[str, list[Entry]]:
    """Return each game's last `count` entries, after the one that came before them."""
    found: dict[str, list[Entry]] = {game_id: [] for game_id in game_ids}
    for row in (
        connection.execute(_LATEST, {"ids": list(game_ids), "count": count}).mappings().all()
    ):
        found[row["game_id"]].append(_entry_in(row, row["variant"]))
    return found


def moves(connection: Connection, game_id: str, last: int) -> list[str]:
    """Return the moves that led to version `last`."""
    return list(connection.scalars(_MOVES, {"game_id": game_id, "first": 1, "last": last}))


def steps_back(connection: Connection, game_id: str, now: Instant, least: int) -> list[int]:
    """Return how far time fell between entries, or since the last, where it was over `least`."""
    return list(connection.scalars(_STEPS_BACK, {"game_id": game_id, "now": now, "below": -least}))
