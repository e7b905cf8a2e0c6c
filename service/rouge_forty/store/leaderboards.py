"""Standings, which are the rows of leaderboards: storing them, and reading a board in order.

Each has a sort key: bytes that sort as the board does, with no ties.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    Table,
    delete,
    false,
    func,
    literal,
    or_,
    select,
    true,
    tuple_,
    update,
)

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Status
from rouge_forty.store.engine.planning import unindexed
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.players import PLAYER_COLUMNS, Flags, Player, player_in
from rouge_forty.store.tables.leaderboards import (
    deal_standings,
    ranked_standings,
    tournament_standings,
)
from rouge_forty.store.tables.players import players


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


def standing_in(row: RowMapping, kind: type[Standing]) -> Standing:
    """Return the standing in a row of any query that selects its table."""
    return kind(*[row[_column(kind, field)] for field in kind._fields])


def load(
    connection: Connection, kind: type[Standing], keys: Collection[RowKey]
) -> dict[RowKey, Standing]:
    """Return those of the standings that exist."""
    if not keys:
        return {}
    table = _TABLES[kind]
    query = select(table).where(
        table.c.player_id.in_({player_id for player_id, _ in keys}),
        table.c.board.in_({board for _, board in keys}),
    )
    found = {(row["player_id"], row["board"]): row for row in connection.execute(query).mappings()}
    return {key: standing_in(found[key], kind) for key in keys if key in found}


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


def copy_flags(connection: Connection, player: Player, after: str, limit: int) -> str | None:
    """Copy a player's flags to their next standings, and return the last board if more follow."""
    last = _end_of_step(connection, _TABLES.values(), player.id, after, limit)
    copied = player.flags._asdict()
    for table in _TABLES.values():
        is_stale = or_(*(table.c[name].is_distinct_from(value) for name, value in copied.items()))
        stale = update(table).where(*_in_step(table, player.id, after, last), is_stale)
        connection.execute(stale.values(copied))
    return last


def delete_seed_rows(connection: Connection, player_id: str, after: str, limit: int) -> str | None:
    """Delete a player's next standings on seeds, and return the last board if more follow.

    Those boards are named for seeds, which the player may have typed.
    """
    last = _end_of_step(connection, [deal_standings], player_id, after, limit)
    some = delete(deal_standings).where(*_in_step(deal_standings, player_id, after, last))
    connection.execute(some.where(deal_standings.c.board.contains("/")))
    return last


def _end_of_step(
    connection: Connection, tables: Iterable[Table], player_id: str, after: str, limit: int
) -> str | None:
    """Return the board up to which no table has over `limit` of the player's rows, if one has."""
    boards = (
        select(table.c.board).where(*_in_step(table, player_id, after)).order_by(table.c.board)
        for table in tables
    )
    ends = [connection.scalar(each.offset(limit - 1).limit(1)) for each in boards]
    return min(filter(None, ends), default=None)


def _in_step(
    table: Table, player_id: str, after: str, last: str | None = None
) -> list[ColumnElement[bool]]:
    from_start = [table.c.player_id == player_id, table.c.board > after]
    return from_start if last is None else [*from_start, table.c.board <= last]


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


@dataclass(frozen=True, slots=True)
class Leaderboard(Generic[Standing]):
    """One board among one group of players, in the order of one of its standings' sort keys."""

    kind: type[Standing]
    name: str
    group: Group
    order: str = "sort_key"

    def sort_key_of(self, connection: Connection, player_id: str) -> bytes | None:
        is_picked = players.c.id == player_id
        if self.group.player_ids:
            is_picked &= unindexed(players.c.id.in_(self.group.player_ids))
        shown = self._found_by_key(is_picked)
        return connection.scalar(select(self._sort_key).where(*shown))

    def sort_key_at(self, connection: Connection, rank: int) -> bytes:
        in_order = select(self._sort_key).where(*self._shown).order_by(self._sort_key)
        return connection.scalars(in_order.offset(rank - 1).limit(1)).one()

    def count_around(self, connection: Connection, *cuts: bytes) -> tuple[int, ...]:
        """Cut the board just before some sort keys, in order, and count the rows of each part."""
        count = select(func.count()).select_from(self._table).where(*self._shown)
        starts = [true(), *(self._sort_key >= cut for cut in cuts)]
        ends = [*(self._sort_key < cut for cut in cuts), true()]
        parts = (count.where(*bounds) for bounds in zip(starts, ends, strict=True))
        return tuple(connection.execute(select(*(part.scalar_subquery() for part in parts))).one())

    def rows_from(self, connection: Connection, sort_key: bytes, limit: int) -> list[Row[Standing]]:
        span = [*self._shown, self._sort_key >= sort_key]
        return self._rows(connection, span, self._sort_key.asc(), limit)

    def rows_before(
        self, connection: Connection, sort_key: bytes, limit: int
    ) -> list[Row[Standing]]:
        span = [*self._shown, self._sort_key < sort_key]
        return self._rows(connection, span, self._sort_key.desc(), limit)[::-1]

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
            return self._found_by_key(players.c.id.in_(self.group.player_ids))
        return [self._table.c.board == self.name, *self._has_flags()]

    def _found_by_key(self, is_picked: ColumnElement[bool]) -> list[ColumnElement[bool]]:
        """Return conditions that only the primary key serves, or SQLite would walk the board."""
        table: Table = self._table
        keys = select(players.c.id, literal(self.name)).where(is_picked).correlate(None)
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
        limit: int,
    ) -> list[Row[Standing]]:
        table: Table = self._table
        query = select(table, *PLAYER_COLUMNS).join_from(table, players).where(*conditions)
        rows = connection.execute(query.order_by(order).limit(limit)).mappings().all()
        return [
            Row(row[self._sort_key], player_in(row), standing_in(row, self.kind)) for row in rows
        ]
