"""Standings, which are the rows of leaderboards: storing them, and reading a board in order.

Each has a sort key: bytes that sort as the board does, with no ties.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    delete,
    false,
    func,
    literal,
    or_,
    select,
    tuple_,
    update,
)

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Status
from rouge_forty.store.engine.planning import unindexed
from rouge_forty.store.engine.rows import Selection
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.players import Flags, Player, flags
from rouge_forty.store.tables.leaderboards import (
    deal_standings,
    ranked_standings,
    tournament_standings,
)
from rouge_forty.store.tables.players import players
from rouge_forty.store.tables.results import results


class BestGame(NamedTuple):
    """A player's best game on one deal."""

    sort_key: bytes
    game_id: str
    status: Status
    score: int
    move_count: int
    duration_ms: int
    finished_at: Instant


class Tally(NamedTuple):
    """A player's ranked games in one period."""

    skill_sort_key: bytes = b""
    wins_sort_key: bytes = b""
    played: int = 0
    won: int = 0


class Totals(NamedTuple):
    """The sums of a player's finished rounds in one tournament."""

    sort_key: bytes = b""
    played: int = 0
    won: int = 0
    score: int = 0
    move_count: int = 0
    duration_ms: int = 0


Standing = TypeVar("Standing", BestGame, Tally, Totals)
# A player's id and a board's name.
RowKey: TypeAlias = tuple[str, str]

_TABLES: dict[type, Table] = {
    BestGame: deal_standings,
    Tally: ranked_standings,
    Totals: tournament_standings,
}
_COLUMN_NAMES = {
    "sort_key": "place",
    "skill_sort_key": "skill_place",
    "wins_sort_key": "wins_place",
}


def _column(kind: type, field: str) -> ColumnElement[Any]:
    return _TABLES[kind].c[_COLUMN_NAMES.get(field, field)]


def _select_standing(selection: Selection, kind: type[Standing]) -> Callable[[Any], Standing]:
    columns = {field: _column(kind, field) for field in kind._fields}
    return selection.fields(kind, _TABLES[kind], **columns)


def load(
    connection: Connection, kind: type[Standing], keys: Collection[RowKey]
) -> dict[RowKey, Standing]:
    """Return those of the standings that exist."""
    if not keys:
        return {}
    table, selection = _TABLES[kind], Selection()
    player_id_in, board_in = selection.column(table.c.player_id), selection.column(table.c.board)
    standing_in = _select_standing(selection, kind)
    query = selection.select().where(
        table.c.player_id.in_({player_id for player_id, _ in keys}),
        table.c.board.in_({board for _, board in keys}),
    )
    found = {(player_id_in(row), board_in(row)): row for row in connection.execute(query).all()}
    return {key: standing_in(found[key]) for key in keys if key in found}


def save(
    connection: Connection,
    kind: type[Standing],
    standings: Mapping[RowKey, Standing],
    flags_by_player: Mapping[str, Flags],
) -> None:
    names = [_COLUMN_NAMES.get(field, field) for field in kind._fields]
    rows = (
        {"player_id": player_id, "board": board}
        | flags_by_player[player_id]._asdict()
        | dict(zip(names, standing, strict=True))
        for (player_id, board), standing in standings.items()
    )
    upsert(connection, _TABLES[kind], rows)


def copy_flags(connection: Connection, player_id: str, limit: int) -> int:
    """Copy a player's flags to at most `limit` of their standings, and return how many changed.

    After the flags change, call it until it returns 0.
    """
    copied, changed = flags(connection, [player_id])[player_id]._asdict(), 0
    for table in _TABLES.values():
        is_stale = or_(*(table.c[name].is_distinct_from(value) for name, value in copied.items()))
        stale = _some_of_player(table, player_id, is_stale, limit - changed)
        changed += connection.execute(update(table).where(*stale).values(copied)).rowcount
    return changed


def delete_seed_rows(connection: Connection, player_id: str, limit: int) -> int:
    """Delete at most `limit` of a player's standings on seeds, and return how many went.

    Those boards are named for seeds, which the player may have typed.
    """
    is_on_seed = deal_standings.c.board.contains("/")
    some = _some_of_player(deal_standings, player_id, is_on_seed, limit)
    return connection.execute(delete(deal_standings).where(*some)).rowcount


def _some_of_player(
    table: Table, player_id: str, condition: ColumnElement[bool], limit: int
) -> list[ColumnElement[bool]]:
    is_theirs = table.c.player_id == player_id
    boards = select(table.c.board).where(is_theirs, condition).limit(limit)
    return [is_theirs, table.c.board.in_(boards.correlate(None))]


