"""The service's time: whole microseconds since 1970 in UTC, which no database can reinterpret."""

import time
from datetime import UTC, date, datetime, timedelta
from typing import TypeAlias

Instant: TypeAlias = int

MILLISECOND = 1_000
SECOND = 1_000 * MILLISECOND
HOUR = 3_600 * SECOND
DAY = 24 * HOUR

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def now() -> Instant:
    return time.time_ns() // 1_000


def to_datetime(instant: Instant) -> datetime:
    return _EPOCH + instant * _MICROSECOND


def from_datetime(moment: datetime) -> Instant:
    return (moment - _EPOCH) // _MICROSECOND


def date_of(instant: Instant) -> date:
    return to_datetime(instant).date()
