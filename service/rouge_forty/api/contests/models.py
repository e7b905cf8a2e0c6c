"""The shapes of challenges in requests and replies."""

import datetime as dt
from typing import Annotated

from pydantic import Field

from rouge_forty.api.http.fields import Body, Listing, Moment, Name, Reply, VariantField, VariantId
from rouge_forty.clock import from_datetime, to_datetime
from rouge_forty.features.contests.challenges import MAX_ENTRANTS, Terms
from rouge_forty.features.games.secrecy import public_seed
from rouge_forty.rules import commitment
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store import challenges as stored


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
    closes_at: Moment | None = None
    """The last time to start: in 24 hours unless sent, and in 31 days at most."""
    ends_at: Moment | None = None
    """When attempts expire: an hour after `closes_at` unless sent, and 7 days at most."""
    winnable: bool | None = None
    """Choose among the deals that the solver has won."""

    def terms(self) -> Terms:
        return Terms(
            variant=self.variant or DEFAULT_VARIANT,
            name=self.name,
            closes_at=None if self.closes_at is None else from_datetime(self.closes_at),
            ends_at=None if self.ends_at is None else from_datetime(self.ends_at),
            entrants=self.entrants,
            winnable=bool(self.winnable),
        )


class Challenge(Reply):
    """One secret deal that everyone plays once."""

    id: str
    """Send it as `challenge_id` to `create_game`."""
    name: str | None
    variant: VariantField
    date: dt.date | None
    """A daily deal's UTC date."""
    creator_id: str | None
    """`null` for a daily deal."""
    entrants: list[str] | None
    """The only players who may start it, or `null` for everyone."""
    closes_at: dt.datetime
    """The last time to start."""
    ends_at: dt.datetime
    """When unfinished attempts expire and the seed is released."""
    winnable: bool
    """Whether the deal was chosen among those that the solver has won."""
    commitment: str
    """The SHA-256 of the seed's text in hex."""
    seed: str | None
    """`null` until `ends_at`."""


class ChallengeList(Listing):
    """A page of challenges, newest first. Long lists of entrants make a page shorter."""

    items: list[Challenge]


def show_challenge(challenge: stored.Challenge) -> Challenge:
    return {
        "id": challenge.id,
        "name": challenge.name,
        "variant": challenge.variant,
        "date": None if challenge.date is None else dt.date.fromisoformat(challenge.date),
        "creator_id": challenge.creator_id,
        "entrants": None if challenge.entrants is None else challenge.entrants.split(),
        "closes_at": to_datetime(challenge.closes_at),
        "ends_at": to_datetime(challenge.ends_at),
        "winnable": challenge.winnable,
        "commitment": commitment(challenge.seed),
        "seed": public_seed(challenge),
    }
