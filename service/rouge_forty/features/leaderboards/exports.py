"""Writing a whole leaderboard to a temporary file, in steps too short to hold anybody up.

No step keeps a connection, so the board can change between steps. It is walked once, and then the
rows of whoever has finished a game meanwhile are read again and take the place of their old ones.
That gives every game up to the last read: nobody twice, and nobody missed. Whoever was erased
meanwhile is left out, while other changes to a player show only if they came before the walk did.
"""

import asyncio
import heapq
import pickle
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, TypeAlias

from rouge_forty.errors import unavailable
from rouge_forty.features.leaderboards.pages import TOP, just_after
from rouge_forty.features.results import last_cursor
from rouge_forty.pacing import Pacer
from rouge_forty.sharing import FairPool, Quota, caller
from rouge_forty.store import events
from rouge_forty.store.engine.database import Database
from rouge_forty.store.leaderboards import Leaderboard, Row, Standing

MAX_WRITING = 4
MAX_SENDING = 64
ROWS_A_STEP = 250
_MAX_WAITING, _WAIT_SECONDS = 64, 50
_ROWS_A_SLICE = 10
_BYTES_IN_MEMORY = 256 * 1024
_BUSY = "too many boards are being downloaded"

# Gives each row's line of text, but for the rank that begins it.
ToLines: TypeAlias = Callable[[list[Row[Standing]]], list[bytes]]
# A row's sort key, its player's id and its line. A named tuple is slow to pickle.
_Entry: TypeAlias = tuple[bytes, str, bytes]


class Exporter:
    """The exports of one process, shared among callers."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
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
            with ExitStack() as on_failure:
                file = on_failure.enter_context(SpooledTemporaryFile(_BYTES_IN_MEMORY))
                file.write(header)
                await _Export(database, self._pacer, board, to_lines, self._turn).write_to(file)
                on_failure.pop_all()
            return file


@dataclass(frozen=True, slots=True)
class _Export(Generic[Standing]):
    database: Database
    pacer: Pacer
    board: Leaderboard[Standing]
    to_lines: ToLines[Standing]
    # All exports take their steps in turn, so that together they weigh no more than one.
    turn: asyncio.Lock

    async def write_to(self, file: IO[bytes]) -> None:
        start = await last_cursor(self.database)
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as walked:
            async for entries in self._walk():
                pickle.dump(entries, walked)
            changed = await self._changes_since(start)
            unchanged = (entry for entry in _entries_in(walked) if entry[1] not in changed)
            erased = await self.database.read(events.players_deleted_after, start)
            merged = heapq.merge(unchanged, sorted(changed.values()))
            in_order = (entry for entry in merged if entry[1] not in erased)
            async for rank, (_, _, line) in self.pacer.paced(enumerate(in_order, 1)):
                file.write(b"%d%s" % (rank, line))

    async def _walk(self) -> AsyncIterator[list[_Entry]]:
        sort_key = TOP
        while entries := await self._step(self.board.rows_from, sort_key, ROWS_A_STEP):
            yield entries
            sort_key = just_after(entries[-1][0])

    async def _changes_since(self, start: int) -> dict[str, _Entry]:
        """Return, by player, the entries of those who have a result later than `start`."""
        changed: dict[str, _Entry] = {}
        end = await last_cursor(self.database)
        for after in range(start, end + 1, ROWS_A_STEP):
            # The last step has no end, so that it takes in whatever happened during the others.
            last = after + ROWS_A_STEP if after + ROWS_A_STEP <= end else None
            entries = await self._step(self.board.rows_with_results, after, last)
            changed |= {entry[1]: entry for entry in entries}
        return changed

    async def _step(self, query: Callable[..., list[Row[Standing]]], *span: object) -> list[_Entry]:
        entries: list[_Entry] = []
        async with self.turn:
            rows = await self.database.read(query, *span)
            async for first in self.pacer.paced(range(0, len(rows), _ROWS_A_SLICE)):
                some = rows[first : first + _ROWS_A_SLICE]
                lines = zip(some, self.to_lines(some), strict=True)
                entries += [(row.sort_key, row.player.id, line) for row, line in lines]
        return entries


def _entries_in(file: IO[bytes]) -> Iterator[_Entry]:
    file.seek(0)
    with suppress(EOFError):
        while True:
            yield from pickle.load(file)
