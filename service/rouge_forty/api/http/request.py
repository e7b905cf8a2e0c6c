"""A request as a route sees it: with its caller, its body read as JSON, and the database."""

import secrets
from functools import cached_property
from typing import Any

from starlette.requests import ClientDisconnect, Request

from rouge_forty.api.http import json_body
from rouge_forty.api.http.service import Service
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players.profiles import authenticate
from rouge_forty.store.engine.database import Database
from rouge_forty.store.players import Player


class ApiRequest(Request):
    # Whoever sent a token, once `identify` has run.
    caller: Player | None = None
    _object: dict[str, Any]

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

    async def read_object(self) -> dict[str, Any]:
        """Read the body as JSON, whatever its content type says, so that `curl -d` works."""
        declared = self.headers.get("content-length", "")
        if declared.isdecimal():
            json_body.check_size(int(declared))
        raw = bytearray()
        try:
            async for chunk in self.stream():
                raw += chunk
                json_body.check_size(len(raw))
        except ClientDisconnect:
            raise Refusal(Code.MALFORMED_JSON, "the body broke off") from None
        return json_body.parse_object(bytes(raw))

    def present(self, body: dict[str, Any]) -> None:
        """Have FastAPI ask `json()` for this, as it does only for a body with no content type."""
        self._object = body
        self._body = b"{}"
        self._headers = self.headers.mutablecopy()
        del self._headers["content-type"]

    async def json(self) -> dict[str, Any]:
        return self._object


def _token_needed() -> Refusal:
    return Refusal(
        Code.UNAUTHENTICATED,
        "this needs Authorization: Bearer TOKEN; POST /v1/players gives you one, with no signup",
    )
