"""Routes for a player's tokens, and for linking another device."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Header, Path, Request
from pydantic import Field

from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.fields import Body, Listing, Reply, show_time
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import (
    CurrentPlayer,
    LastingPlayer,
    ReplacingPlayer,
    Visitor,
    replacement_proof,
)
from rouge_forty.api.http.service import Db
from rouge_forty.api.players.models import (
    Label,
    Lifetime,
    PlayerWithToken,
    TokenFirst,
    show_with_statistics,
)
from rouge_forty.clock import to_datetime
from rouge_forty.errors import Code
from rouge_forty.features import idempotency
from rouge_forty.features.players import link_codes, tokens
from rouge_forty.features.players.readers import Reader
from rouge_forty.features.players.replacement import replace_tokens
from rouge_forty.store import tokens as stored

router = APIRouter(prefix="/v1/players", tags=["Players"], route_class=ApiRoute)

TokenId = Annotated[str, Path(alias="id", description="The token's `id`, not the token itself.")]
RepeatKey = Annotated[
    str | None,
    Header(alias=idempotency.HEADER, description="Random text, which a repeat must send too."),
]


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


@router.post(
    "/me/tokens",
    response_description="The new token.",
    status_code=201,
    responses=problems(Code.TOO_MANY_TOKENS),
)
async def create_token(
    database: Db, caller: LastingPlayer, _: Allowance, body: NewToken
) -> CreatedToken:
    """Add a token, up to 100. One that expires is a session token, which is safe to give a page.

    A session token plays, reads, makes contests and can end itself. It cannot change the player or
    their other tokens.
    """
    issued = await tokens.create_token(database, caller, body.label, body.expires_in)
    return {"token": issued.text, **show_token(issued.token)}


@router.get("/me/tokens", response_description="A page of the caller's tokens.")
async def list_tokens(
    database: Db, caller: CurrentPlayer, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> TokenList:
    """The caller's live tokens, without the tokens themselves."""
    page = await tokens.list_tokens(database, caller.holder.player, cursor, limit)
    items = [show_token(token, token.id == caller.holder.token.id) for token in page.items]
    return {"items": items, "next_cursor": page.next_cursor}


@router.delete("/me/tokens/{id}", response_description="It has ended.", status_code=204)
async def end_token(database: Db, caller: CurrentPlayer, token_id: TokenId) -> None:
    """End a token, unless it is the last lasting one. A session token can end only itself."""
    await tokens.end_token(database, caller, token_id)


@router.post("/me/token", response_description="The caller, and their new token.")
async def replace_token(
    request: Request, database: Db, caller: ReplacingPlayer, _: RepeatKey = None
) -> PlayerWithToken:
    """Get a new token, and end all the player's others and their link code at once.

    If the reply is lost, repeat the request within ten minutes, with the same `Idempotency-Key` or,
    if you sent none, from the same address. That works until the new token is first used.
    """
    shown = await show_with_statistics(database, caller.holder.player, caller.reader)
    return {"token": await replace_tokens(database, caller, replacement_proof(request)), **shown}


@router.post("/me/link-code", response_description="The code.", status_code=201)
async def create_link_code(database: Db, caller: LastingPlayer) -> LinkCode:
    """Make a code that links one device within ten minutes. It ends the code before it."""
    code = await link_codes.create_link_code(database, caller)
    return {"code": code.text, "expires_at": to_datetime(code.expires_at)}


@router.post(
    "/link",
    response_description="The code's player, and a new lasting token.",
    status_code=201,
    responses=problems(Code.NOT_FOUND, Code.TOO_MANY_TOKENS),
)
async def link_device(
    database: Db, caller: Visitor, _: Allowance, body: DeviceLink
) -> PlayerWithToken:
    """Trade a link code for a token. A wrong, used or old code is `not_found`."""
    # Read first, so that a wrong code costs the writer nothing and a right one is never wasted.
    player = await database.read(link_codes.player_of_code, body.code)
    shown = await show_with_statistics(database, player, Reader.of(player))
    issued = await link_codes.use_link_code(database, caller, body.code, body.label)
    return {"token": issued.text, **shown}
