"""Who is calling, and whether a route admits them."""

import secrets
from enum import Enum, auto
from functools import cached_property

from starlette.requests import Request

from rouge_forty import ids
from rouge_forty.api.http.service import Service
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players import credentials
from rouge_forty.features.players.readers import Reader
from rouge_forty.store.apps import App
from rouge_forty.store.engine.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tokens import Token

_READING_METHODS = ("GET", "HEAD", "OPTIONS")


class Access(Enum):
    """Who may call a route. A banned player may write nowhere, unless the name says so."""

    # Tokens are ignored, and the database is not asked: for health checks.
    UNCHECKED = auto()
    # No token is needed, but one that is sent must be known. An app key may only read.
    ANYONE = auto()
    PLAYER = auto()
    # A token is needed and the feature compares it with the game's, which spares a move a query.
    # Only a refusal makes it worth asking whether the token is known at all.
    GAME_OWNER = auto()
    # A player, but not with a session token.
    LASTING_TOKEN = auto()
    LASTING_TOKEN_EVEN_IF_BANNED = auto()
    PLAYER_OR_APP = auto()
    APP = auto()
    OPERATOR = auto()

    def refusals_for(self, method: str) -> set[Code]:
        """Return the codes with which a route can turn a caller away."""
        if self is Access.UNCHECKED:
            return set()
        codes = {Code.UNAUTHENTICATED, Code.UNAVAILABLE}
        admits_all = self in (Access.ANYONE, Access.PLAYER_OR_APP) and method in _READING_METHODS
        return codes if admits_all else codes | {Code.FORBIDDEN}


_NEEDS_LASTING_TOKEN = (Access.LASTING_TOKEN, Access.LASTING_TOKEN_EVEN_IF_BANNED)
_MAY_HIDE_A_BAD_TOKEN = (
    Code.MALFORMED_JSON,
    Code.TOO_LARGE,
    Code.INVALID_REQUEST,
    Code.NOT_FOUND,
    Code.FORBIDDEN,
    Code.STILL_SECRET,
)


