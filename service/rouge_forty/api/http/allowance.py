"""The dependencies that make a route spend its caller's rate allowance."""

from collections.abc import AsyncIterator
from typing import Annotated, Self

from fastapi import Depends, Request, Response

from rouge_forty import sharing
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import service_of
from rouge_forty.errors import Code, Refusal
from rouge_forty.rate_limit import NO_LIMIT, RateLimiter

HEADERS = {
    "RateLimit-Policy": "The allowance `q` for every `w` seconds. Absent where there is no limit.",
    "RateLimit": "What remains, `r`, and the seconds `t` until there is more.",
}
_WRONG_SHAPE = (Code.MALFORMED_JSON, Code.TOO_LARGE, Code.INVALID_REQUEST)


class Bill:
    """What one request spends. It pays ahead, so that requests beside it see the cost."""

    def __init__(self, limiter: RateLimiter, who: str, response: Response) -> None:
        self._limiter, self._who, self._response = limiter, who, response
        self.total = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Refusal):
            # Nothing was stored, so a refusal costs one at most.
            self.refund(keeping=0 if error.code in _WRONG_SHAPE else 1)
            error.headers |= self._limiter.headers(self._who)

    def spend(self, total: int) -> None:
        """Spend this much in all. Raises `Refusal` if the caller has nothing left.

        Call it before anything is stored, so that a caller who leaves still pays.
        """
        self.refund()
        self._limiter.check(self._who)
        self._change_to(total)

    def refund(self, keeping: int = 0) -> None:
        self._change_to(min(keeping, self.total))

    def _change_to(self, total: int) -> None:
        self._limiter.spend(self._who, total - self.total)
        self.total = total
        self._response.headers.update(self._limiter.headers(self._who))


async def allowance(request: Request, response: Response, caller: Anyone) -> AsyncIterator[Bill]:
    """Spend one of the caller's allowance. List it after the dependency that admits them."""
    limiter = NO_LIMIT if caller.is_unlimited else service_of(request).rate_limiter
    with Bill(limiter, sharing.caller.get(), response) as bill:
        bill.spend(1)
        yield bill


async def audit_allowance(
    request: Request, response: Response, caller: Anyone
) -> AsyncIterator[None]:
    """Spend one of an app's audits, which are all that limits its key."""
    limiter = service_of(request).audit_limiter if caller.app else NO_LIMIT
    with Bill(limiter, sharing.caller.get(), response) as bill:
        bill.spend(1)
        yield


Allowance = Annotated[Bill, Depends(allowance)]
AuditAllowance = Annotated[None, Depends(audit_allowance)]
