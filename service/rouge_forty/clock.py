"""The service's time: whole microseconds since 1970 in UTC, which no database can reinterpret.

What a clock ends is never taken back, so a step of the machine's clock is believed only once it
has lasted ten minutes. Until then the time runs on by a clock that cannot be set. A start
that is long after the last time that the database saw is doubted for as long.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import TypeAlias

Instant: TypeAlias = int

MILLISECOND = 1_000
SECOND = 1_000 * MILLISECOND
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

STEP_BELIEVED_AFTER = 10 * MINUTE
LONGEST_UNDOUBTED_STOP = 7 * DAY
MOST_SKEW = MINUTE
_SMALLEST_STEP = SECOND

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


log = logging.getLogger(__name__)

# Linux's monotonic clock stands still while the machine sleeps, and this one does not.
_steady_ns = (
    partial(time.clock_gettime_ns, time.CLOCK_BOOTTIME)
    if hasattr(time, "CLOCK_BOOTTIME")
    else time.monotonic_ns
)


def _read() -> tuple[Instant, int]:
    """Return the machine's time, and the steady clock's."""
    return time.time_ns() // 1_000, _steady_ns() // 1_000


class _Clock:
    """Each offset is another clock's time less the steady clock's."""

    def __init__(self) -> None:
        wall, steady = _read()
        self._believed = wall - steady
        # The offset of a step that is not believed yet, and when it was first seen.
        self._step: tuple[int, int] | None = None
        # The database's offset, while the machine's clock is far from it.
        self.disputed: int | None = None
        # The times by which nothing ends, after a late start.
        self.doubted = range(0)

    def now(self) -> Instant:
        wall, steady = _read()
        offset, step, disputed = wall - steady, self._step, self.disputed
        if abs(offset - self._believed) <= _SMALLEST_STEP:
            self._step = None
        elif steady + self._believed in self.doubted:
            # This may put it right. If not, it is doubted anew.
            self._believed = offset
            self.doubted = range(self.doubted.start, wall + STEP_BELIEVED_AFTER)
        elif step is None or abs(offset - step[0]) > _SMALLEST_STEP:
            self._step = (offset, steady)
            log.warning(
                "The clock has stepped by %+d s; that counts once it has lasted ten minutes",
                (offset - self._believed) // SECOND,
            )
        elif steady - step[1] >= STEP_BELIEVED_AFTER:
            self._believed, self._step = offset, None
        instant = wall if self._step is None else steady + self._believed
        if instant >= self.doubted.stop:
            self.doubted = range(0)
        # Either may be the wrong one, and the earlier opens nothing too soon.
        return instant if disputed is None else min(instant, steady + disputed)

    def compare_with(self, ask_database: Callable[[], Instant]) -> None:
        (before, _), theirs, (after, steady) = _read(), ask_database(), _read()
        if min(before, after) - MOST_SKEW <= theirs <= max(before, after) + MOST_SKEW:
            if self.disputed is not None:
                # A clock that was wrong from the start has been put right.
                self._believed = min(self._believed, after - steady)
            self.disputed = None
            return
        if self.disputed is None:
            log.error(
                "This clock is %+d s from the database's, so nothing ends by it",
                (after - theirs) // SECOND,
            )
        self.disputed = theirs - steady


_clock = _Clock()
now = _clock.now
compare_with = _clock.compare_with


def is_disputed() -> bool:
    """Whether the database's clock was over a minute from the machine's when last compared."""
    return _clock.disputed is not None


@contextmanager
def starting_after(last_seen: Instant | None) -> Iterator[None]:
    """Doubt the clock for ten minutes, if it is over a week past the time that a database last saw.

    It is still the time that is shown and stored, since a long stop is the likelier cause.
    """
    if last_seen is None or (start := now()) - last_seen <= LONGEST_UNDOUBTED_STOP:
        yield
        return
    log.warning(
        "The clock is %d days past the last time that the database saw, so nothing ends and no "
        "seed is published for ten minutes. If the clock is wrong, set it or stop the server",
        (start - last_seen) // DAY,
    )
    _clock.doubted = range(last_seen + LONGEST_UNDOUBTED_STOP, start + STEP_BELIEVED_AFTER)
    try:
        yield
    finally:
        _clock.doubted = range(0)


def for_endings() -> Instant:
    """Return the time by which deadlines are judged: none has come while the clock is in doubt."""
    instant = now()
    return 0 if is_disputed() or instant in _clock.doubted else instant


def to_datetime(instant: Instant) -> datetime:
    return _EPOCH + instant * _MICROSECOND


def from_datetime(moment: datetime) -> Instant:
    return (moment - _EPOCH) // _MICROSECOND


def date_of(instant: Instant) -> date:
    return to_datetime(instant).date()
