"""Tournaments. Their rounds are rows of `store.challenges`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from rouge_forty.clock import Instant
from rouge_forty.store.engine.bulk import BulkStatement
from rouge_forty.store.engine.rows import Selection
from rouge_forty.store.tables.contests import challenges, tournaments


class Tournament(NamedTuple):
    id: str
    variant: str
    rounds: int
    opens_at: Instant
    closes_at: Instant
    ends_at: Instant
    created_at: Instant
    round_seconds: int | None = None
    name: str | None = None
    creator_id: str | None = None
    app_id: str | None = None
    # Player ids between spaces. None admits everyone.
    entrants: str | None = None
    winnable: bool = False
    difficulty: str | None = None
    # Every round is final.
    final: bool = False


class Round(NamedTuple):
    """What sets one round apart from the others of its tournament."""

    id: str
    round: int
    seed: str
    opens_at: Instant
    closes_at: Instant
    ends_at: Instant


_selection = Selection()
_tournament_from = _selection.fields(Tournament, tournaments)
_SELECT = _selection.select()
_COPIED = ("variant", "winnable", "difficulty", "created_at")
_INSERT_ROUNDS = BulkStatement(
    list(challenges.c["tournament_id", *Round._fields]),
    lambda rows: insert(challenges).from_select(
        ["tournament_id", *Round._fields, *_COPIED, "due_at"],
        select(rows, *tournaments.c[_COPIED], rows.c.closes_at.label("due_at")).join_from(
            rows, tournaments, tournaments.c.id == rows.c.tournament_id
        ),
    ),
)


def find(connection: Connection, tournament_id: str) -> Tournament | None:
    return next(iter(find_many(connection, [tournament_id])), None)


def find_many(connection: Connection, tournament_ids: Collection[str]) -> list[Tournament]:
    """Return those of the tournaments that exist, newest first."""
    query = _SELECT.where(tournaments.c.id.in_(tournament_ids)).order_by(
        tournaments.c.created_at.desc(), tournaments.c.id.desc()
    )
    return [_tournament_from(row) for row in connection.execute(query).all()]


def add(connection: Connection, tournament: Tournament, rounds: Sequence[Round]) -> None:
    """Store a tournament and its rounds, in two statements however many they are."""
    connection.execute(insert(tournaments), tournament._asdict())
    _INSERT_ROUNDS.run(connection, [(tournament.id, *each) for each in rounds])
