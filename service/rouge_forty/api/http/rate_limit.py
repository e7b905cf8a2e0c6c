"""The rate limit: one allowance for each client address, in each worker."""

import math
import time
from ipaddress import IPv6Address, IPv6Network, ip_address

from limits import RateLimitItem
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from rouge_forty.errors import Code, Refusal


class RateLimiter:
    def __init__(self, limit: RateLimitItem | None) -> None:
        self._limit = limit
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, address: str) -> None:
        """Count a request. Raises `Refusal` if it is one too many."""
        if self._limit is None or self._windows.hit(self._limit, client := _client_at(address)):
            return
        renewal = self._windows.get_window_stats(self._limit, client).reset_time
        seconds = max(1, math.ceil(renewal - time.time()))
        raise Refusal(
            Code.RATE_LIMITED,
            f"an address may create or solve {self._limit}; try again in {seconds} s",
            retry_after=seconds,
        )


def _client_at(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
