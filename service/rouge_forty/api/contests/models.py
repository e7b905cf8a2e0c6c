"""The shapes of challenges in requests and replies."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from rouge_forty import clock
from rouge_forty.api.coaching.fields import DifficultyField, DifficultyName
from rouge_forty.api.http.fields import (
    WHOLE,
    Body,
    Listing,
    Moment,
    Name,
    Reply,
    VariantField,
    VariantId,
)
from rouge_forty.clock import SECOND, Instant, from_datetime, to_datetime
from rouge_forty.errors import invalid
from rouge_forty.features.contests import endings
from rouge_forty.features.contests.owners import read_entrants
from rouge_forty.features.contests.terms import LONGEST_TO_FINISH, MAX_ENTRANTS, Terms
from rouge_forty.features.games.secrecy import public_seed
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


class NewChallenge(ChallengeChanges):
    """A challenge to make. Every field is optional, and `null` means absent."""

    name: Name | None = None
    """A label of 1 to 32 characters."""
    variant: VariantId | None = None
    """`rouge-forty` unless sent."""
    opens_at: Moment | None = None
    """The first time to start: now unless sent or if it is past, and in 365 days at most."""
    closes_at: Moment | None = None
    """The last time to start: 24 hours after `opens_at` unless sent, and 31 days at most."""
    ends_at: Moment | None = None
    """When attempts expire: an hour after `closes_at` unless sent, and 7 days at most."""
    winnable: bool | None = None
    """Choose among the deals that the solver has won."""
    difficulty: DifficultyName | None = None
    """Choose among the winnable deals of this grade."""

    def terms(self) -> Terms:
        if self.difficulty and self.winnable is False:
            raise invalid("difficulty", "this picks a winnable deal, so winnable cannot be false")
        return Terms(
            variant=self.variant or DEFAULT_VARIANT,
            name=self.name,
            opens_at=_instant(self.opens_at),
            closes_at=_instant(self.closes_at),
            ends_at=_instant(self.ends_at),
            entrants=self.entrants,
            winnable=bool(self.winnable or self.difficulty),
            difficulty=self.difficulty,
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
    """`null` to strangers if a private app made it."""
    variant: VariantField
    date: dt.date | None
    """A daily deal's UTC date. `null` for any other challenge."""
    creator_id: str | None
    """The player who made it. `null` for a daily deal and for an app's challenge."""
    app_id: str | None
    """The app that made it, and whose players alone may start it."""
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
    status: ContestStatus
    """By the service's clock. It is `closed` while it waits for the attempts in play."""
    final: bool
    """Whether nobody can start and nobody is playing, so that it will get no more results."""
    tournament_id: str | None
    """The tournament of which it is a round."""
    round: int | None
    """Its number in that tournament, from 1."""
    commitment: str
    """The SHA-256 of the seed's text in hex."""
    seed: str | None
    """`null` until the challenge has ended."""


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
        "status": endings.status_of(challenge, now),
        "final": challenge.final,
        "tournament_id": challenge.tournament_id,
        "round": challenge.round,
        "commitment": commitment(challenge.seed),
        "seed": public_seed(challenge),
    }
