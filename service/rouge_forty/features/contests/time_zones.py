"""Time zones by their IANA names, and where their calendar days begin."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rouge_forty import clock
from rouge_forty.clock import Instant
from rouge_forty.rules.errors import quote
from rouge_forty.rules.typography import plain

ONE_DAY = timedelta(days=1)
_OFFSET = re.compile(r"(?:utc|gmt)?_?[-+]?_?\d[\d:.]*|z")
_ABBREVIATION = re.compile(r"[a-z]{2,5}(?:\d[a-z]{3})?")
# Files that lie among the zones, and are none.
_NOT_ZONES = {"Factory", "localtime"}


@cache
def _zones() -> dict[str, str]:
    """Return the zones by their names in lower case. Those in capitals, like EST, are left out."""
    names = {name for name in available_timezones() if "/" in name or not name.isupper()}
    return {name.lower(): name for name in names - _NOT_ZONES | {"UTC"}}


def parse_time_zone(text: str) -> str:
    """Return a zone's IANA name. Raises `ValueError` with the reason for any other text."""
    name = "_".join(plain(text).lower().split())
    if name in _zones():
        return _zones()[name]
    in_city = [zone for lower, zone in _zones().items() if lower.endswith(f"/{name}")]
    if _OFFSET.fullmatch(name):
        reason, in_city = "is an offset, which does not follow daylight saving time", []
    elif _ABBREVIATION.fullmatch(name) and not in_city:
        reason = "looks like an abbreviation, which does not say where or when the clocks change"
    else:
        reason = "is not the name of a time zone"
    example = min(in_city, default="America/New_York")
    raise ValueError(f"{quote(text)} {reason}; send an IANA name, like {example}")


def start_of(day: date, zone: str) -> Instant:
    """Return a day's first instant.

    `zoneinfo` reads a midnight that is skipped as the moment of the jump, and one that comes twice
    as the first.
    """
    return clock.from_datetime(datetime.combine(day, time.min, ZoneInfo(zone)))


def date_at(instant: Instant, zone: str) -> date:
    return clock.to_datetime(instant).astimezone(ZoneInfo(zone)).date()
