"""A request as a route sees it: with its caller, its body read as JSON, and the database."""

from typing import Any

from starlette.requests import ClientDisconnect

from rouge_forty.api.http import json_body
from rouge_forty.api.http.access import IdentifiedRequest
from rouge_forty.errors import Code, Refusal


class ApiRequest(IdentifiedRequest):
    # How much of the rate allowance the request spends, if the endpoint says. Otherwise it is one
    # on a limited route, and nothing on any other.
    cost: int | None = None
    _object: dict[str, Any]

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
