"""The rate and storage limits: allowances for each caller, in each worker, renewed at intervals.

A request may spend more than is left. The debt is paid from the allowances that follow.
"""

import heapq
import math
import threading
from dataclasses import dataclass
from time import monotonic

from rouge_forty.errors import Code, Refusal

_FEWEST_TO_SWEEP = 1024
# Past this many, the half who have spent the least are forgotten.
MOST_CALLERS = 100_000


@dataclass(slots=True)
class _Window:
    ends_at: float
    spent: int = 0


class RateLimiter:
    """Allows an amount in every so many seconds. With no limit, it refuses nobody."""

    def __init__(
        self, limit: tuple[int, int] | None, rule: str = "a caller may create or solve"
    ) -> None:
        self._limit, self._rule = limit, rule
        # Storage is spent on the writers' threads.
        self._spending = threading.Lock()
        self._amount, self._seconds = limit or (0, 0)
        self._windows: dict[str, _Window] = {}
        self._sweep_at = _FEWEST_TO_SWEEP

    def check(self, who: str) -> None:
        """Raise `Refusal` if the caller has no allowance left."""
        remaining, seconds = self._standing(who) if self._limit else (1, 0)
        if not remaining:
            raise Refusal(
                Code.RATE_LIMITED,
                f"{self._rule} {self._amount} per {self._seconds} s; try again in {seconds} s",
                retry_after=seconds,
            )

    def spend(self, who: str, amount: int) -> None:
        """Take from the caller's allowance, or with a negative amount give back."""
        if self._limit is None:
            return
        with self._spending:
            window = self._windows[who] = self._window(who, monotonic())
            window.spent = max(0, window.spent + amount)
            if len(self._windows) > self._sweep_at:
                self._forget_those_who_owe_little()

    def headers(self, who: str) -> dict[str, str]:
        if self._limit is None:
            return {}
        remaining, seconds = self._standing(who)
        return {
            "RateLimit-Policy": f'"default";q={self._amount};w={self._seconds}',
            "RateLimit": f'"default";r={remaining};t={seconds}',
        }

    def _standing(self, who: str) -> tuple[int, int]:
        """Return what the caller has left, and the seconds until there is more."""
        window = self._window(who, now := monotonic())
        windows_owed = max(0, window.spent // self._amount - 1)
        seconds = math.ceil(round(window.ends_at - now, 6)) + windows_owed * self._seconds
        return max(0, self._amount - window.spent), max(1, seconds)

    def _window(self, who: str, now: float) -> _Window:
        """Return the caller's window at this time, with what the last ones left unpaid."""
        if last := self._windows.get(who):
            if now < last.ends_at:
                return last
            ended = 1 + int((now - last.ends_at) // self._seconds)
            if (debt := last.spent - ended * self._amount) > 0:
                return _Window(last.ends_at + ended * self._seconds, debt)
        return _Window(now + self._seconds)

    def _forget_those_who_owe_little(self) -> None:
        now = monotonic()
        owed = {who: spent for who in self._windows if (spent := self._window(who, now).spent)}
        kept = heapq.nlargest(MOST_CALLERS // 2, owed, key=owed.__getitem__)
        self._windows = {who: self._windows[who] for who in kept}
        self._sweep_at = max(_FEWEST_TO_SWEEP, 2 * len(self._windows))


NO_LIMIT = RateLimiter(None)


class Storage:
    """What one request may store, out of its caller's allowance of rows."""

    def __init__(self, limiter: RateLimiter = NO_LIMIT, who: str = "") -> None:
        self._limiter, self._who = limiter, who
        self._is_charged = False

    def charge(self, rows: int, *, even_if_spent: bool = False) -> None:
        """Spend rows, once however often the job is run. Raises `Refusal` if none are left.

        A job calls it before its first change.
        """
        if rows and not self._is_charged:
            if not even_if_spent:
                self._limiter.check(self._who)
            self._limiter.spend(self._who, rows)
            self._is_charged = True
