"""The rate limit: an allowance for each caller, in each worker, renewed at fixed intervals.

A request may spend more than is left. The debt is paid from the allowances that follow.
"""

import math
from dataclasses import dataclass
from time import monotonic

from limits import RateLimitItem

from rouge_forty.errors import Code, Refusal

HEADERS = {
    "RateLimit-Policy": "The allowance `q` for every `w` seconds. Absent where there is no limit.",
    "RateLimit": "What remains, `r`, and the seconds `t` until there is more.",
}
_FEWEST_TO_SWEEP = 1024


@dataclass(slots=True)
class _Window:
    ends_at: float
    spent: int = 0


class RateLimiter:
    """With no limit, it counts nothing and refuses nobody."""

    def __init__(self, limit: RateLimitItem | None) -> None:
        self._limit = limit
        self._amount, self._seconds = (limit.amount, limit.get_expiry()) if limit else (0, 0)
        self._windows: dict[str, _Window] = {}
        self._sweep_at = _FEWEST_TO_SWEEP

    def check(self, who: str) -> None:
        """Raise `Refusal` if the caller has no allowance left."""
        remaining, seconds = self._standing(who) if self._limit else (1, 0)
        if not remaining:
            raise Refusal(
                Code.RATE_LIMITED,
                f"a caller may create or solve {self._limit}; try again in {seconds} s",
                retry_after=seconds,
            )

    def spend(self, who: str, amount: int) -> None:
        """Take from the caller's allowance, or with a negative amount give back."""
        if self._limit is None:
            return
        window = self._windows[who] = self._window(who, monotonic())
        window.spent = max(0, window.spent + amount)
        if len(self._windows) > self._sweep_at:
            self._forget_those_who_owe_nothing()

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

    def _forget_those_who_owe_nothing(self) -> None:
        now = monotonic()
        self._windows = {
            who: window for who, window in self._windows.items() if self._window(who, now).spent
        }
        self._sweep_at = max(_FEWEST_TO_SWEEP, 2 * len(self._windows))
