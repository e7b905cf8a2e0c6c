"""The shapes of tournaments in requests and replies."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rouge_forty import clock
from rouge_forty.api.coaching.fields import DifficultyField
from rouge_forty.api.contests.fields import Relaxed
from rouge_forty.api.contests.models import Challenge, ChallengeChanges, ContestStatus, NewChallenge
from rouge_forty.api.http.fields import WHOLE, Listing, Reply, VariantField
from rouge_forty.clock import SECOND, Instant, to_datetime
from rouge_forty.features.contests.endings import status_of
from rouge_forty.features.contests.owners import read_entrants
from rouge_forty.features.contests.terms import YEAR
from rouge_forty.features.contests.tournaments import DEFAULT_ROUNDS, MAX_ROUNDS, Plan
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import tournaments as stored
from rouge_forty.store.database import Database


class TournamentChanges(ChallengeChanges):
    """What to change in every round of a tournament."""


class NewTournament(NewChallenge):
    """A tournament to make. Every field is optional, and `null` means absent."""

    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS), WHOLE] | None = None
    """How many deals: 7 unless sent, and 31 at most with `winnable` or `difficulty`."""
    round_seconds: Annotated[int, Field(ge=1, le=YEAR // SECOND), WHOLE] | None = None
    """How long each round is open before the next, in place of `closes_at` and `ends_at`.

    Without it, all the rounds are open at once. With it, an `opens_at` that passed less than a
    round ago keeps its schedule: the first round opens now, and closes when it would have. A round
    ends an hour after it closes, or this long after if that is less. All last 365 days at most.
    """

    def plan(self) -> Plan:
        return Plan(self.rounds or DEFAULT_ROUNDS, self.round_seconds)


class Tournament(Reply):
    """A numbered run of challenges with one board."""

    id: str
    """Send it as `tournament_id` to `create_game`."""
    name: str | None
    variant: VariantField
    creator_id: str | None
    """The player who made it. `null` for an app's tournament."""
    app_id: str | None
    """The app that made it, and whose players alone may play it."""
    entrants: list[str] | None
    """The only players who may start its rounds, or `null` for everyone."""
    rounds: int
    """How many rounds it has."""
    round_seconds: int | None
    """How long each round is open, or `null` if all are open at once."""
    opens_at: dt.datetime
    """When the first round opens."""
    closes_at: dt.datetime
    """When the last round closes."""
    ends_at: dt.datetime
    """When the last round ends."""
    winnable: bool
    """Whether the deals were chosen among those that the solver has won."""
    difficulty: DifficultyField
    relaxed: Relaxed
    status: ContestStatus
    """By the service's clock. It is `closed` while it waits for the attempts in play."""
    final: bool
    """Whether every round is final, so that it will get no more results."""


class TournamentList(Listing):
    """A page of tournaments, newest first. Long lists of entrants make a page shorter."""

    items: list[Tournament]


class RoundList(Listing):
    """A page of a tournament's rounds, in order. A long list of entrants makes a page shorter."""

    items: list[Challenge]


async def show_tournaments(
    database: Database, reader: Reader, *some: stored.Tournament
) -> list[Tournament]:
    entrants = await read_entrants(database, some)
    return [show_tournament(each, entrants, reader, clock.now()) for each in some]


def show_tournament(
    tournament: stored.Tournament, entrants: Mapping[str, list[str]], reader: Reader, now: Instant
) -> Tournament:
    return {
        "id": tournament.id,
        "name": reader.name_of_contest(tournament),
        "variant": tournament.variant,
        "creator_id": tournament.creator_id,
        "app_id": tournament.app_id,
        "entrants": entrants.get(tournament.id),
        "rounds": tournament.rounds,
        "round_seconds": tournament.round_seconds,
        "opens_at": to_datetime(tournament.opens_at),
        "closes_at": to_datetime(tournament.closes_at),
        "ends_at": to_datetime(tournament.ends_at),
        "winnable": tournament.winnable,
        "difficulty": tournament.difficulty,
        "relaxed": tournament.relaxed,
        "status": status_of(tournament, now),
        "final": tournament.final,
    }
