"""Dates and times in requests, as people and their languages write them."""

import re
from datetime import date, datetime
from typing import Annotated

from pydantic import AwareDatetime, BeforeValidator

from rouge_forty.rules.typography import plain

# The year must come first: 01/02/2027 is January to some and February to others.
_DATE = re.compile(r"([0-9]{4})(?:[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})|([0-9]{2})([0-9]{2}))")
# What makes the documented spellings of a time into ISO 8601, in order.
_TO_ISO = (
    # After an offset, the name that Go, Java or JavaScript adds says nothing new.
    (r"([-+][\d:]+|Z)(?: [A-Z]{3,5}| \(.*\)|\[.*\])$", r"\1"),
    (r"^[T_, ]+| ?(?:UTC|GMT)?(?=[-+])", ""),
    (r" ?(?:UTC|GMT|Z)$", "Z"),
    (r"(^|[-+])(?=\d(?:\d\d)?(?::|$))", r"\g<1>0"),
)
_LONGEST_TIME = 100


def _split_date(value: object, example: str) -> tuple[date, str]:
    """Return the date that a text begins with, and the rest of the text.

    A number is refused, where pydantic would guess whether it counts seconds or milliseconds.
    """
    text = " ".join(plain(value).upper().split()) if isinstance(value, str) else ""
    if not (found := _DATE.match(text)):
        raise ValueError(f"write it as text with the year first, like {example}")
    try:
        return date(*map(int, filter(None, found.groups()))), text[found.end() :]
    except ValueError:
        raise ValueError(
            f"{found[0]} is not a date; write year, month and day, like {example}"
        ) from None


def _parse_day(value: object) -> date:
    day, rest = _split_date(value, "2027-01-31")
    if rest:
        raise ValueError("write the date alone, like 2027-01-31")
    return day


def _parse_moment(value: object) -> datetime:
    example = "2027-01-31T18:00:00Z"
    day, rest = _split_date(value, example)
    for pattern, replacement in _TO_ISO:
        rest = re.sub(pattern, replacement, rest[:_LONGEST_TIME])
    if not re.fullmatch(r"\d\d:?\d\d(?::?\d\d(?:[.,]\d+)?)?(?:Z|[-+][\d:]+)", rest):
        raise ValueError(
            "give a 24-hour time, and its time zone as Z or an offset, "
            f"like {example} or 2027-01-31T19:00:00+01:00"
        )
    try:
        return datetime.fromisoformat(f"{day}T{rest}")
    except ValueError:
        raise ValueError(f"the time or offset is out of range; write it like {example}") from None


Day = Annotated[date, BeforeValidator(_parse_day)]
Moment = Annotated[AwareDatetime, BeforeValidator(_parse_moment)]
