"""The dependencies that say who may call a route. The spec's `security` follows from them.

A banned player may write nowhere, unless the dependency's name says so.
"""

import secrets
from typing import Annotated

from fastapi import Request
from pydantic import SecretStr

from rouge_forty import ids, sharing
from rouge_forty.api.http.service import Db, needs, service_of
from rouge_forty.errors import Code, Refusal
from rouge_forty.features import idempotency
from rouge_forty.features.players import credentials
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.replacement import find_replacement
from rouge_forty.rate_limit import Storage


def sent_token(request: Request) -> str | None:
    """Return the bearer token. A Basic login belongs to a proxy in front, and is ignored."""
    for header in request.headers.getlist("authorization"):
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() == "bearer" and token:
            return token.strip()
        if scheme.lower() != "basic":
            raise Refusal(Code.UNAUTHENTICATED, "write the header as Authorization: Bearer TOKEN")
    return None


def _matches(sent: str, expected: SecretStr | None) -> bool:
    return expected is not None and secrets.compare_digest(
        sent.encode(), expected.get_secret_value().encode()
    )


async def identify(request: Request, database: Db) -> Caller:
    """Return who is calling. No token is needed, but one that is sent must be known."""
    sent, service = sent_token(request), service_of(request)
    if sent is None:
        caller = Caller()
    elif _matches(sent, service.settings.admin_token):
        caller = Caller(is_operator=True)
    elif sent.startswith(ids.APP_KEY_PREFIX):
        app = await credentials.authenticate_app(database, sent)
        caller = Caller(app=app, credential=ids.hash_token(sent))
    else:
        player, token = await credentials.authenticate_player(database, sent)
        caller = Caller(player, token, credential=token.token_hash)
    if account := caller.account:
        sharing.caller.set(account)
    if request.method != "GET" and not caller.is_unlimited:
        return caller._replace(storage=Storage(service.storage_limiter, sharing.caller.get()))
    return caller


Anyone = Annotated[Caller, needs(identify)]


def require_player(caller: Caller) -> Caller:
    if caller.player is None:
        raise _player_needed(caller)
    return caller


def _player_needed(caller: Caller) -> Refusal:
    if caller.app:
        return Refusal(
            Code.FORBIDDEN,
            "this needs a player's token, not an app key; POST /v1/app/players gives you one",
        )
    wanted = (
        "a player's token, not the operator's"
        if caller.is_operator
        else "Authorization: Bearer TOKEN"
    )
    return Refusal(
        Code.UNAUTHENTICATED, f"this needs {wanted}; POST /v1/players gives you one, with no signup"
    )


async def visitor(request: Request, caller: Anyone) -> Caller:
    """Admit anyone, but an app key or a banned player only to read."""
    if request.method != "GET":
        if caller.app:
            raise _player_needed(caller)
        if caller.player and not caller.player.may_play:
            raise credentials.banned()
    return caller


async def current_player(request: Request, caller: Anyone) -> Caller:
    return require_player(await visitor(request, caller))


async def moving_player(request: Request, caller: Anyone) -> Caller:
    """Admit a player. The operator gets 403, as does anyone who moves in another's game."""
    if caller.is_operator:
        raise Refusal(Code.FORBIDDEN, _player_needed(caller).detail)
    return await current_player(request, caller)


async def lasting_player_even_if_banned(caller: Anyone) -> Caller:
    if not require_player(caller).holder.token.is_lasting:
        raise Refusal(Code.FORBIDDEN, "a session token cannot do this; send a lasting one")
    return caller


async def lasting_player(request: Request, caller: Anyone) -> Caller:
    return await lasting_player_even_if_banned(await visitor(request, caller))


def replacement_proof(request: Request) -> str:
    """Return what a repeat of `replace_token` must have in common with the first request."""
    key = request.headers.get(idempotency.HEADER, "").strip(' "')
    return f"{sent_token(request)} " + (f"key {key}" if key else f"from {sharing.caller.get()}")


async def replacing_player(request: Request, database: Db) -> Caller:
    """Admit a lasting token, or one that this very request has just replaced."""
    try:
        caller = await identify(request, database)
    except Refusal:
        if not (repeated := await database.read(find_replacement, replacement_proof(request))):
            raise
        caller = Caller(*repeated.holder, credential=ids.hash_token(str(sent_token(request))))
    return await lasting_player(request, caller)


async def player_or_app(request: Request, caller: Anyone) -> Caller:
    return caller if caller.app else await current_player(request, caller)


async def current_app(caller: Anyone) -> Caller:
    if caller.app:
        return caller
    if caller.is_stranger:
        raise Refusal(Code.UNAUTHENTICATED, "send your app's key as a bearer token")
    whose = "the operator's" if caller.is_operator else "a player's"
    raise Refusal(Code.FORBIDDEN, f"this needs an app key, not {whose} token")


async def app_or_operator(caller: Anyone) -> Caller:
    return caller if caller.is_operator else await current_app(caller)


async def _operator_routes_are_on(request: Request) -> None:
    if service_of(request).settings.admin_token is None:
        raise Refusal(Code.FORBIDDEN, "operator routes are off: set ROUGE_FORTY_ADMIN_TOKEN")


async def operator(_: Annotated[None, needs(_operator_routes_are_on)], caller: Anyone) -> None:
    if caller.is_stranger:
        raise Refusal(Code.UNAUTHENTICATED, "send the operator's token as a bearer token")
    if not caller.is_operator:
        whose = "an app's" if caller.app else "a player's"
        raise Refusal(Code.FORBIDDEN, f"this route is the operator's, not {whose}")


async def metrics_reader(request: Request) -> None:
    """Admit by the settings alone, so that metrics can be read while the database is down."""
    sent, settings = sent_token(request) or "", service_of(request).settings
    if not (_matches(sent, settings.metrics_token) or _matches(sent, settings.admin_token)):
        raise Refusal(
            Code.UNAUTHENTICATED,
            "send ROUGE_FORTY_METRICS_TOKEN, or the operator's token, as a bearer token",
        )


Visitor = Annotated[Caller, needs(visitor)]
CurrentPlayer = Annotated[Caller, needs(current_player)]
MovingPlayer = Annotated[Caller, needs(moving_player)]
LastingPlayer = Annotated[Caller, needs(lasting_player)]
ReplacingPlayer = Annotated[Caller, needs(replacing_player)]
PlayerOrApp = Annotated[Caller, needs(player_or_app)]
CurrentApp = Annotated[Caller, needs(current_app)]
AppOrOperator = Annotated[Caller, needs(app_or_operator)]
