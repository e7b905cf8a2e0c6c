"""The dependencies that say who may call a route. The spec's `security` follows from them.

A banned player may write nowhere, unless the dependency's name says so.
"""

import secrets
from typing import Annotated, Any

from fastapi import Depends, Request, Security
from fastapi.security import HTTPBearer
from pydantic import SecretStr

from rouge_forty import ids, sharing
from rouge_forty.api.http.service import service_of
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players import credentials
from rouge_forty.features.players.callers import Caller
from rouge_forty.rate_limit import Storage

# Where a request keeps its caller, since the dependencies of a large one run more than once.
IDENTIFIED = "rouge_forty.caller"
_MAY_HIDE_A_BAD_TOKEN = (
    Code.MALFORMED_JSON,
    Code.TOO_LARGE,
    Code.INVALID_REQUEST,
    Code.NOT_FOUND,
    Code.FORBIDDEN,
    Code.STILL_SECRET,
)


_PLAYERS_SCHEME: dict[str, Any] = {
    "scheme_name": "token",
    "description": "A player's token, from `create_game` or `create_player`.",
}


def _listed(**scheme: Any) -> object:
    """Return a dependency that lists one kind of token in the spec. `identify` is what reads it."""
    return Security(HTTPBearer(**scheme, auto_error=False))


_Token = Annotated[object, _listed(**_PLAYERS_SCHEME)]
_Key = Annotated[object, _listed(scheme_name="app", description="An app's key, from `create_app`.")]
_AdminToken = Annotated[
    object, _listed(scheme_name="operator", description="The value of `ROUGE_FORTY_ADMIN_TOKEN`.")
]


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


def storage_of(request: Request) -> Storage:
    return Storage(service_of(request).storage_limiter, sharing.caller.get())


async def identify(request: Request) -> Caller:
    """Return who is calling. No token is needed, but one that is sent must be known."""
    caller: Caller | None = request.scope.get(IDENTIFIED)
    if caller is not None:
        return caller
    sent, service = sent_token(request), service_of(request)
    database = service.database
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
        caller = caller._replace(storage=storage_of(request))
    request.scope[IDENTIFIED] = caller
    return caller


Anyone = Annotated[Caller, Depends(identify)]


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


def _check_may_write(request: Request, caller: Caller) -> None:
    if request.method != "GET":
        if caller.app:
            raise _player_needed(caller)
        if caller.player and not caller.player.may_play:
            raise credentials.banned()


async def visitor(request: Request, caller: Anyone) -> Caller:
    """Admit anyone, but an app key only to read."""
    _check_may_write(request, caller)
    return caller


async def current_player(request: Request, caller: Anyone, _: _Token) -> Caller:
    _check_may_write(request, caller)
    return require_player(caller)


def _with_lasting_token(caller: Caller) -> Caller:
    if not caller.holder.token.is_lasting:
        raise Refusal(Code.FORBIDDEN, "a session token cannot do this; send a lasting one")
    return caller


async def lasting_player(caller: Annotated[Caller, Depends(current_player)]) -> Caller:
    return _with_lasting_token(caller)


async def lasting_player_even_if_banned(caller: Anyone, _: _Token) -> Caller:
    return _with_lasting_token(require_player(caller))


async def player_or_app(request: Request, caller: Anyone, _: _Token, __: _Key) -> Caller:
    return caller if caller.app else await current_player(request, caller, None)


async def current_app(caller: Anyone, _: _Key) -> Caller:
    if caller.app:
        return caller
    if caller.is_stranger:
        raise Refusal(Code.UNAUTHENTICATED, "send your app's key as a bearer token")
    whose = "the operator's" if caller.is_operator else "a player's"
    raise Refusal(Code.FORBIDDEN, f"this needs an app key, not {whose} token")


async def app_or_operator(caller: Anyone, _: _Key, __: _AdminToken) -> Caller:
    return caller if caller.is_operator else await current_app(caller, None)


async def _operator_routes_are_on(request: Request, _: _AdminToken) -> None:
    if service_of(request).settings.admin_token is None:
        raise Refusal(Code.FORBIDDEN, "operator routes are off: set ROUGE_FORTY_ADMIN_TOKEN")


async def operator(_: Annotated[None, Depends(_operator_routes_are_on)], caller: Anyone) -> None:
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


class _UncheckedToken(HTTPBearer):
    """Gives the token unchecked, for a feature that compares it with the game's own.

    That spares a move a query. If the request is refused, `refusal_of_token` has the last word.
    """

    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        if (token := sent_token(request)) is None:
            raise _player_needed(Caller())
        request.scope["rouge_forty.is_token_unchecked"] = True
        return token


async def refusal_of_token(request: Request, refusal: Refusal) -> Refusal | None:
    """Return the refusal that an unchecked token deserves, where another may have hidden it."""
    if "rouge_forty.is_token_unchecked" in request.scope and refusal.code in _MAY_HIDE_A_BAD_TOKEN:
        try:
            _check_may_write(request, caller := await identify(request))
        except Refusal as of_token:
            return of_token
        if caller.is_operator and refusal.code is Code.FORBIDDEN:
            return Refusal(Code.FORBIDDEN, _player_needed(caller).detail)
    return None


player_token = _UncheckedToken(**_PLAYERS_SCHEME)

Visitor = Annotated[Caller, Depends(visitor)]
CurrentPlayer = Annotated[Caller, Depends(current_player)]
LastingPlayer = Annotated[Caller, Depends(lasting_player)]
PlayerOrApp = Annotated[Caller, Depends(player_or_app)]
CurrentApp = Annotated[Caller, Depends(current_app)]
AppOrOperator = Annotated[Caller, Depends(app_or_operator)]
PlayerToken = Annotated[str, Depends(player_token)]
