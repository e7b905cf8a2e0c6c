"""Writing a whole leaderboard, as it is at one moment, to a temporary file.

The file is then sent at its reader's pace, with no connection to the database held.
"""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import IO, TypeAlias

from rouge_forty.errors import unavailable
from rouge_forty.features.leaderboards.pages import TOP, just_after
from rouge_forty.pacing import Pacer
from rouge_forty.sharing import FairPool, Quota, caller
from rouge_forty.store import events, feed
from rouge_forty.store.database import Database, Read
from rouge_forty.store.leaderboards import Leaderboard, Row, Standing

MAX_SENDING = 64
ROWS_A_STEP = 250
_MAX_WAITING, _WAIT_SECONDS = 64, 50
_ROWS_A_SLICE = 10
_MOST_TRIES = 3
_BYTES_IN_MEMORY = 256 * 1024
_BUSY = "too many boards are being downloaded"

# Gives the lines of text for rows by their ranks.
ToLines: TypeAlias = Callable[[dict[int, Row[Standing]]], bytes]


class Exporter:
    """The exports of one process, written one at a time and shared among callers."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self.writing = FairPool(1, _MAX_WAITING, _WAIT_SECONDS, _BUSY)
        # Whoever sends a finished file holds one of these, which bounds the disk that they fill.
        self.sending = Quota(MAX_SENDING, _BUSY)
        self._rested_at = 0.0

    async def export(
        self,
        database: Database,
        board: Leaderboard[Standing],
        header: bytes,
        to_lines: ToLines[Standing],
    ) -> IO[bytes]:
        """Return an open file of the header and each row's line. The caller closes it.

        If one of its players is erased meanwhile, it is written again without them.
        """
        async with self.writing.slot():
            if not self.sending.has_room(caller.get()):
                raise unavailable(_BUSY)
            # SQLite can reuse its log only while no snapshot is held.
            await asyncio.sleep(self._rested_at - monotonic())
            with ExitStack() as on_failure:
                file = on_failure.enter_context(SpooledTemporaryFile(_BYTES_IN_MEMORY))
                for _ in range(_MOST_TRIES):
                    file.truncate(file.seek(0))
                    file.write(header)
                    async with database.snapshot() as read:
                        await self._write_rows(read, board, to_lines, file)
                        if not await _has_lost_a_player(database, read, board):
                            break
                on_failure.pop_all()
            return file

    async def _write_rows(
        self, read: Read, board: Leaderboard[Standing], to_lines: ToLines[Standing], file: IO[bytes]
    ) -> None:
        began, sort_key, rank = monotonic(), TOP, 1
        try:
            while rows := await read(board.rows_from, sort_key, ROWS_A_STEP):
                async for at in self._pacer.paced(range(0, len(rows), _ROWS_A_SLICE)):
                    file.write(to_lines(dict(enumerate(rows[at : at + _ROWS_A_SLICE], rank + at))))
                sort_key, rank = just_after(rows[-1].sort_key), rank + len(rows)
        finally:
            self._rested_at = monotonic() + (monotonic() - began) / 10


async def _has_lost_a_player(database: Database, read: Read, board: Leaderboard[Standing]) -> bool:
    erased = await database.read(events.players_deleted_after, await read(feed.last_id))
    return any([await read(board.sort_key_of, player_id) for player_id in erased])
