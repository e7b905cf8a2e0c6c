"""Routes for a player's tokens, and for linking another device."""

from datetime import datetime
from typing import Annotated

from fastapi import Path
from pydantic import Field

from rouge_forty.api.http.access import Access
from rouge_forty.api.http.fields import Body, Listing, Reply, show_time
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.players import routes as players
from rouge_forty.api.players.models import (
    Label,
    Lifetime,
    PlayerWithToken,
    TokenFirst,
    show_with_statistics,
)
from rouge_forty.clock import to_datetime
from rouge_forty.errors import Code
from rouge_forty.features.players import link_codes, tokens
from rouge_forty.store import tokens as stored

routes = Routes(players.routes.tag, players.routes.description)

TokenId = Annotated[str, Path(alias="id", description="The token's `id`, not the token itself.")]


class NewToken(Body):
    """A token to add."""

    label: Label | None = None
    """Up to 100 characters to tell it by, such as the device's name."""
    expires_in: Lifetime | None = None
    """Seconds, up to 365 days, which make it a session token. Left out, it lasts."""


class Token(Reply):
    """One of a player's tokens."""

    id: str
    label: str | None
    created_at: datetime
    expires_at: datetime | None
    """`null` for a lasting token."""
    current: bool
    """Whether this request was sent with it."""


class CreatedToken(TokenFirst, Token):
    """A new token."""


class TokenList(Listing):
    """A page of live tokens, oldest first."""

    items: list[Token]


class LinkCode(Reply):
    """A code to type on another device. Whoever has it can become this player."""

    code: str
    expires_at: datetime


class DeviceLink(Body):
    """A link code to use."""

    code: Annotated[str, Field(max_length=100)]
    """Case, spaces and hyphens are ignored."""
    label: Label | None = None
    """Up to 100 characters to tell the new token by, such as the device's name."""


def show_token(token: stored.Token, current: bool = False) -> Token:
    return {
        "id": token.id,
        "label": token.label,
        "created_at": to_datetime(token.created_at),
        "expires_at": show_time(token.expires_at),
        "current": current,
    }


@routes.add(
    "POST /v1/players/me/tokens",
    "The new token.",
    Access.LASTING_TOKEN,
    [Code.TOO_MANY_TOKENS],
    rate_limited=True,
    status_code=201,
)
async def create_token(request: ApiRequest, body: NewToken) -> CreatedToken:
    """Add a token, up to 100. One that expires is a session token, which is safe to give a page.

    A session token plays, reads, makes contests and can end itself. It cannot change the player or
    their other tokens.
    """
    issued = await tokens.create_token(request.database, request.token, body.label, body.expires_in)
    return {"token": issued.text, **show_token(issued.token)}


@routes.add("GET /v1/players/me/tokens", "A page of the caller's tokens.", Access.PLAYER)
async def list_tokens(
    request: ApiRequest, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> TokenList:
    """The caller's live tokens, without the tokens themselves."""
    page = await tokens.list_tokens(request.database, request.player, cursor, limit)
    items = [show_token(token, token.id == request.token.id) for token in page.items]
    return {"items": items, "next_cursor": page.next_cursor}


@routes.add("DELETE /v1/players/me/tokens/{id}", "It has ended.", Access.PLAYER, status_code=204)
async def end_token(request: ApiRequest, token_id: TokenId) -> None:
    """End a token, unless it is the last lasting one. A session token can end only itself."""
    await tokens.end_token(request.database, request.token, token_id)


@routes.add("POST /v1/players/me/token", "The caller, and their new token.", Access.LASTING_TOKEN)
async def replace_token(request: ApiRequest) -> PlayerWithToken:
    """Get a new token, and end all the player's others and their link code at once.

    If this reply is lost, so is the player. To change a token at no risk, add one and then end the
    old one.
    """
    # Read first: once the token is replaced, nothing may keep it from the caller.
    shown = await show_with_statistics(request.database, request.player, request.reader)
    issued = await tokens.replace_tokens(request.database, request.token)
    return {"token": issued.text, **shown}


@routes.add("POST /v1/players/me/link-code", "The code.", Access.LASTING_TOKEN, status_code=201)
async def create_link_code(request: ApiRequest) -> LinkCode:
    """Make a code that links one device within ten minutes. It ends the code before it."""
    code = await link_codes.create_link_code(request.database, request.token)
    return {"code": code.text, "expires_at": to_datetime(code.expires_at)}


@routes.add(
    "POST /v1/players/link",
    "The code's player, and a new lasting token.",
    refusals=[Code.NOT_FOUND, Code.TOO_MANY_TOKENS],
    rate_limited=True,
    status_code=201,
)
async def link_device(request: ApiRequest, body: DeviceLink) -> PlayerWithToken:
    """Trade a link code for a token. A wrong, used or old code is `not_found`."""
    # Read first, so that a wrong code costs the writer nothing and a right one is never wasted.
    player = await request.database.read(link_codes.player_of_code, body.code)
    shown = await show_with_statistics(request.database, player, request.reader)
    issued = await link_codes.use_link_code(request.database, body.code, body.label)
    return {"token": issued.text, **shown}