@dataclass(frozen=True, slots=True)
class Row(Generic[Standing]):
    sort_key: bytes
    player: Player
    standing: Standing


class Group(NamedTuple):
    """The players among whom ranks are counted. By default, everyone."""

    bots: bool | None = None
    app_id: str | None = None
    player_ids: tuple[str, ...] = ()


@cache
def _rows_with_players(kind: type, order: str) -> tuple[Select[Any], Callable[[Any], Row[Any]]]:
    selection = Selection()
    sort_key_in = selection.column(_column(kind, order))
    player_in = selection.fields(Player, players)
    standing_in: Callable[[Any], Any] = _select_standing(selection, kind)
    query = selection.select().join_from(_TABLES[kind], players)
    return query, lambda row: Row(sort_key_in(row), player_in(row), standing_in(row))


@dataclass(frozen=True, slots=True)
class Leaderboard(Generic[Standing]):
    """One board among one group of players, in the order of one of its standings' sort keys."""

    kind: type[Standing]
    name: str
    group: Group
    order: str = "sort_key"

    def sort_key_of(self, connection: Connection, player_id: str) -> bytes | None:
        shown = self._shown_among(players.c.id, players.c.id == player_id)
        return connection.scalar(select(self._sort_key).where(*shown))

    def count_around(self, connection: Connection, sort_key: bytes) -> tuple[int, int]:
        """Return how many rows come before a sort key, and how many do not."""
        count = select(func.count()).select_from(self._table).where(*self._shown)
        sides = (count.where(self._sort_key < sort_key), count.where(self._sort_key >= sort_key))
        before, rest = connection.execute(select(*(side.scalar_subquery() for side in sides))).one()
        return before, rest

    def rows_from(self, connection: Connection, sort_key: bytes, limit: int) -> list[Row[Standing]]:
        span = [*self._shown, self._sort_key >= sort_key]
        return self._rows(connection, span, self._sort_key.asc(), limit)

    def rows_before(
        self, connection: Connection, sort_key: bytes, limit: int
    ) -> list[Row[Standing]]:
        span = [*self._shown, self._sort_key < sort_key]
        return self._rows(connection, span, self._sort_key.desc(), limit)[::-1]

    def rows_with_results(
        self, connection: Connection, after: int, last: int | None
    ) -> list[Row[Standing]]:
        """Return the rows of the players who have a result above `after`, up to any `last`."""
        is_new = results.c.id > after if last is None else results.c.id.between(after + 1, last)
        shown = self._shown_among(results.c.player_id, is_new)
        return self._rows(connection, shown, self._sort_key.asc(), None)

    @property
    def _table(self) -> Table:
        return _TABLES[self.kind]

    @property
    def _sort_key(self) -> ColumnElement[bytes]:
        return _column(self.kind, self.order)

    @property
    def _shown(self) -> list[ColumnElement[bool]]:
        """The conditions for the rows of the board."""
        if self.group.player_ids:
            return self._found_by_key(players.c.id, players.c.id.in_(self.group.player_ids))
        return [self._table.c.board == self.name, *self._has_flags()]

    def _shown_among(
        self, player_id: ColumnElement[str], is_picked: ColumnElement[bool]
    ) -> list[ColumnElement[bool]]:
        """Return the conditions for the rows of a few players, whom another table picks out."""
        if self.group.player_ids:
            is_picked &= unindexed(player_id.in_(self.group.player_ids))
        return self._found_by_key(player_id, is_picked)

    def _found_by_key(
        self, player_id: ColumnElement[str], is_picked: ColumnElement[bool]
    ) -> list[ColumnElement[bool]]:
        """Return conditions that only the primary key serves, or SQLite would walk the board."""
        table: Table = self._table
        keys = select(player_id, literal(self.name)).where(is_picked).correlate(None)
        is_theirs = tuple_(table.c.player_id, table.c.board).in_(keys)
        return [is_theirs, *map(unindexed, self._has_flags())]

    def _has_flags(self) -> Iterator[ColumnElement[bool]]:
        yield self._table.c.hidden == false()
        if self.group.bots is not None:
            yield self._table.c.bot == self.group.bots
        if self.group.app_id is not None:
            yield self._table.c.app_id == self.group.app_id

    def _rows(
        self,
        connection: Connection,
        conditions: list[ColumnElement[bool]],
        order: ColumnElement[Any],
        limit: int | None,
    ) -> list[Row[Standing]]:
        kind: type = self.kind
        query, read = _rows_with_players(kind, self.order)
        rows = connection.execute(query.where(*conditions).order_by(order).limit(limit)).all()
        return [read(row) for row in rows]
