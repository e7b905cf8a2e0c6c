"""A request whose body is a JSON object whatever its content type says, so that `curl -d` works."""

from typing import Any

from fastapi import Request
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect

from rouge_forty.api.http import json_body
from rouge_forty.api.http.buffers import check_was_buffered
from rouge_forty.errors import Code, Refusal


class JsonRequest(Request):
    """Call `receive_all`, then `parse`. FastAPI then finds the results in `body` and `json`."""

    def __init__(self, plain: Request, has_body: bool) -> None:
        super().__init__(plain.scope, plain.receive)
        self._raw = b""
        self._object: dict[str, Any] = {}
        # FastAPI takes a body for JSON if it has no content type.
        sent = [each for each in plain.scope["headers"] if each[0] != b"content-type"]
        self._untyped_headers = Headers(raw=sent)
        length = self.headers.get("content-length", "") if has_body else "0"
        # None if it comes in chunks, or over HTTP/2 with no length.
        self._declared = int(length.lstrip("0")[:20] or 0) if length.isdecimal() else None

    @property
    def headers(self) -> Headers:
        return self._untyped_headers

    def may_exceed(self, size: int) -> bool:
        """Tell whether the body and the query may be larger than `size`, or are held back."""
        if self._declared is None or (self._declared and "expect" in self.headers):
            return True
        return self._declared + len(self.scope["query_string"]) > size

    async def receive_all(self) -> int:
        """Wait for the whole body, and return its size with the query's. Raises `Refusal`."""
        if self._declared != 0:
            json_body.check_size(self._declared or 0)
            raw = bytearray()
            try:
                async for chunk in self.stream():
                    raw += chunk
                    json_body.check_size(len(raw))
            except ClientDisconnect:
                raise _broken_off() from None
            check_was_buffered(self.scope)
            if not raw and self._announced_a_body():
                raise _broken_off()
            self._raw = bytes(raw)
        return len(self._raw) + len(self.scope["query_string"])

    def parse(self) -> dict[str, Any]:
        if self._raw:
            self._object = json_body.parse_object(self._raw)
        return self._object

    async def body(self) -> bytes:
        return self._raw or b"{}"

    async def json(self) -> dict[str, Any]:
        return self._object

    def _announced_a_body(self) -> bool:
        """Tell whether there should be a body. Plain uvicorn drops one that has `Upgrade`."""
        is_chunked_offer = "transfer-encoding" in self.headers and "upgrade" in self.headers
        return bool(self._declared) or is_chunked_offer


def _broken_off() -> Refusal:
    return Refusal(Code.MALFORMED_JSON, "the body that the request announced did not arrive")
