"""The portal's own copy of its daily deal's results, kept true by following `GET /v1/events`."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any

_SCHEMA = """
CREATE TABLE IF NOT EXISTS days (challenge_id TEXT PRIMARY KEY, date TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS names (player_id TEXT PRIMARY KEY, name TEXT, listed BOOL);
CREATE TABLE IF NOT EXISTS games (
    challenge_id TEXT, player_id TEXT, score INTEGER, move_count INTEGER, duration_ms INTEGER,
    event INTEGER, PRIMARY KEY (challenge_id, player_id)
);
CREATE TABLE IF NOT EXISTS feed AS SELECT '0' AS cursor;
"""
_DAY = "SELECT date FROM days WHERE challenge_id = :challenge_id"
# In the order of the service's own board.
_BOARD = """
SELECT name, score, move_count FROM days NATURAL JOIN games NATURAL JOIN names
WHERE date = ? AND listed ORDER BY score DESC, move_count, duration_ms, event LIMIT 10
"""


class Results:
    def __init__(self, ask: Callable[..., Any], file: str) -> None:
        """`ask` makes a request of Rouge Forty with the app's key."""
        self._ask, self._file = ask, file
        with closing(sqlite3.connect(file)) as store:
            store.executescript(_SCHEMA)

    def board(self, date: str) -> list[tuple[str | None, int, int]]:
        with closing(sqlite3.connect(self._file)) as store:
            return store.execute(_BOARD, [date]).fetchall()

    def catch_up(self, series_id: str) -> None:
        """Copy what is new. A page is stored with its cursor, so no event is missed or doubled."""
        while True:
            with closing(sqlite3.connect(self._file)) as store, store:
                [cursor] = store.execute("SELECT cursor FROM feed").fetchone()
                page = self._ask("GET", "/events", params={"cursor": cursor})
                for event in page["items"]:
                    self._apply(store, event, series_id)
                store.execute("UPDATE feed SET cursor = ?", [page["next_cursor"]])
            if not page["items"]:
                return

    def _apply(self, store: sqlite3.Connection, event: dict[str, Any], series_id: str) -> None:
        kind, data = event["type"], event["data"]
        if kind == "game.finished" and data["series_id"] == series_id:
            row = {**data, **data["player"], "event": event["id"]}
            if not store.execute(_DAY, row).fetchone():
                day = self._ask("GET", f"/challenges/{data['challenge_id']}")
                store.execute("INSERT INTO days VALUES (:id, :date)", day)
            store.execute("REPLACE INTO names VALUES (:id, :name, :listed)", row)
            store.execute(
                "REPLACE INTO games VALUES "
                "(:challenge_id, :id, :score, :move_count, :duration_ms, :event)",
                row,
            )
        elif kind == "player.updated":
            store.execute("REPLACE INTO names VALUES (:id, :name, :listed)", data)
        elif kind == "player.deleted":
            store.execute("DELETE FROM names WHERE player_id = :id", data)
            store.execute("DELETE FROM games WHERE player_id = :id", data)
