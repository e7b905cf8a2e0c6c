"""A request as a route sees it: with its caller, its body read as JSON, and what it costs."""

from typing import Any
from urllib.parse import parse_qs

from starlette.requests import empty_receive
from starlette.types import Receive, Scope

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

    def __init__(self, scope: Scope, receive: Receive = empty_receive) -> None:
        super().__init__(scope, receive)
        # Filled in by `parse`.
        self.sent_query: dict[str, list[str]] = {}
        self.sent_object: dict[str, Any] = {}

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

    def header(self, name: bytes) -> str | None:
        """Return a header by its name in lower case, more quickly than `headers.get` does."""
        for each, value in self.scope["headers"]:
            if each == name:
                return str(value, "latin-1")
        return None

    async def receive_body(self) -> int:
        """Wait for the whole body, and return its size. Raises `Refusal`."""
        declared = self.header(b"content-length") or ""
        if declared.isdecimal():
            json_body.check_size(int(declared))
        raw, is_coming = bytearray(), True
        while is_coming:
            message = await self.receive()
            if message["type"] != "http.request":
                raise _broken_off()
            raw += message.get("body", b"")
            json_body.check_size(len(raw))
            is_coming = message.get("more_body", False)
        check_was_buffered(self.scope)
        if not raw and self._announced_a_body(declared):
            raise _broken_off()
        self._raw = bytes(raw)
        return len(raw)

    def parse(self) -> None:
        """Read the query, and the body as JSON whatever its content type, so `curl -d` works."""
        if self._raw:
            self.sent_object, self._raw = json_body.parse_object(self._raw), b""
        if query := self.scope["query_string"]:
            self.sent_query = parse_qs(query.decode("latin-1"), keep_blank_values=True)

    def _announced_a_body(self, declared: str) -> bool:
        """Tell whether there should be a body. Plain uvicorn drops one that has `Upgrade`."""
        if declared.isdecimal():
            return int(declared) > 0
        return "transfer-encoding" in self.headers and "upgrade" in self.headers


def _broken_off() -> Refusal:
    return Refusal(Code.MALFORMED_JSON, "the body that the request announced did not arrive")
