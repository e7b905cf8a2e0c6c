"""The entries of a game's history, each with the snapshot that it led to."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
)

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.engine.bulk import BulkStatement
from rouge_forty.store.engine.planning import is_among
from rouge_forty.store.engine.rows import Row, Selection
from rouge_forty.store.positions import decode_position, encode_position
from rouge_forty.store.tables.games import games, history

# An entry in its stored form: a value for each of `ENTRY_COLUMNS`.
EncodedEntry: TypeAlias = tuple[Any, ...]
ENTRY_COLUMNS = tuple(history.c["game_id", "at", *Snapshot._fields])


class Entry(NamedTuple):
    snapshot: Snapshot
    at: Instant


def encode(game_id: str, entry: Entry) -> EncodedEntry:
    position, *others = entry.snapshot
    return game_id, entry.at, encode_position(position), *others


def select_snapshot(
    selection: Selection, table: Table, variant: ColumnElement[str]
) -> Callable[[Row], Snapshot]:
    """Select the snapshot that a row of `games` or `history` holds, and return what reads it."""
    variant_id, text = selection.column(variant), selection.column(table.c.position)
    return selection.fields(
        Snapshot, table, position=lambda row: decode_position(variant_id(row), text(row))
    )


_OF_GAME = history.c.game_id == bindparam("game_id")
_IN_SPAN = (_OF_GAME, history.c.version.between(bindparam("first"), bindparam("last")))
_MOVES = select(history.c.move).where(*_IN_SPAN).order_by(history.c.version)
_INSERT = BulkStatement(
    ENTRY_COLUMNS, lambda rows: insert(history).from_select(ENTRY_COLUMNS, rows)
)

_span = Selection()
_read_entry = _span.fields(
    Entry, history, snapshot=select_snapshot(_span, history, bindparam("variant", type_=Text))
)
_ENTRIES = _span.select().where(*_IN_SPAN).order_by(history.c.version)

_ends = Selection()
_read_game_id = _ends.column(history.c.game_id)
_read_late_entry = _ends.fields(
    Entry, history, snapshot=select_snapshot(_ends, history, games.c.variant)
)
_LATEST = (
    _ends.select()
    .join_from(games, history)
    .where(
        is_among(games.c.id, "ids"),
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
    _INSERT.run(connection, encoded)


def entries(
    connection: Connection, game_id: str, variant_id: str, first: int, last: int
) -> list[Entry]:
    """Return the entries from version `first` to `last`, both included."""
    values = {"game_id": game_id, "variant": variant_id, "first": first, "last": last}
    return [_read_entry(row) for row in connection.execute(_ENTRIES, values).all()]


def whole(connection: Connection, game_id: str, variant_id: str) -> list[Entry]:
    """Return every entry that is stored, whatever the game's own row says."""
    return entries(connection, game_id, variant_id, 0, 2**31 - 1)


def latest(connection: Connection, game_ids: Collection[str], count: int) -> dict[str, list[Entry]]:
    """Return each game's last `count` entries, after the one that came before them."""
    found: dict[str, list[Entry]] = {game_id: [] for game_id in game_ids}
    for row in connection.execute(_LATEST, {"ids": game_ids, "count": count}).all():
        found[_read_game_id(row)].append(_read_late_entry(row))
    return found


def moves(connection: Connection, game_id: str, last: int) -> list[str]:
    """Return the moves that led to version `last`."""
    return list(connection.scalars(_MOVES, {"game_id": game_id, "first": 1, "last": last}))


def steps_back(connection: Connection, game_id: str, now: Instant, least: int) -> list[int]:
    """Return how far time fell between entries, or since the last, where it was over `least`."""
    return list(connection.scalars(_STEPS_BACK, {"game_id": game_id, "now": now, "below": -least}))
