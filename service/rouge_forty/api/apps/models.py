"""The shapes of an app's users in requests and replies."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from rouge_forty.api.http.fields import MAX_INTEGER, Body, Listing
from rouge_forty.api.players.models import Lifetime, Player, Renaming, TokenFirst
from rouge_forty.features.players.names import fit_name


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
    """A guest's lasting token. That guest becomes the user, with their games, and it ends."""


class SignedIn(TokenFirst, Player):
    """A user's player, and a session token for their page."""

    token_expires_at: datetime


class AppPlayerChanges(Renaming):
    """What to change. A field that is left out stays as it is."""

    hidden: bool | None = None
    """True takes the player off every leaderboard, and false takes that back."""


class AppPlayer(Player):
    """One of an app's players."""

    hidden: bool
    """By the app. The operator can hide them too."""


class AppPlayerList(Listing):
    """A page of an app's players, oldest first."""

    items: list[AppPlayer]
