"""One poller for all the streams of a process.

Polling the database is what shows a stream the changes that other processes make. A stream has no
connection and no queue: it keeps its own position and asks for what follows when its reader is
ready, so a slow reader only falls behind.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from itertools import islice

from rouge_forty.errors import unavailable
from rouge_forty.features.games.updates import GameUpdate, catch_up, poll_updates
from rouge_forty.features.results import FeedPage, last_cursor, read_feed
from rouge_forty.store.engine.database import Database
from rouge_forty.store.results import Filter, Result

POLL_SECONDS = 0.25
KEEP_ALIVE_SECONDS = 10.0
_GAMES_A_QUERY = 500
_RESULTS_A_PAGE = 100


class _Topic:
    """Something that streams wait on: a game, or the feed."""

    def __init__(self, position: int = 0) -> None:
        self.position = position
        self.followers = 0
        # For a game, the change that led to `position`. Streams that are not behind share it.
        self.change: GameUpdate | None = None
        self._moved = asyncio.Event()

    def wake(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()

    async def wait(self, is_ready: Callable[[], bool]) -> bool:
        """False if it is time for a keep-alive instead."""
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                while not is_ready():
                    await self._moved.wait()
        return is_ready()


class Watcher:
    def __init__(self, database: Database, max_streams: int) -> None:
        self._database = database
        self._max_streams = max_streams
        self._games: dict[str, _Topic] = {}
        self._feed = _Topic()
        self._feed_pages: dict[tuple[Filter, int], asyncio.Task[FeedPage]] = {}
        self._closed = False
        self.open_streams = 0

    def check_room(self) -> None:
        if self.open_streams >= self._max_streams:
            raise unavailable("too many streams are open")

    def close(self) -> None:
        """End every stream, so that none delays a shutdown. Their clients resume elsewhere."""
        self._closed = True
        for topic in (self._feed, *self._games.values()):
            topic.wake()

    async def poll(self) -> None:
        watched, changed = iter(list(self._games.items())), 0
        while topics := dict(islice(watched, _GAMES_A_QUERY)):
            known = {game_id: topic.position for game_id, topic in topics.items()}
            for change in await poll_updates(self._database, known):
                topic = topics[change.game.id]
                topic.position, topic.change = change.game.snapshot.version, change
                topic.wake()
                changed += 1
        if self._feed.followers:
            last = await last_cursor(self._database)
            self._feed_pages.clear()
            if last > self._feed.position:
                self._feed.position = last
                self._feed.wake()
        # Events cost about what moves do. With many to write, later moves had better share them.
        await asyncio.sleep(POLL_SECONDS * min(1, changed / _GAMES_A_QUERY))

    async def follow_game(self, change: GameUpdate, last: int) -> AsyncGenerator[GameUpdate | None]:
        """`change`, then each later one until the game ends. None asks for a keep-alive.

        `last` is the version that the game is known to have reached.
        """
        game_id = change.game.id
        topic = self._games.setdefault(game_id, _Topic(last))
        topic.followers += 1
        try:
            yield change
            while change.game.snapshot.status == "playing":
                seen = change.game.snapshot.version
                while not await self._wait(topic, seen):
                    yield None
                if self._closed:
                    return
                if topic.change is not None and topic.change.after == seen:
                    change = topic.change
                else:
                    change = await catch_up(self._database, change.game, seen)
                yield change
        finally:
            topic.followers -= 1
            if not topic.followers:
                del self._games[game_id]

    async def follow_results(self, wanted: Filter, after: int) -> AsyncGenerator[list[Result]]:
        """Each run of new results, for ever. An empty one asks for a keep-alive."""
        loop = asyncio.get_running_loop()
        self._feed.followers += 1
        try:
            yield []
            spoke_at = loop.time()
            while not self._closed:
                found: list[Result] = []
                if await self._wait(self._feed, after) and not self._closed:
                    found, after = await self._feed_page(wanted, after)
                if found or loop.time() - spoke_at > KEEP_ALIVE_SECONDS / 2:
                    yield found
                    spoke_at = loop.time()
        finally:
            self._feed.followers -= 1

    async def _wait(self, topic: _Topic, seen: int) -> bool:
        return await topic.wait(lambda: self._closed or topic.position > seen)

    async def _feed_page(self, wanted: Filter, after: int) -> FeedPage:
        """Streams with the same filter soon have the same cursor, and then share one query."""
        if (wanted, after) not in self._feed_pages:
            reading = read_feed(self._database, wanted, after, self._feed.position, _RESULTS_A_PAGE)
            self._feed_pages[wanted, after] = asyncio.create_task(reading)
        return await asyncio.shield(self._feed_pages[wanted, after])
