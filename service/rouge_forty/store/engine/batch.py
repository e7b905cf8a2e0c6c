"""One write transaction, shared by all the jobs that were waiting for the writer.

The jobs read and change games in memory; the database sees one select, one update and one insert
for the lot. Locks are always taken in one order (games by id, then the shared turn, then any other
row), so processes cannot deadlock.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, insert, update

from rouge_forty.rules.history import Snapshot
from rouge_forty.store import games, history
from rouge_forty.store.engine import connections
from rouge_forty.store.engine.bulk import BulkStatement
from rouge_forty.store.games import Game
from rouge_forty.store.history import SNAPSHOT_FIELDS, Entry, snapshot_values
from rouge_forty.store.players import Player
from rouge_forty.store.tables.games import games as games_table
from rouge_forty.store.tables.games import history as history_table
from rouge_forty.store.tables.players import players as players_table

P = ParamSpec("P")
T = TypeVar("T")

_ALL_SERVERS_LOCK = 0x52463402
# Undos come in runs, so the entries just before the one asked for are fetched with it.
_LOOK_BEHIND = 7

_INSERT_PLAYERS = insert(players_table)
_INSERT_GAMES = insert(games_table)
_ENTRY = list(history_table.c["game_id", "at", *SNAPSHOT_FIELDS])
_INSERT_HISTORY = BulkStatement(
    _ENTRY, lambda rows: insert(history_table).from_select(_ENTRY, rows)
)
# A game's row is brought up to its last entry.
_UPDATE_GAMES = BulkStatement(
    [*_ENTRY, games_table.c.finished_at],
    lambda rows: (
        update(games_table)
        .where(games_table.c.id == rows.c.game_id)
        .values({name: rows.c[name] for name in (*SNAPSHOT_FIELDS, "finished_at")})
    ),
)


class Batch:
    def __init__(self, connection: Connection, game_ids: Collection[str]) -> None:
        self._connection = connection
        self._has_turn = False
        locked = games.lock(connection, game_ids) if game_ids else []
        self._games = {game.id: game for game, _ in locked}
        self._token_hashes = {game.id: token_hash for game, token_hash in locked}
        self._known_entries: dict[tuple[str, int], Entry] = {}

        self._new_players: list[dict[str, Any]] = []
        self.new_games: list[Game] = []
        self._changed_games: dict[str, Game] = {}
        self._new_entries: list[tuple[str, Entry]] = []
        self._deferred: dict[Callable[[Connection, list[Any]], None], list[Any]] = {}

    def game(self, game_id: str) -> Game | None:
        """A game that the job asked to have locked, as the jobs before it left it."""
        return self._games.get(game_id)

    def is_played_by(self, game: Game, token_hash: str) -> bool:
        return self._token_hashes[game.id] == token_hash

    def entries(self, game: Game, first: int, last: int) -> list[Entry]:
        """The entries from version `first` to `last`, those of this batch included."""
        for entry in history.entries(self._connection, game.id, game.variant, first, last):
            self._known_entries[game.id, entry.snapshot.version] = entry
        return [self._known_entries[game.id, version] for version in range(first, last + 1)]

    def recall(self, game: Game, version: int) -> Snapshot:
        if (game.id, version) not in self._known_entries:
            self.entries(game, max(0, version - _LOOK_BEHIND), version)
        return self._known_entries[game.id, version].snapshot

    def lock_all_servers(self) -> Connection:
        """The connection, for rows other than games. Other processes that ask for it wait."""
        if not self._has_turn:
            connections.advisory_lock(self._connection, _ALL_SERVERS_LOCK)
            self._has_turn = True
        return self._connection

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query that writes nothing inside the transaction, taking no lock."""
        return query(self._connection, *args, **kwargs)

    def add_player(self, player: Player, token_hash: str) -> None:
        self._new_players.append({**player._asdict(), "token_hash": token_hash})

    def add_game(self, game: Game, entries: Sequence[Entry]) -> None:
        self.new_games.append(game)
        self._add_entries(game, entries)

    def extend_game(self, game: Game, entries: Sequence[Entry]) -> None:
        self._games[game.id] = self._changed_games[game.id] = game
        self._add_entries(game, entries)

    def _add_entries(self, game: Game, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._new_entries.append((game.id, entry))
            self._known_entries[game.id, entry.snapshot.version] = entry

    def defer(self, write_all: Callable[[Connection, list[T]], None], item: T) -> None:
        """Have `write_all` called once, exclusively and after the games, with all its items."""
        self._deferred.setdefault(write_all, []).append(item)

    def flush(self) -> None:
        """Send what the jobs changed to the database."""
        if self._deferred:
            # Before any row is written, to keep to the order of the locks.
            self.lock_all_servers()
        if self._new_players:
            self._connection.execute(_INSERT_PLAYERS, self._new_players)
        rows = {
            (game_id, entry.snapshot.version): (game_id, entry.at, *snapshot_values(entry.snapshot))
            for game_id, entry in self._new_entries
        }
        changes = [
            (*rows[game.id, game.snapshot.version], game.finished_at)
            for game in self._changed_games.values()
        ]
        _UPDATE_GAMES.run(self._connection, changes)
        if self.new_games:
            self._connection.execute(_INSERT_GAMES, list(map(games.game_values, self.new_games)))
        _INSERT_HISTORY.run(self._connection, list(rows.values()))
        for write_all, items in self._deferred.items():
            write_all(self._connection, items)
