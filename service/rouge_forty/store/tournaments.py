"""Tournaments. Their rounds are rows of `store.challenges`."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from rouge_forty.clock import Instant
from rouge_forty.store.engine.rows import Selection
from rouge_forty.store.tables.contests import tournaments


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


_selection = Selection()
_tournament_from = _selection.fields(Tournament, tournaments)
_SELECT = _selection.select()


def find(connection: Connection, tournament_id: str) -> Tournament | None:
    return next(iter(find_many(connection, [tournament_id])), None)


def find_many(connection: Connection, tournament_ids: Collection[str]) -> list[Tournament]:
    """Return those of the tournaments that exist, newest first."""
    query = _SELECT.where(tournaments.c.id.in_(tournament_ids)).order_by(
        tournaments.c.created_at.desc(), tournaments.c.id.desc()
    )
    return [_tournament_from(row) for row in connection.execute(query).all()]
