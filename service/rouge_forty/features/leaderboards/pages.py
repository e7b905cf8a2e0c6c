"""Reading leaderboards, a page at a time or whole."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import SECOND
from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.features.pagination import bad_cursor
from rouge_forty.store import Connection, games
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.engine.connections import read_snapshot
from rouge_forty.store.engine.database import Database
from rouge_forty.store.leaderboards import Leaderboard, Row, Standing

_TOP = b""
_EXPORT_CHUNK = 1000
# Far longer than a write transaction can last.
_IN_FLIGHT = 60 * SECOND


class Window(NamedTuple):
    """The part of a board that is wanted."""

    limit: int
    cursor: str | None = None
    around: str | None = None


@dataclass(frozen=True, slots=True)
class BoardPage(Generic[Standing]):
    rows: list[Row[Standing]]
    first_rank: int
    total: int
    next_cursor: str | None


def check_window(window: Window) -> None:
    if window.around is not None and window.cursor is not None:
        raise invalid("around", "send around or cursor, not both")
    _place_in(window.cursor)


def _place_in(cursor: str | None) -> bytes:
    if cursor is None:
        return _TOP
    try:
        place = bytes.fromhex(cursor)
    except ValueError:
        raise bad_cursor() from None
    if not 24 <= len(place) <= 32:
        raise bad_cursor()
    return place


def _just_after(row: Row[Standing]) -> bytes:
    return row.place + b"\0"


async def read_page(
    database: Database, board: Leaderboard[Standing], window: Window
) -> BoardPage[Standing]:
    def read(connection: Connection) -> BoardPage[Standing]:
        with read_snapshot(connection):
            place = _anchor(connection, board, window)
            before, rest = board.count_around(connection, place)
            # Centered on the player, unless an end of the board is too near to fill the page.
            lead = min(before, max(window.limit // 2, window.limit - rest)) if window.around else 0
            rows = board.rows_before(connection, place, lead) if lead else []
            rows += board.rows_from(connection, place, window.limit - lead)
        cursor = _just_after(rows[-1]).hex() if rest > window.limit - lead else None
        return BoardPage(rows, before - lead + 1, before + rest, cursor)

    return await database.read(read)


def _anchor(connection: Connection, board: Leaderboard[Standing], window: Window) -> bytes:
    if window.around is None:
        return _place_in(window.cursor)
    place = board.place_of(connection, window.around) if ids.is_id(window.around) else None
    if place is None:
        raise Refusal(Code.NOT_FOUND, "that player is not on this board")
    return place


async def export(
    database: Database,
    board: Leaderboard[Standing],
    write: Callable[[int, list[Row[Standing]]], bytes],
) -> list[bytes]:
    """A whole board at one moment. `write(first_rank, rows)` packs it small as it is read."""

    def read(connection: Connection) -> list[bytes]:
        chunks: list[bytes] = []
        place = _TOP
        with read_snapshot(connection):
            while rows := board.rows_from(connection, place, _EXPORT_CHUNK):
                chunks.append(write(len(chunks) * _EXPORT_CHUNK + 1, rows))
                place = _just_after(rows[-1])
        return chunks

    return await database.read(read)


async def is_final(database: Database, challenge: Challenge) -> bool:
    """Whether nobody can start and nobody is playing. Ask before reading the board."""
    since_close = clock.now() - challenge.closes_at
    if since_close < 0:
        return False
    if since_close < _IN_FLIGHT:
        # An attempt begun at the last moment may still be committing, so wait for its turn to end.
        await database.write(lambda batch: batch.lock_all_servers())
    return not await database.read(games.any_unfinished, challenge.id, challenge.ends_at)
