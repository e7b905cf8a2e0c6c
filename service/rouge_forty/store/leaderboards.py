"""The rows of leaderboards. Each has a `place`: bytes that sort as the board does, with no ties."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, delete, false, func, or_, select, update

from rouge_forty.clock import Instant
from rouge_forty.rules.history import Status
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.players import PLAYER_COLUMNS, Flags, Player, flags
from rouge_forty.store.tables.leaderboards import deal_standings, ranked_standings
from rouge_forty.store.tables.players import players


class BestGame(NamedTuple):
    place: bytes
    game_id: str
    status: Status
    score: int
    move_count: int
    duration_ms: int
    finished_at: Instant


class Tally(NamedTuple):
    skill_place: bytes = b""
    wins_place: bytes = b""
    played: int = 0
    won: int = 0


Standing = TypeVar("Standing", BestGame, Tally)
# A player's id and a board's name.
RowKey: TypeAlias = tuple[str, str]

_TABLES: dict[type, Table] = {BestGame: deal_standings, Tally: ranked_standings}


def load(
    connection: Connection, kind: type[Standing], seats: Collection[RowKey]
) -> dict[RowKey, Standing]:
    """The standings in those of the seats that are taken."""
    if not seats:
        return {}
    table = _TABLES[kind]
    query = select(table.c.player_id, table.c.board, *table.c[kind._fields]).where(
        table.c.player_id.in_({player_id for player_id, _ in seats}),
        table.c.board.in_({board for _, board in seats}),
    )
    found = {(row[0], row[1]): row[2:] for row in connection.execute(query).all()}
    return {seat: kind(*found[seat]) for seat in seats if seat in found}


def save(
    connection: Connection,
    kind: type[Standing],
    standings: Mapping[RowKey, Standing],
    flags: Mapping[str, Flags],
) -> None:
    rows = (
        {"player_id": player_id, "board": board, **flags[player_id]._asdict(), **each._asdict()}
        for (player_id, board), each in standings.items()
    )
    upsert(connection, _TABLES[kind], rows)


def copy_flags(connection: Connection, player_id: str) -> None:
    """Bring a player's rows on every board into line with `players.flags`, after those change."""
    copied = flags(connection, [player_id])[player_id]._asdict()
    for table in _TABLES.values():
        is_stale = or_(*(table.c[name].is_distinct_from(value) for name, value in copied.items()))
        stale_rows = update(table).where(table.c.player_id == player_id, is_stale)
        connection.execute(stale_rows.values(copied))


def delete_seed_rows(connection: Connection, player_id: str, limit: int) -> int:
    """Delete up to `limit` of a player's rows on seeds' boards, and return how many went.

    Those boards are named for seeds, which the player may have typed.
    """
    columns = deal_standings.c
    is_theirs = columns.player_id == player_id
    boards = select(columns.board).where(is_theirs, columns.board.contains("/")).limit(limit)
    return connection.execute(
        delete(deal_standings).where(is_theirs, columns.board.in_(boards.correlate(None)))
    ).rowcount


@dataclass(frozen=True, slots=True)
class Row(Generic[Standing]):
    place: bytes
    player: Player
    standing: Standing


@dataclass(frozen=True, slots=True)
class Leaderboard(Generic[Standing]):
    """One board in one order, as seen by somebody who wants bots, humans or (None) both."""

    kind: type[Standing]
    name: str
    order: str = "place"
    bots: bool | None = None

    @property
    def _table(self) -> Table:
        return _TABLES[self.kind]

    @property
    def _place(self) -> ColumnElement[bytes]:
        return self._table.c[self.order]

    @property
    def _shown(self) -> list[ColumnElement[bool]]:
        columns = self._table.c
        shown: list[ColumnElement[bool]] = [columns.board == self.name, columns.hidden == false()]
        return shown if self.bots is None else [*shown, columns.bot == self.bots]

    def place_of(self, connection: Connection, player_id: str) -> bytes | None:
        query = select(self._place).where(*self._shown, self._table.c.player_id == player_id)
        return connection.scalar(query)

    def count_around(self, connection: Connection, place: bytes) -> tuple[int, int]:
        """How many rows come before a place, and how many do not."""
        count = select(func.count()).select_from(self._table).where(*self._shown)
        sides = (count.where(self._place < place), count.where(self._place >= place))
        before, rest = connection.execute(select(*(side.scalar_subquery() for side in sides))).one()
        return before, rest

    def rows_from(self, connection: Connection, place: bytes, limit: int) -> list[Row[Standing]]:
        return self._rows(connection, self._place >= place, self._place.asc(), limit)

    def rows_before(self, connection: Connection, place: bytes, limit: int) -> list[Row[Standing]]:
        return self._rows(connection, self._place < place, self._place.desc(), limit)[::-1]

    def _rows(
        self,
        connection: Connection,
        span: ColumnElement[bool],
        order: ColumnElement[Any],
        limit: int,
    ) -> list[Row[Standing]]:
        query = (
            select(self._place.label("key"), *PLAYER_COLUMNS, *self._table.c[self.kind._fields])
            .join_from(self._table, players)
            .where(*self._shown, span)
            .order_by(order)
            .limit(limit)
        )
        start = 1 + len(PLAYER_COLUMNS)
        return [
            Row(row[0], Player(*row[1:start]), self.kind(*row[start:]))
            for row in connection.execute(query).all()
        ]
