"""Who is calling, and whether a route admits them."""

import secrets
from enum import Enum, auto
from functools import cached_property

from starlette.requests import Request

from rouge_forty.api.http.service import Service
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players.profiles import authenticate
from rouge_forty.features.players.readers import Reader
from rouge_forty.store.engine.database import Database
from rouge_forty.store.players import Player


class Access(Enum):
    # Tokens are ignored, and the database is not asked: for health checks.
    UNCHECKED = auto()
    # No token is needed, but one that is sent must be known.
    ANYONE = auto()
    PLAYER = auto()
    # A token is needed and the feature compares it with the game's, which spares a move a query.
    # Only a refusal makes it worth asking whether the token is known at all.
    GAME_OWNER = auto()
    OPERATOR = auto()

    @property
    def refusals(self) -> set[Code]:
        """The codes with which a route can turn a caller away."""
        if self is Access.UNCHECKED:
            return set()
        codes = {Code.UNAUTHENTICATED, Code.UNAVAILABLE}
        return codes | {Code.FORBIDDEN} if self is Access.OPERATOR else codes


_MAY_HIDE_AN_UNKNOWN_TOKEN = (
    Code.MALFORMED_JSON,
    Code.TOO_LARGE,
    Code.INVALID_REQUEST,
    Code.NOT_FOUND,
    Code.FORBIDDEN,
    Code.STILL_SECRET,
)


class IdentifiedRequest(Request):
    # Whoever sent a token, once `identify` has run.
    caller: Player | None = None

    @property
    def service(self) -> Service:
        service: Service = self.scope["state"]["service"]
        return service

    @property
    def database(self) -> Database:
        return self.service.database

    @cached_property
    def sent_token(self) -> str | None:
        header = self.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Refusal(Code.UNAUTHENTICATED, "write the header as Authorization: Bearer TOKEN")
        return token.strip()

    def require_token(self) -> str:
        if self.sent_token is None:
            raise _token_needed()
        return self.sent_token

    @property
    def player(self) -> Player:
        if self.caller is None:
            raise _token_needed()
        return self.caller

    @property
    def reader(self) -> Reader:
        """Who the reply is for."""
        return Reader(is_operator=self._is_operator())

    @property
    def account(self) -> str | None:
        """The id that the caller's shares and allowance go by, or None if that is its address."""
        return None

    @property
    def is_rate_limited(self) -> bool:
        return True

    async def admit(self, access: Access) -> None:
        """Identify the caller as far as the route needs. Raises `Refusal` if they may not call."""
        if access in (Access.PLAYER, Access.GAME_OWNER):
            self.require_token()
        if access in (Access.ANYONE, Access.PLAYER):
            await self.identify()
        if access is Access.OPERATOR:
            await self.require_operator()

    async def check_token_behind(self, access: Access, refusal: Refusal) -> None:
        """Raise the refusal of a bad token, where a route's own refusal may have hidden it."""
        if access is Access.GAME_OWNER and refusal.code in _MAY_HIDE_AN_UNKNOWN_TOKEN:
            await self.identify()

    async def identify(self) -> None:
        """Learn who is calling. A token that is sent but unknown is refused."""
        if self.sent_token is not None and not self._is_operator():
            self.caller = await authenticate(self.database, self.sent_token)

    async def require_operator(self) -> None:
        if self.service.settings.admin_token is None:
            raise Refusal(Code.FORBIDDEN, "operator routes are off: set ROUGE_FORTY_ADMIN_TOKEN")
        if self.sent_token is None:
            raise Refusal(Code.UNAUTHENTICATED, "send the operator's token as a bearer token")
        if not self._is_operator():
            await self.identify()
            raise Refusal(Code.FORBIDDEN, "this route is the operator's, not a player's")

    def _is_operator(self) -> bool:
        expected, sent = self.service.settings.admin_token, self.sent_token
        if expected is None or sent is None:
            return False
        return secrets.compare_digest(sent.encode(), expected.get_secret_value().encode())


def _token_needed() -> Refusal:
    return Refusal(
        Code.UNAUTHENTICATED,
        "this needs Authorization: Bearer TOKEN; POST /v1/players gives you one, with no signup",
    )
