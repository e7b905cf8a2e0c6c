"""Reading a leaderboard a page at a time."""

from dataclasses import dataclass
from typing import Generic, NamedTuple

from rouge_forty import ids
from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.features.pagination import bad_cursor
from rouge_forty.store import Connection
from rouge_forty.store.database import Database
from rouge_forty.store.leaderboards import Leaderboard, Row, Standing

# It sorts before every row.
TOP = b""
_CURSOR_BYTES = range(24, 38)
# It begins the cursor of a page that ends just above a sort key.
_UPWARD = "above."


class Window(NamedTuple):
    """The part of a board that is wanted."""

    limit: int
    cursor: str | None = None
    around: str | None = None


@dataclass(frozen=True, slots=True)
class LeaderboardPage(Generic[Standing]):
    # In order, by rank.
    rows: dict[int, Row[Standing]]
    total: int
    next_cursor: str | None
    previous_cursor: str | None


def check_window(window: Window) -> None:
    if window.around is not None and window.cursor is not None:
        raise invalid("around", "send around or cursor, not both")
    _sort_key_in(window.cursor)


def _sort_key_in(cursor: str | None) -> bytes:
    if cursor is None:
        return TOP
    try:
        sort_key = bytes.fromhex(cursor.removeprefix(_UPWARD))
    except ValueError:
        raise bad_cursor() from None
    if len(sort_key) not in _CURSOR_BYTES:
        raise bad_cursor()
    return sort_key


def just_after(sort_key: bytes) -> bytes:
    """Return the lowest sort key above the given one."""
    return sort_key + b"\0"


async def read_page(
    database: Database, board: Leaderboard[Standing], window: Window
) -> LeaderboardPage[Standing]:
    """Return a page, with its ranks and the board's total, all as of one moment."""

    def read(connection: Connection) -> LeaderboardPage[Standing]:
        anchor = _anchor(connection, board, window)
        before, rest = board.count_around(connection, anchor)
        if window.around:
            # Centered on the player, unless an end of the board is too near to fill the page.
            above = min(before, max(window.limit // 2, window.limit - rest))
            below = window.limit - above
        elif (window.cursor or "").startswith(_UPWARD):
            above, below = min(before, window.limit), 0
        else:
            above, below = 0, window.limit
        rows = board.rows_before(connection, anchor, above) if above else []
        rows += board.rows_from(connection, anchor, below) if below else []
        top, end = (rows[0].sort_key, just_after(rows[-1].sort_key)) if rows else (anchor, anchor)
        return LeaderboardPage(
            dict(enumerate(rows, before - above + 1)),
            total=before + rest,
            next_cursor=end.hex() if rest > below else None,
            previous_cursor=_UPWARD + top.hex() if before > above else None,
        )

    return await database.read(read)


def _anchor(connection: Connection, board: Leaderboard[Standing], window: Window) -> bytes:
    if window.around is None:
        return _sort_key_in(window.cursor)
    sort_key = board.sort_key_of(connection, window.around) if ids.is_id(window.around) else None
    if sort_key is None:
        raise Refusal(Code.NOT_FOUND, "that player is not on this board")
    return sort_key
