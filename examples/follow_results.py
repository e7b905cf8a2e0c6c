"""Follow a server's results into an SQLite file, and verify each one once its seed is released.

    python examples/follow_results.py --url http://127.0.0.1:8000 --store results.db

Stop it at any moment: it goes on where it left off. It needs httpx and `rouge_forty.rules`.
"""

import argparse
import json
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import httpx

from rouge_forty.rules import IllegalMove, MalformedInput, commitment, deal

Json = dict[str, Any]

SCHEMA = """
CREATE TABLE IF NOT EXISTS bookmark (only INTEGER PRIMARY KEY, cursor TEXT);
CREATE TABLE IF NOT EXISTS results (
    game_id TEXT PRIMARY KEY, challenge_id TEXT, result TEXT, commitment TEXT, verdict TEXT
);
CREATE INDEX IF NOT EXISTS waiting ON results (challenge_id) WHERE verdict IS NULL;
"""


def get(http: httpx.Client, path: str, **query: str) -> Json:
    reply: Json = http.get(f"/v1{path}", params=query).raise_for_status().json()
    return reply


def rounds_of(http: httpx.Client, tournament_id: str) -> Iterator[Json]:
    query = {"limit": "500"}
    while True:
        page = get(http, f"/tournaments/{tournament_id}/rounds", **query)
        yield from page["items"]
        if page["next_cursor"] is None:
            return
        query["cursor"] = page["next_cursor"]


def deal_of(http: httpx.Client, result: Json, known: dict[str, Json]) -> Json:
    """Return whatever has the result's `commitment` and `seed`, adding challenges to `known`.

    An attempt is private until its challenge ends, so it is the challenge that is asked.
    """
    challenge_id = result["challenge_id"]
    if challenge_id is None:
        return get(http, f"/games/{result['game_id']}")
    if challenge_id not in known:
        if result.get("tournament_id"):
            # All at once, since there may be a thousand.
            known |= {each["id"]: each for each in rounds_of(http, result["tournament_id"])}
        else:
            known[challenge_id] = get(http, f"/challenges/{challenge_id}")
    return known[challenge_id]


def fetch(http: httpx.Client, store: sqlite3.Connection) -> None:
    """Save each page together with its cursor, so that a crash neither skips nor repeats one."""
    known: dict[str, Json] = {}
    while True:
        page = get(http, "/results", **dict(store.execute("SELECT 'cursor', cursor FROM bookmark")))
        rows = [
            (
                each["game_id"],
                each["challenge_id"],
                json.dumps(each),
                deal_of(http, each, known)["commitment"],
            )
            for each in page["items"]
        ]
        with store:
            # A game can end a second time, once its server has been restored from a backup.
            store.executemany("REPLACE INTO results VALUES (?, ?, ?, ?, NULL)", rows)
            store.execute("REPLACE INTO bookmark VALUES (1, ?)", [page["next_cursor"]])
        if not rows:
            return


def judge(result: Json, promised: str, record: Json) -> str:
    """Replay a record, and return `verified` or what is wrong."""
    if commitment(record["seed"]) != promised:
        return "the seed is not the one that was committed to"
    line = [deal(result["variant"], seed=record["seed"])]
    moves = [move for move in record["moves"] if move != "resign"]
    try:
        for move in moves:
            line = line[:-1] if move == "undo" and line[1:] else [*line, line[-1].play(move)]
    except (IllegalMove, MalformedInput):
        return "a move is illegal"
    undos = moves.count("undo")
    replayed = (line[-1].is_won, line[-1].score, len(moves) - undos, undos)
    claimed = (
        result["status"] == "won",
        result["score"],
        result["move_count"],
        result["undo_count"],
    )
    return "verified" if replayed == claimed else "the moves lead to another result"


def verify_released(http: httpx.Client, store: sqlite3.Connection) -> None:
    waiting = "FROM results WHERE verdict IS NULL"
    one_of_each = f"SELECT challenge_id, min(result) {waiting} GROUP BY challenge_id"
    known: dict[str, Json] = {}
    for challenge_id, sample in store.execute(one_of_each).fetchall():
        if challenge_id and deal_of(http, json.loads(sample), known)["seed"] is None:
            continue
        query = f"SELECT game_id, result, commitment {waiting} AND challenge_id IS ?"
        for game_id, result, promised in store.execute(query, [challenge_id]).fetchall():
            verdict = judge(json.loads(result), promised, get(http, f"/games/{game_id}/record"))
            with store:
                store.execute(
                    "UPDATE results SET verdict = ? WHERE game_id = ?", [verdict, game_id]
                )
            print(f"{game_id}: {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Follow and verify a Rouge Forty server's results."
    )
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--store", default="results.db")
    parser.add_argument("--once", action="store_true", help="catch up, then exit")
    options = parser.parse_args()
    with (
        httpx.Client(base_url=options.url, timeout=30) as http,
        closing(sqlite3.connect(options.store)) as store,
    ):
        store.executescript(SCHEMA)
        while True:
            try:
                fetch(http, store)
                verify_released(http, store)
            except httpx.HTTPError as error:
                print(f"cannot ask {options.url}: {error}", file=sys.stderr)
                if options.once:
                    sys.exit(1)
            if options.once:
                return
            time.sleep(2)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