class IdentifiedRequest(Request):
    # Set by `identify`: the player who sent a token, and that token, or the app that sent its key.
    caller: Player | None = None
    _token: Token | None = None
    calling_app: App | None = None

    @property
    def service(self) -> Service:
        service: Service = self.scope["state"]["service"]
        return service

    @property
    def database(self) -> Database:
        return self.service.database

    @cached_property
    def sent_token(self) -> str | None:
        """The bearer token. A Basic login belongs to a proxy in front, and is ignored."""
        for name, header in self.scope["headers"]:
            if name != b"authorization":
                continue
            scheme, _, token = str(header, "latin-1").strip().partition(" ")
            if scheme.lower() == "bearer" and token:
                return token.strip()
            if scheme.lower() != "basic":
                raise Refusal(
                    Code.UNAUTHENTICATED, "write the header as Authorization: Bearer TOKEN"
                )
        return None

    def require_token(self) -> str:
        if self.sent_token is None:
            raise self._player_needed()
        return self.sent_token

    @property
    def player(self) -> Player:
        """The calling player. Raises `Refusal` if the caller is anyone else."""
        if self.caller is None:
            raise self._player_needed()
        return self.caller

    @property
    def token(self) -> Token:
        """The calling player's token. Raises `Refusal` if the caller is anyone else."""
        if self._token is None:
            raise self._player_needed()
        return self._token

    def require_app(self) -> App:
        if self.calling_app is None:
            raise self._app_needed()
        return self.calling_app

    @property
    def player_or_app(self) -> Player | App:
        return self.calling_app or self.player

    @property
    def credential(self) -> str | None:
        """The hash of the caller's token or app key, to ask `credentials.still_live` about."""
        return ids.hash_token(self.require_token()) if self.caller or self.calling_app else None

    @property
    def reader(self) -> Reader:
        """Who the reply is for."""
        return Reader(self.calling_app.id if self.calling_app else None, self._is_operator)

    @property
    def account(self) -> str | None:
        """The id that the caller's shares and allowance go by, or None if that is its address."""
        if self.calling_app:
            return self.calling_app.id
        return self.caller.id if self.caller and self.caller.app_id else None

    @property
    def is_rate_limited(self) -> bool:
        return not (self.calling_app or self._is_operator)

    async def admit(self, access: Access) -> None:
        """Identify the caller as far as the route needs. Raises `Refusal` if they may not call."""
        if access is Access.GAME_OWNER:
            self.require_token()
        elif access is Access.OPERATOR:
            await self.require_operator()
        elif access is not Access.UNCHECKED:
            await self.identify()
            self._check_caller(access)

    async def check_token_behind(self, access: Access, refusal: Refusal) -> None:
        """Raise the refusal of a bad token, where a route's own refusal may have hidden it."""
        if access is Access.GAME_OWNER and refusal.code in _MAY_HIDE_A_BAD_TOKEN:
            await self.identify()
            if not self._is_operator:
                self._check_caller(Access.PLAYER)
            elif refusal.code is Code.FORBIDDEN:
                raise Refusal(Code.FORBIDDEN, self._player_needed().detail)

    async def identify(self) -> None:
        """Learn who is calling. A token that is sent but unknown is refused."""
        sent = self.sent_token
        if sent is None or self._is_operator:
            return
        if sent.startswith(ids.APP_KEY_PREFIX):
            self.calling_app = await credentials.authenticate_app(self.database, sent)
        else:
            self.caller, self._token = await credentials.authenticate_player(self.database, sent)

    async def require_operator(self) -> None:
        if self.service.settings.admin_token is None:
            raise Refusal(Code.FORBIDDEN, "operator routes are off: set ROUGE_FORTY_ADMIN_TOKEN")
        if self.sent_token is None:
            raise Refusal(Code.UNAUTHENTICATED, "send the operator's token as a bearer token")
        if not self._is_operator:
            await self.identify()
            whose = "an app's" if self.calling_app else "a player's"
            raise Refusal(Code.FORBIDDEN, f"this route is the operator's, not {whose}")

    def _check_caller(self, access: Access) -> None:
        is_write = self.method not in _READING_METHODS
        if self.calling_app:
            is_public_read = access is Access.ANYONE and not is_write
            if not is_public_read and access not in (Access.APP, Access.PLAYER_OR_APP):
                raise self._player_needed()
        elif access is Access.APP:
            raise self._app_needed()
        elif self.caller is None:
            if access is not Access.ANYONE:
                raise self._player_needed()
        elif self.caller.banned and is_write and access is not Access.LASTING_TOKEN_EVEN_IF_BANNED:
            raise credentials.banned()
        elif access in _NEEDS_LASTING_TOKEN and not self.token.is_lasting:
            raise Refusal(Code.FORBIDDEN, "a session token cannot do this; send a lasting one")

    def _player_needed(self) -> Refusal:
        if self.calling_app:
            return Refusal(
                Code.FORBIDDEN,
                "this needs a player's token, not an app key; POST /v1/app/players gives you one",
            )
        wanted = (
            "a player's token, not the operator's"
            if self._is_operator
            else "Authorization: Bearer TOKEN"
        )
        return Refusal(
            Code.UNAUTHENTICATED,
            f"this needs {wanted}; POST /v1/players gives you one, with no signup",
        )

    def _app_needed(self) -> Refusal:
        if self.sent_token is None:
            return Refusal(Code.UNAUTHENTICATED, "send your app's key as a bearer token")
        whose = "the operator's" if self._is_operator else "a player's"
        return Refusal(Code.FORBIDDEN, f"this needs an app key, not {whose} token")

    @property
    def _is_operator(self) -> bool:
        expected, sent = self.service.settings.admin_token, self.sent_token
        if expected is None or sent is None:
            return False
        return secrets.compare_digest(sent.encode(), expected.get_secret_value().encode())
