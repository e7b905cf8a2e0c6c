"""Tournaments. Their rounds are rows of `store.challenges`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from rouge_forty.clock import Instant
from rouge_forty.store.apps import is_public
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
    # None admits everyone.
    entrant_count: int | None = None
    winnable: bool = False
    difficulty: str | None = None
    relaxed: bool = False
    # Every round is final.
    final: bool = False
    # This is kept with the app.
    app_is_public: bool | None = None

    @property
    def entrants_id(self) -> str:
        return self.id

    @property
    def guests(self) -> bool:
        """Whether it admits its app's guests, as only a series can."""
        return False


class Round(NamedTuple):
    """What sets one round apart from the others of its tournament."""

    id: str
    round: int
    seed: str
    opens_at: Instant
    closes_at: Instant
    ends_at: Instant


_STORED = tuple(name for name in Tournament._fields if name in tournaments.c)
_SELECT = select(*tournaments.c[_STORED], is_public(tournaments.c.app_id))
_COPIED = ("variant", "winnable", "difficulty", "relaxed", "created_at")


def find(connection: Connection, tournament_id: str) -> Tournament | None:
    return next(iter(find_many(connection, [tournament_id])), None)


def find_many(connection: Connection, tournament_ids: Collection[str]) -> list[Tournament]:
    """Return those of the tournaments that exist, newest first."""
    query = _SELECT.where(tournaments.c.id.in_(tournament_ids)).order_by(
        tournaments.c.created_at.desc(), tournaments.c.id.desc()
    )
    return [Tournament(*row) for row in connection.execute(query).all()]


def add(connection: Connection, tournament: Tournament, rounds: Sequence[Round]) -> None:
    connection.execute(insert(tournaments), {name: getattr(tournament, name) for name in _STORED})
    shared = {
        "tournament_id": tournament.id,
        **{name: getattr(tournament, name) for name in _COPIED},
    }
    rows = [{**each._asdict(), **shared, "due_at": each.closes_at} for each in rounds]
    connection.execute(insert(challenges), rows)
