"""The shapes of challenges in requests and replies."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from rouge_forty import clock
from rouge_forty.api.coaching.fields import DifficultyField, DifficultyName
from rouge_forty.api.contests.fields import Relaxed
from rouge_forty.api.http.fields import WHOLE, Body, Listing, Name, Reply, VariantField, VariantId
from rouge_forty.api.times import Moment
from rouge_forty.clock import SECOND, Instant, from_datetime, to_datetime
from rouge_forty.errors import invalid
from rouge_forty.features.contests import endings
from rouge_forty.features.contests.owners import read_entrants
from rouge_forty.features.contests.terms import LONGEST_TO_FINISH, MAX_ENTRANTS, Terms
from rouge_forty.features.games.secrecy import public_seed
from rouge_forty.features.leaderboards.summary import Summary
from rouge_forty.features.players.readers import Reader
from rouge_forty.rules import commitment
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store import challenges as stored
from rouge_forty.store.database import Database

ContestStatus = TypeAliasType("ContestStatus", endings.Status)


def _instant(moment: dt.datetime | None) -> Instant | None:
    return None if moment is None else from_datetime(moment)


class ChallengeChanges(Body):
    """What to change in a challenge."""

    entrants: Annotated[list[str], Field(max_length=MAX_ENTRANTS, fail_fast=True)] | None = None
    """The ids of the only players who may start it. `null` admits everyone."""


class NewContest(Body):
    """What every kind of contest takes."""

    name: Name | None = None
    """A label of 1 to 32 characters."""
    variant: VariantId | None = None
    """`rouge-forty` unless sent."""
    winnable: bool | None = None
    """Choose among the deals that the solver has won."""
    difficulty: DifficultyName | None = None
    """Choose among the winnable deals of this grade."""
    relaxed: bool | None = None
    """Let players undo any move and ask for hints. Such a board is for fun, and proves nothing."""

    def terms(self) -> Terms:
        if self.difficulty and self.winnable is False:
            raise invalid("difficulty", "this picks a winnable deal, so winnable cannot be false")
        return Terms(
            variant=self.variant or DEFAULT_VARIANT,
            name=self.name,
            winnable=bool(self.winnable or self.difficulty),
            difficulty=self.difficulty,
            relaxed=bool(self.relaxed),
        )


class NewChallenge(NewContest, ChallengeChanges):
    """A challenge to make. Every field is optional, and `null` means absent."""

    opens_at: Moment | None = None
    """The first time to start: now unless sent or if it is past, and in 365 days at most."""
    closes_at: Moment | None = None
    """The last time to start: 24 hours after `opens_at` unless sent, and 31 days at most."""
    ends_at: Moment | None = None
    """When attempts expire: an hour after `closes_at` unless sent, and 7 days at most."""

    def terms(self) -> Terms:
        terms = super().terms()
        return terms._replace(
            opens_at=_instant(self.opens_at),
            closes_at=_instant(self.closes_at),
            ends_at=_instant(self.ends_at),
            entrants=self.entrants,
        )


class Closing(Body):
    """How to close a contest."""

    grace_seconds: Annotated[int, Field(ge=0, le=LONGEST_TO_FINISH // SECOND), WHOLE] | None = None
    """Attempts in play expire after this long, if their deadline is not sooner."""

    @property
    def grace(self) -> int | None:
        return None if self.grace_seconds is None else self.grace_seconds * SECOND


class Challenge(Reply):
    """One secret deal that everyone plays once."""

    id: str
    """Send it as `challenge_id` to `create_game`."""
    name: str | None
    """A round has its tournament's, and a day its series'."""
    variant: VariantField
    date: dt.date | None
    """A daily deal's date: in its series' time zone, or else UTC. `null` for other challenges."""
    creator_id: str | None
    """The player who made it. `null` for a daily deal and for an app's challenge."""
    app_id: str | None
    """The app that made it, and whose players alone may start it.

    `null` to a stranger or a guest who reads a day of a private app's series.
    """
    entrants: list[str] | None
    """The only players who may start it, or `null` for everyone."""
    opens_at: dt.datetime
    """The first time to start."""
    closes_at: dt.datetime
    """The last time to start."""
    ends_at: dt.datetime
    """When unfinished attempts expire and the seed is released."""
    winnable: bool
    """Whether the deal was chosen among those that the solver has won."""
    difficulty: DifficultyField
    relaxed: Relaxed
    status: ContestStatus
    """By the service's clock. It is `closed` while it waits for the attempts in play."""
    final: bool
    """Whether nobody can start and nobody is playing, so that it will get no more results."""
    tournament_id: str | None
    """The tournament of which it is a round."""
    round: int | None
    """Its number in that tournament, from 1."""
    series_id: str | None
    """The series of which it is a day. `null` for the public daily deal."""
    commitment: str
    """The SHA-256 of the seed's text in hex."""
    seed: str | None
    """`null` until the challenge has ended."""


class ChallengeSummary(Reply):
    """How a challenge's listed players have done so far, and how the caller compares."""

    started: int
    finished: int
    won: int
    median_moves: int | None
    """Of the wins, and the lower of two middle ones. `null` with no win."""
    rank: int | None
    """The caller's on the board, or `null` if they are not on it."""
    beaten: float | None
    """Of the others who started, the share from 0 to 1 that the caller is ahead of: those ranked
    lower and, if the caller won, those still playing. `null` with no rank, or nobody else.
    """


class ChallengeList(Listing):
    """A page of challenges, newest first. Long lists of entrants make a page shorter."""

    items: list[Challenge]


async def show_challenges(
    database: Database, reader: Reader, *some: stored.Challenge
) -> list[Challenge]:
    entrants = await read_entrants(database, some)
    return [show_challenge(each, entrants, reader, clock.now()) for each in some]


def show_challenge(
    challenge: stored.Challenge, entrants: Mapping[str, list[str]], reader: Reader, now: Instant
) -> Challenge:
    return {
        "id": challenge.id,
        "name": reader.name_of_contest(challenge),
        "variant": challenge.variant,
        "date": None if challenge.date is None else dt.date.fromisoformat(challenge.date),
        "creator_id": challenge.creator_id,
        "entrants": entrants.get(challenge.entrants_id),
        "app_id": challenge.app_id,
        "opens_at": to_datetime(challenge.opens_at),
        "closes_at": to_datetime(challenge.closes_at),
        "ends_at": to_datetime(challenge.ends_at),
        "winnable": challenge.winnable,
        "difficulty": challenge.difficulty,
        "relaxed": challenge.relaxed,
        "status": endings.status_of(challenge, now),
        "final": challenge.final,
        "tournament_id": challenge.tournament_id,
        "round": challenge.round,
        "series_id": challenge.series_id,
        "commitment": commitment(challenge.seed),
        "seed": public_seed(challenge),
    }


def show_summary(summary: Summary) -> ChallengeSummary:
    return {
        "started": summary.started,
        "finished": summary.finished,
        "won": summary.won,
        "median_moves": summary.median_moves,
        "rank": summary.rank,
        "beaten": summary.beaten,
    }
