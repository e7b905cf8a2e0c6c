"""Writing a whole leaderboard to a temporary file, in steps too short to hold anybody up.

No step keeps a connection, so the board can change between steps. It is walked once, and then the
rows of whoever has finished a game meanwhile are read again and take the place of their old ones.
That gives the board as it stood at the last read: nobody twice, and nobody missed.
"""

import asyncio
import heapq
import pickle
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, suppress
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, TypeAlias

from rouge_forty.errors import unavailable
from rouge_forty.features.leaderboards.pages import TOP, just_after
from rouge_forty.features.results import last_cursor
from rouge_forty.sharing import FairPool, Quota, caller
from rouge_forty.store.engine.database import Database
from rouge_forty.store.leaderboards import Leaderboard, Row, Standing

MAX_WRITING = 4
MAX_SENDING = 64
ROWS_A_STEP = 200
_MAX_WAITING, _WAIT_SECONDS = 64, 30
_LINES_A_STEP = 2000
_LONGEST_REST_SECONDS = 0.02
_BYTES_IN_MEMORY = 256 * 1024
_BUSY = "too many boards are being downloaded"

# Gives each row's line of text, but for the rank that begins it.
ToLines: TypeAlias = Callable[[list[Row[Standing]]], list[bytes]]


class _Entry(NamedTuple):
    sort_key: bytes
    player_id: str
    line: bytes


class Exporter:
    """The exports of one process, shared among callers."""

    def __init__(self) -> None:
        self.writing = FairPool(MAX_WRITING, _MAX_WAITING, _WAIT_SECONDS, _BUSY)
        # Whoever sends a finished file holds one of these, which bounds the disk that they fill.
        self.sending = Quota(MAX_SENDING, _BUSY)
        self._turn = asyncio.Lock()

    async def export(
        self,
        database: Database,
        board: Leaderboard[Standing],
        header: bytes,
        to_lines: ToLines[Standing],
    ) -> IO[bytes]:
        """Return an open file of the header and each row's rank and line. The caller closes it."""
        async with self.writing.slot():
            if not self.sending.has_room(caller.get()):
                raise unavailable(_BUSY)
            with SpooledTemporaryFile(_BYTES_IN_MEMORY) as walked:
                start = await last_cursor(database)
                await self._walk(database, board, to_lines, walked)
                changed = await self._read_changes(database, board, to_lines, start)
                unchanged = (each for each in _entries_in(walked) if each.player_id not in changed)
                return await self._write(header, heapq.merge(unchanged, sorted(changed.values())))

    async def _walk(
        self,
        database: Database,
        board: Leaderboard[Standing],
        to_lines: ToLines[Standing],
        file: IO[bytes],
    ) -> None:
        sort_key = TOP
        while True:
            async with self._step():
                rows = await database.read(board.rows_from, sort_key, ROWS_A_STEP)
                pickle.dump(_entries_of(rows, to_lines), file)
            if len(rows) < ROWS_A_STEP:
                return
            sort_key = just_after(rows[-1])

    async def _read_changes(
        self,
        database: Database,
        board: Leaderboard[Standing],
        to_lines: ToLines[Standing],
        start: int,
    ) -> dict[str, _Entry]:
        """Return, by player, the entries of those who have a result later than `start`."""
        changed: dict[str, _Entry] = {}
        end = await last_cursor(database)
        for after in range(start, end + 1, ROWS_A_STEP):
            # The last step has no end, so that it takes in whatever happened during the others.
            last = after + ROWS_A_STEP if after + ROWS_A_STEP <= end else None
            async with self._step():
                rows = await database.read(board.rows_with_results, after, last)
                changed |= {entry.player_id: entry for entry in _entries_of(rows, to_lines)}
        return changed

    async def _write(self, header: bytes, entries: Iterator[_Entry]) -> IO[bytes]:
        lines = (b"%d%s" % (rank, entry.line) for rank, entry in enumerate(entries, start=1))
        with ExitStack() as on_failure:
            file = on_failure.enter_context(SpooledTemporaryFile(_BYTES_IN_MEMORY))
            text = header
            while text:
                async with self._step():
                    file.write(text)
                    text = b"".join(islice(lines, _LINES_A_STEP))
            on_failure.pop_all()
        return file

    @asynccontextmanager
    async def _step(self) -> AsyncIterator[None]:
        """Take the one turn that all exports share, and afterward rest for as long as it took.

        Exports are Python's work, and would otherwise keep the GIL from the writer and the readers.
        """
        async with self._turn:
            began = time.monotonic()
            yield
            await asyncio.sleep(min(time.monotonic() - began, _LONGEST_REST_SECONDS))


def _entries_of(rows: list[Row[Standing]], to_lines: ToLines[Standing]) -> list[_Entry]:
    lines = zip(rows, to_lines(rows), strict=True)
    return [_Entry(row.sort_key, row.player.id, line) for row, line in lines]


def _entries_in(file: IO[bytes]) -> Iterator[_Entry]:
    file.seek(0)
    with suppress(EOFError):
        while True:
            yield from pickle.load(file)
