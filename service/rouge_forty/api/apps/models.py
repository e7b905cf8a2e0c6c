"""The shapes of an app's users in requests and replies."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from rouge_forty.api.http.fields import MAX_INTEGER, Body, Listing
from rouge_forty.api.players.models import Lifetime, Player, Renaming, TokenFirst, show_player
from rouge_forty.features.players.names import fit_name
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import players as stored
from rouge_forty.store.statistics import Stats


def _integer_as_text(value: object) -> object:
    if isinstance(value, float):
        # Past this, two users' ids could have been rounded to one.
        if not value.is_integer() or abs(value) > MAX_INTEGER:
            raise ValueError("send this id as text, or as an integer with no point or exponent")
        value = int(value)
    return str(value) if type(value) is int else value


def _number_as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


def _check_storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("an id cannot hold the character U+0000")
    return text


ExternalId = Annotated[
    str,
    Field(min_length=1, max_length=128),
    AfterValidator(_check_storable),
    BeforeValidator(_integer_as_text),
]


class SignIn(Body):
    """A user to sign in. `name`, `bot` and `guest_token` count only the first time."""

    external_id: ExternalId
    """Your own id for the user, compared exactly. An integer is taken as its decimal text."""
    name: Annotated[str, AfterValidator(fit_name), BeforeValidator(_number_as_text)] | None = None
    """A label in any script. It is cut to 32 characters, and those that no name may hold go."""
    bot: bool | None = None
    """Whether a program makes this player's moves."""
    expires_in: Lifetime | None = None
    """The token's life in seconds, up to 365 days. A day unless sent."""
    guest_token: str | None = None
    """The lasting token of a guest: yours, or one with no app. They become the user, with their
    games and streaks, and it ends.
    """


class User(Player):
    # A docstring would not be inherited.
    may_play: Annotated[
        bool, Field(description="False under your ban or the operator's. They can still read.")
    ]


class SignedIn(TokenFirst, User):
    """A user's player, and a session token for their page."""

    token_expires_at: datetime


class AppPlayerChanges(Renaming):
    """What to change. A field that is left out stays as it is."""

    hidden: bool | None = None
    """True takes the player off every leaderboard, and false takes that back."""
    banned: bool | None = None
    """True also forbids them every write, moves included."""


class AppPlayer(User):
    """One of an app's players."""

    hidden: bool
    """By the app. The operator can hide them too."""
    banned: bool
    """By the app. The operator can ban them too."""


class AppPlayerList(Listing):
    """A page of an app's players, oldest first."""

    items: list[AppPlayer]


def show_user(player: stored.Player, stats: Sequence[Stats], reader: Reader) -> User:
    return {**show_player(player, stats, reader), "may_play": player.may_play}


def show_app_player(player: stored.Player, stats: Sequence[Stats], reader: Reader) -> AppPlayer:
    return {
        **show_user(player, stats, reader),
        "hidden": player.hidden_by_app,
        "banned": player.banned_by_app,
    }
