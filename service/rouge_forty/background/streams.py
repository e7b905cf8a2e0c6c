"""One poller for all the streams of a process.

Polling the database is what shows a stream the changes that other processes make. A stream has no
connection and no queue: it keeps its own position and asks for what follows when its reader is
ready, so a slow reader only falls behind. Streams at the same position share what is read and
written for them, but only if they have the same `Reader`.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from rouge_forty import sharing
from rouge_forty.errors import unavailable
from rouge_forty.features.games.updates import SHARED_STEPS, GameUpdate, catch_up, poll_games
from rouge_forty.features.players.credentials import still_live
from rouge_forty.features.players.readers import PUBLIC, Reader, check_app_filter
from rouge_forty.features.results import last_cursor, read_feed
from rouge_forty.pacing import WAIT_SECONDS
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.results import Filter, Result

POLL_SECONDS = 0.25
KEEP_ALIVE_SECONDS = 10.0
# Of large events that their readers have not taken yet.
MAX_UNREAD_BYTES = 32 * 1024 * 1024
_GAMES_A_QUERY = 500
_RESULTS_A_PAGE = 100
_SHORT_READS_AT_ONCE = 2
_TOO_MANY = "too many streams are open"


class _Piece(NamedTuple):
    """Events as they are sent, and the position to which they bring a stream."""

    text: bytes
    position: int
    is_last: bool = False


@dataclass(eq=False, slots=True)
class _Follower:
    """One open stream."""

    position: int
    reader: Reader = PUBLIC
    # The hash of the token or key without which it must close.
    credential: str | None = None
    is_over: bool = False

    def take(self, piece: _Piece) -> bytes:
        """Move past a piece and return its text, unless the stream ended while it was read."""
        if self.is_over:
            return b""
        self.position = piece.position
        self.is_over = piece.is_last
        return piece.text


class _Topic:
    """Something that streams wait on: a game, or the feed."""

    def __init__(self, position: int = 0) -> None:
        self.position = position
        self.followers: set[_Follower] = set()
        # For a game, the update that led to `position`, and its text for those who have needed it.
        self.update: GameUpdate | None = None
        self.pieces: dict[Reader, _Piece] = {}
        self._moved = asyncio.Event()

    def advance(self, position: int, update: GameUpdate | None = None) -> None:
        self.position, self.update, self.pieces = position, update, {}
        self._wake()

    def end(self, is_affected: Callable[[_Follower], bool] = lambda _: True) -> None:
        """End streams, by default all of them."""
        if affected := [*filter(is_affected, self.followers)]:
            for follower in affected:
                follower.is_over = True
            self._wake()

    def end_those_with(self, credentials: set[str]) -> None:
        if credentials:
            self.end(lambda follower: follower.credential in credentials)

    def credentials(self) -> set[str]:
        return {follower.credential for follower in self.followers if follower.credential}

    async def wait(self, follower: _Follower) -> bool:
        """Wait for something to send. Return False if a keep-alive is due or the stream is over."""
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                while not follower.is_over and self.position <= follower.position:
                    await self._moved.wait()
        return not follower.is_over and self.position > follower.position

    def _wake(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()


class Watcher:
    def __init__(self, database: Database, max_streams: int) -> None:
        self._database = database
        self.streams = sharing.Quota(max_streams, _TOO_MANY)
        self.unread = sharing.Quota(MAX_UNREAD_BYTES, "too many events are unread")
        self._games: dict[str, _Topic] = {}
        self._feed = _Topic()
        self._is_closed = False
        # Streams queue here, so that however many there are, they take little from other reads.
        self._short_reads = sharing.FairPool(
            _SHORT_READS_AT_ONCE, max_streams, WAIT_SECONDS, _TOO_MANY
        )
        self._long_reads = sharing.FairPool(1, max_streams, WAIT_SECONDS, _TOO_MANY)
        self._wanted: WeakValueDictionary[Hashable, asyncio.Future[_Piece]] = WeakValueDictionary()

    @property
    def open_streams(self) -> int:
        return self.streams.in_use

    def check_room(self) -> None:
        """Raise `Refusal` if the current caller may not open another stream."""
        if not self.streams.has_room(sharing.caller.get()):
            raise unavailable(_TOO_MANY)

    def close(self) -> None:
        """End every stream, so that none delays a shutdown. Their clients resume elsewhere."""
        self._is_closed = True
        for topic in (self._feed, *self._games.values()):
            topic.end()

    async def poll(self) -> None:
        """Look once for what has changed, and wake the streams that follow it."""
        watched, changed = iter(list(self._games.items())), 0
        while topics := dict(islice(watched, _GAMES_A_QUERY)):
            changed += await self._poll_games(topics)
        if self._feed.followers:
            last = await last_cursor(self._database)
            if credentials := self._feed.credentials():
                live = await self._database.read(still_live, credentials)
                self._feed.end_those_with(credentials - live)
            if last > self._feed.position:
                self._feed.advance(last)
        # Events cost about what moves do. With many to write, later moves had better share them.
        await asyncio.sleep(POLL_SECONDS * min(1, changed / _GAMES_A_QUERY))

    async def _poll_games(self, topics: dict[str, _Topic]) -> int:
        known = {game_id: topic.position for game_id, topic in topics.items()}
        credentials = {each for topic in topics.values() for each in topic.credentials()}
        news = await poll_games(self._database, known, credentials)
        for game_id in news.deleted_games:
            topics[game_id].end()
        for topic in topics.values():
            topic.end_those_with(news.ended_credentials)
        for update in news.updates:
            topics[update.game.id].advance(update.game.snapshot.version, update)
        return len(news.updates)

    async def game_events(
        self,
        game: Game,
        after: int,
        write: Callable[[GameUpdate, Reader], Awaitable[bytes]],
        reader: Reader,
        credential: str | None,
    ) -> AsyncGenerator[bytes]:
        """Yield a game's events from version `after` until it ends, or the credential does.

        The first comes at once, even if nothing has happened. An empty one asks for a keep-alive.
        """
        version, follower = game.snapshot.version, _Follower(after, reader, credential)
        topic = self._games.setdefault(game.id, _Topic(version))

        async def piece_of(update: GameUpdate) -> _Piece:
            snapshot = update.game.snapshot
            return _Piece(
                await write(update, reader), snapshot.version, snapshot.status != "playing"
            )

        async def read(position: int) -> _Piece:
            return await piece_of(await catch_up(self._database, game, position))

        async def next_piece() -> _Piece:
            # An update from before the stream opened may name a player who has since been erased.
            if topic.update is not None and version <= topic.update.after == follower.position:
                if reader not in (pieces := topic.pieces):
                    pieces[reader] = await piece_of(topic.update)
                return pieces[reader]
            is_far_behind = max(version, topic.position) - follower.position > SHARED_STEPS
            return await self._shared(game.id, follower, is_far_behind, read)

        try:
            with self._following(topic, follower):
                if after == version:
                    yield follower.take(await piece_of(GameUpdate(game, after, [])))
                while not follower.is_over:
                    if follower.position < version or await topic.wait(follower):
                        yield follower.take(await next_piece())
                    elif not follower.is_over:
                        yield b""
        finally:
            if not topic.followers:
                del self._games[game.id]

    async def feed_events(
        self,
        wanted: Filter,
        after: int,
        write: Callable[[list[Result], Reader], bytes],
        reader: Reader,
        credential: str | None,
    ) -> AsyncGenerator[bytes]:
        """Yield each run of results after a cursor. An empty one asks for a keep-alive."""
        loop, feed = asyncio.get_running_loop(), self._feed
        follower = _Follower(after, reader, credential)

        async def read(position: int) -> _Piece:
            for app_id in wanted.app_id:
                # It may have turned private since the stream opened.
                await check_app_filter(self._database, reader, app_id)
            page = await read_feed(
                self._database, wanted, reader, position, feed.position, _RESULTS_A_PAGE
            )
            return _Piece(write(page.results, reader), page.cursor)

        with self._following(feed, follower):
            # Ids are too sparse to tell how far behind a stream is, but a full page tells.
            spoke_at, is_far_behind = loop.time(), True
            while not follower.is_over:
                text = b""
                if await feed.wait(follower):
                    end = feed.position
                    text = follower.take(await self._shared(wanted, follower, is_far_behind, read))
                    is_far_behind = follower.position < end
                if text or loop.time() - spoke_at > KEEP_ALIVE_SECONDS / 2:
                    yield text
                    spoke_at = loop.time()

    @contextmanager
    def _following(self, topic: _Topic, follower: _Follower) -> Iterator[None]:
        follower.is_over = self._is_closed
        topic.followers.add(follower)
        try:
            yield
        finally:
            topic.followers.remove(follower)

    async def _shared(
        self,
        source: Hashable,
        follower: _Follower,
        is_far_behind: bool,
        read: Callable[[int], Awaitable[_Piece]],
    ) -> _Piece:
        """Return what follows a stream's position, read once for all the streams that want it.

        Each queues in its own caller's name, and the first to have its turn reads for the others.
        A failure is that stream's alone, so none is ever remembered.
        """
        position = follower.position
        piece = self._wanted.setdefault((source, position, follower.reader), asyncio.Future())

        async def read_in_turn() -> None:
            async with (self._long_reads if is_far_behind else self._short_reads).slot():
                if not piece.done():
                    found = await read(position)
                    with suppress(asyncio.InvalidStateError):
                        piece.set_result(found)

        reading: asyncio.Future[Any] = asyncio.create_task(read_in_turn())
        try:
            await asyncio.wait([piece, reading], return_when=asyncio.FIRST_COMPLETED)
            if not piece.done():
                reading.result()
            return piece.result()
        finally:
            reading.cancel()
