"""A request as a route sees it: with its caller, its body read as JSON, and what it costs."""

from typing import Any

from starlette.requests import ClientDisconnect

from rouge_forty.api.http import json_body
from rouge_forty.api.http.access import IdentifiedRequest
from rouge_forty.api.http.addresses import caller_at
from rouge_forty.api.http.buffers import check_was_buffered
from rouge_forty.api.http.rate_limit import Bill
from rouge_forty.errors import Code, Refusal


class ApiRequest(IdentifiedRequest):
    # Open while a rate limit applies to the request.
    bill: Bill | None = None
    _cost: int | None = None
    _raw = b""
    _object: dict[str, Any]

    @property
    def cost(self) -> int | None:
        """How much of the rate allowance the request spends.

        None means one on a limited route, and nothing on any other. Set it before anything is
        stored: a caller who leaves then still pays, and on a limited route a higher cost raises
        `Refusal` if requests beside this one have meanwhile spent all that was left.
        """
        return self._cost

    @cost.setter
    def cost(self, cost: int | None) -> None:
        self._cost = cost
        if self.bill is not None:
            total = 1 if cost is None else cost
            settle = self.bill.ask_for if total > self.bill.total else self.bill.set_total
            settle(total)

    def new_bill(self) -> Bill | None:
        """Return a bill on the caller's allowance, or None if the caller has no limit."""
        if not self.is_rate_limited:
            return None
        who = self.account or caller_at(self.scope.get("client"))
        return self.service.rate_limiter.bill_for(who)

    async def receive_body(self) -> int:
        """Wait for the whole body, and return its size. Raises `Refusal`."""
        declared = self.headers.get("content-length", "")
        if declared.isdecimal():
            json_body.check_size(int(declared))
        chunks, size = [], 0
        try:
            async for chunk in self.stream():
                chunks.append(chunk)
                json_body.check_size(size := size + len(chunk))
        except ClientDisconnect:
            raise _broken_off() from None
        check_was_buffered(self.scope)
        if not size and self._lost_its_body(declared):
            raise _broken_off()
        self._raw = b"".join(chunks)
        return size

    def parse_body(self) -> dict[str, Any]:
        """Read the body as JSON, whatever its content type says, so that `curl -d` works."""
        self._object = json_body.parse_object(self._raw)
        return self._object

    async def body(self) -> bytes:
        """Return the body that was received. FastAPI asks for `json()` only if it is not empty."""
        return self._raw or b"{}"

    async def json(self) -> dict[str, Any]:
        return self._object

    def _lost_its_body(self, declared: str) -> bool:
        """Tell whether a body was announced. Plain uvicorn drops one that comes with `Upgrade`."""
        if declared.isdecimal():
            return int(declared) > 0
        return "transfer-encoding" in self.headers and "upgrade" in self.headers


def _broken_off() -> Refusal:
    return Refusal(Code.MALFORMED_JSON, "the body that the request announced did not arrive")
