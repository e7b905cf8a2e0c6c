"""One write transaction, shared by all the jobs that were waiting for the writer.

The jobs read and change games in memory; the database sees one select, one insert and one update
for the lot. Locks are always taken in one order (games by id, then the lock of all servers, then
any other row), so processes cannot deadlock.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from rouge_forty import clock
from rouge_forty.rules.history import Snapshot
from rouge_forty.store import game_deletion, games, history, tokens
from rouge_forty.store.engine import connections
from rouge_forty.store.engine.committer import MustWait
from rouge_forty.store.engine.job_queue import Job
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry
from rouge_forty.store.players import Player

P = ParamSpec("P")
T = TypeVar("T")

_ALL_SERVERS_LOCK = 0x52463402
# Undos come in runs, so the entries just before the one asked for are fetched with it.
_LOOK_BEHIND = 7


class WriteTransaction:
    def __init__(
        self,
        connection: Connection,
        game_ids: Collection[str] = (),
        token_hashes: Collection[str] = (),
        *,
        may_wait: bool = True,
    ) -> None:
        self._connection = connection
        self._may_wait = may_wait
        self._has_all_servers_lock = False
        self._games, self._live_tokens = games.lock(connection, game_ids, token_hashes, may_wait)
        self._known_entries: dict[str, dict[int, Entry]] = {}

        self.changes = 0
        self._new_players: list[tuple[Player, str]] = []
        self.new_games: list[Game] = []
        self._new_entries: list[EncodedEntry] = []
        self._last_entries: dict[str, EncodedEntry] = {}
        self._deferred: dict[Callable[[Connection, list[Any]], None], list[Any]] = {}

    @classmethod
    def for_jobs(
        cls, connection: Connection, jobs: Sequence[Job], may_wait: bool
    ) -> "WriteTransaction":
        game_ids = {game_id for job in jobs for game_id in job.lock}
        hashes = {job.token_hash for job in jobs if job.token_hash}
        return cls(connection, game_ids, hashes, may_wait=may_wait)

    def run(self, job: Job) -> Any:
        """Run a job, unless one of its games was passed over: another transaction may hold it."""
        if not self._may_wait and not all(game_id in self._games for game_id in job.lock):
            raise MustWait
        return job.work(self)

    def is_live(self, token_hash: str) -> bool:
        """Say whether a token still holds. That of a locked game's player came with the game."""
        return token_hash in self._live_tokens or bool(
            tokens.live_among(self._connection, [token_hash], clock.now())
        )

    def game(self, game_id: str) -> Game | None:
        """Return a game that the job asked to have locked, as the jobs before it left it."""
        return self._games.get(game_id)

    def entries(self, game: Game, first: int, last: int) -> list[Entry]:
        """Return the entries from version `first` to `last`, those of this transaction included."""
        stored = history.entries(self._connection, game.id, game.variant, first, last)
        known = self._remember(game, stored)
        return [known[version] for version in range(first, last + 1)]

    def recall(self, game: Game, version: int) -> Snapshot:
        if version not in self._known_entries.get(game.id, ()):
            self.entries(game, max(0, version - _LOOK_BEHIND), version)
        return self._known_entries[game.id][version].snapshot

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query that leaves nothing changed, inside the transaction and with no lock."""
        return query(self._connection, *args, **kwargs)

    def locked_connection(self) -> Connection:
        """Return the connection to write through, having taken the lock that all servers share."""
        self._check_may_wait()
        if not self._has_all_servers_lock:
            connections.advisory_lock(self._connection, _ALL_SERVERS_LOCK)
            self._has_all_servers_lock = True
        return self._connection

    def defer(self, write_all: Callable[[Connection, list[T]], None], item: T) -> None:
        """Have `write_all` called once with all its items, under the lock of all servers.

        Such functions run after the games are written, in the order in which each was first given.
        """
        self._check_may_wait()
        self.changes += 1
        self._deferred.setdefault(write_all, []).append(item)

    def add_player(self, player: Player, token_hash: str) -> None:
        self.changes += 1
        self._new_players.append((player, token_hash))

    def add_game(
        self, game: Game, entries: Sequence[Entry], encoded: Sequence[EncodedEntry] = ()
    ) -> None:
        """Store a new game. Long work passes its entries `encoded` too, to spare the writer."""
        self.new_games.append(game)
        self._add_entries(game, entries, encoded)

    def extend_game(
        self, game: Game, entries: Sequence[Entry], encoded: Sequence[EncodedEntry] = ()
    ) -> None:
        """Store a locked game's new entries, and its `finished_at` if they end it."""
        self._games[game.id] = game
        self._add_entries(game, entries, encoded)
        self._remember(game, entries)

    def delete_games(self, game_ids: Collection[str]) -> None:
        """Delete locked games that this transaction has not changed. Later jobs find none."""
        game_deletion.delete_games(self.locked_connection(), list(game_ids))
        for game_id in game_ids:
            del self._games[game_id]

    def flush(self) -> None:
        """Send what the jobs changed to the database."""
        connection = self._connection
        if self._deferred:
            # Before any row is written, to keep to the order of the locks.
            self.locked_connection()
        if self._new_players:
            tokens.add_guests(connection, self._new_players)
        last = self._last_entries
        played = [game for game in self._games.values() if game.id in last]
        # First, since a new game may take the place of one that has ended.
        games.save_endings(connection, [game for game in played if game.finished_at is not None])
        games.add(connection, [(game, last[game.id]) for game in self.new_games])
        history.add(connection, self._new_entries)
        games.copy_last_entries(connection, [game.id for game in played])
        for write_all, items in self._deferred.items():
            write_all(connection, items)

    def _check_may_wait(self) -> None:
        if not self._may_wait:
            raise MustWait

    def _add_entries(
        self, game: Game, entries: Sequence[Entry], encoded: Sequence[EncodedEntry]
    ) -> None:
        self.changes += 1
        self._new_entries += encoded or [history.encode(game.id, entry) for entry in entries]
        self._last_entries[game.id] = self._new_entries[-1]

    def _remember(self, game: Game, entries: Sequence[Entry]) -> dict[int, Entry]:
        known = self._known_entries.setdefault(game.id, {})
        known.update({entry.snapshot.version: entry for entry in entries})
        return known
