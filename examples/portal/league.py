"""The portal's weekly tournament: making it, keeping a table of it, and naming its winner.

The table is the portal's own copy, kept true by following `GET /v1/events`.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from typing import Any

import httpx

VARIANT = "klondike"
POLL_SECONDS = 1
PLACES_AUDITED = 3

_SCHEMA = """
CREATE TABLE IF NOT EXISTS weeks (name TEXT PRIMARY KEY, tournament_id TEXT, is_final BOOL);
CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, name TEXT, listed BOOL);
-- `flags` is NULL until the game has been audited.
CREATE TABLE IF NOT EXISTS results (
    game_id TEXT PRIMARY KEY, player_id TEXT, tournament_id TEXT, event INTEGER,
    won BOOL, score INTEGER, move_count INTEGER, duration_ms INTEGER, flags TEXT
);
CREATE INDEX IF NOT EXISTS results_by_tournament ON results (tournament_id, player_id);
CREATE TABLE IF NOT EXISTS progress (only_row INTEGER PRIMARY KEY, cursor TEXT);
"""
# In the order of the service's own board.
_TABLE = """
SELECT player_id, name, count(*) AS played, sum(won) AS won, sum(score) AS score,
       count(flags) = count(*) AS is_audited, coalesce(max(flags != ''), 0) AS is_flagged
FROM results JOIN players ON players.id = player_id
WHERE tournament_id = ? AND listed
GROUP BY player_id
ORDER BY sum(won) DESC, sum(score) DESC, sum(move_count), sum(duration_ms), max(event)
"""
_UNAUDITED = """
SELECT game_id FROM results WHERE tournament_id = ? AND player_id = ? AND flags IS NULL
"""


class League:
    def __init__(self, service: httpx.Client, file: str) -> None:
        """`service` is a client of Rouge Forty that sends the app key."""
        self._service, self._file = service, file
        with self._store() as store:
            store.executescript(_SCHEMA)

    @contextmanager
    def _store(self) -> Iterator[sqlite3.Connection]:
        """Open one transaction."""
        with closing(sqlite3.connect(self._file, timeout=30)) as store, store:
            store.row_factory = sqlite3.Row
            yield store

    def _ask(self, method: str, path: str, **options: Any) -> Any:
        return self._service.request(method, f"/v1{path}", **options).raise_for_status().json()

    def run(self) -> None:
        """Keep the league going. Every step is safe to repeat, so a failure only delays it."""
        while True:
            try:
                self.open_week(datetime.now(UTC).date())
                self.follow_events()
                self.audit_leaders()
            except (httpx.HTTPError, sqlite3.OperationalError) as error:
                print(f"The league will try again: {error}", flush=True)
            time.sleep(POLL_SECONDS)

    def open_week(self, today: date) -> None:
        """Make this week's tournament if there is none, with a round for each day that is left."""
        name = f"{today:%G-W%V}"
        with self._store() as store:
            if store.execute("SELECT 1 FROM weeks WHERE name = ?", [name]).fetchone():
                return
        terms = {
            "name": name,
            "variant": VARIANT,
            "opens_at": f"{today}T00:00:00Z",
            "rounds": 7 - today.weekday(),
            "round_seconds": 86400,
        }
        made = self._ask(
            "POST", "/tournaments", json=terms, headers={"Idempotency-Key": f"{today}"}
        )
        with self._store() as store:
            store.execute("INSERT INTO weeks VALUES (?, ?, false)", [name, made["id"]])

    def follow_events(self) -> None:
        """Catch up. A page is stored together with its cursor, so no event is missed or doubled."""
        while True:
            with self._store() as store:
                saved = store.execute("SELECT cursor FROM progress").fetchone()
            page = self._ask("GET", "/events", params={"cursor": saved[0] if saved else "0"})
            with self._store() as store:
                for event in page["items"]:
                    _apply(store, event)
                store.execute("REPLACE INTO progress VALUES (1, ?)", [page["next_cursor"]])
            if not page["items"]:
                return

    def audit_leaders(self) -> None:
        """Audit the top three of each finished week. One who is flagged makes room for the next."""
        for week in self._weeks():
            while week["is_final"] and (waiting := _unaudited(self._table(week))):
                self._audit(week["tournament_id"], waiting[0]["player_id"])

    def _audit(self, tournament_id: str, player_id: str) -> None:
        with self._store() as store:
            games = store.execute(_UNAUDITED, [tournament_id, player_id]).fetchall()
        for [game_id] in games:
            flags = " ".join(self._ask("GET", f"/games/{game_id}/audit")["flags"])
            with self._store() as store:
                store.execute("UPDATE results SET flags = ? WHERE game_id = ?", [flags, game_id])
            if flags:
                # A flag is evidence, not proof, so a ban is left to a person.
                print(f"For a moderator to look at: {player_id} in {game_id}: {flags}", flush=True)

    def latest_weeks(self) -> list[dict[str, Any]]:
        shown = []
        for week in self._weeks():
            table = self._table(week)
            clean = [row["name"] for row in table if not row["is_flagged"]]
            is_decided = week["is_final"] and clean and not _unaudited(table)
            shown.append(
                {
                    "name": week["name"],
                    "tournament_id": week["tournament_id"],
                    "winner": (clean[0] or "A player with no name") if is_decided else None,
                    "table": [
                        {field: row[field] for field in ("name", "played", "won", "score")}
                        for row in table
                    ],
                }
            )
        return shown

    def _weeks(self) -> list[sqlite3.Row]:
        with self._store() as store:
            return store.execute("SELECT * FROM weeks ORDER BY name DESC LIMIT 2").fetchall()

    def _table(self, week: sqlite3.Row) -> list[sqlite3.Row]:
        with self._store() as store:
            return store.execute(_TABLE, [week["tournament_id"]]).fetchall()


def _unaudited(table: list[sqlite3.Row]) -> list[sqlite3.Row]:
    leaders = [row for row in table if not row["is_flagged"]][:PLACES_AUDITED]
    return [row for row in leaders if not row["is_audited"]]


def _apply(store: sqlite3.Connection, event: dict[str, Any]) -> None:
    kind, data = event["type"], event["data"]
    if kind == "game.finished" and data["tournament_id"]:
        _save_player(store, data["player"], data["listed"])
        store.execute(
            "INSERT OR IGNORE INTO results VALUES (:game_id, :player_id, :tournament_id, :event, "
            ":status = 'won', :score, :move_count, :duration_ms, NULL)",
            {**data, "player_id": data["player"]["id"], "event": event["id"]},
        )
    elif kind == "player.updated":
        _save_player(store, data, data["listed"])
    elif kind == "player.deleted":
        store.execute("DELETE FROM players WHERE id = :id", data)
        store.execute("DELETE FROM results WHERE player_id = :id", data)
    elif kind == "tournament.final":
        store.execute("UPDATE weeks SET is_final = true WHERE tournament_id = :id", data)


def _save_player(store: sqlite3.Connection, player: dict[str, Any], listed: bool) -> None:
    store.execute("REPLACE INTO players VALUES (?, ?, ?)", [player["id"], player["name"], listed])
