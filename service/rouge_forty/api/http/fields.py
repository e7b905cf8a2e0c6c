"""Bases and field types that several routes share."""

import re
from datetime import date, datetime
from typing import Annotated

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    with_config,
)
from typing_extensions import TypeAliasType, TypedDict

from rouge_forty.clock import Instant, to_datetime
from rouge_forty.features.players.names import parse_name
from rouge_forty.modes import Mode
from rouge_forty.rules import history
from rouge_forty.rules.catalog import VARIANT_IDS, find_variant
from rouge_forty.rules.typography import plain

# The largest integer that every JSON parser reads exactly.
MAX_INTEGER = 2**53 - 1


class Body(BaseModel):
    """A request body. Strict, so that `true` is never taken for 1."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


@with_config(ConfigDict(use_attribute_docstrings=True))
class Reply(TypedDict):
    """A reply, or part of one. Every field is always present."""


class Listing(Reply):
    next_cursor: str | None
    """Send it as `cursor` for the next page. `null` on the last page."""


def in_words(values: tuple[str, ...]) -> str:
    quoted = [f"`{value}`" for value in values]
    return f"{', '.join(quoted[:-1])} or {quoted[-1]}"


def _forgiving(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _drop_point(value: object) -> object:
    is_exact = isinstance(value, float) and value.is_integer() and abs(value) <= MAX_INTEGER
    return int(value) if isinstance(value, float) and is_exact else value


# JSON has one kind of number, and some languages can only write 1 as 1.0.
WHOLE = BeforeValidator(_drop_point)

VARIANTS_IN_WORDS = f"Today {in_words(VARIANT_IDS)}."

# In a request, and in a reply.
VariantId = Annotated[str, AfterValidator(lambda text: find_variant(text).id)]
VariantField = Annotated[str, Field(description=f"The variant's id. {VARIANTS_IN_WORDS}")]
Version = Annotated[int, Field(ge=0, le=MAX_INTEGER), WHOLE]
FORGIVING = BeforeValidator(_forgiving)
# Named, so that a generated client has one type for each and not one for every use.
Status = TypeAliasType("Status", history.Status)
ModeName = Annotated[Mode, Field(strict=False), FORGIVING]
ModeField = Annotated[str, Field(description=f"Today {in_words(tuple(Mode))}.")]
Name = Annotated[str, AfterValidator(parse_name)]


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


def _check_not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("this is blank; send an id, or leave it out")
    return text


def _check_id(text: str) -> str:
    if not (len(text) <= 64 and text.isprintable()):
        raise ValueError("this cannot be an id")
    return text


NOT_BLANK = AfterValidator(_check_not_blank)
# An id to filter by. One that names nothing matches nothing.
AnyId = Annotated[str, NOT_BLANK, AfterValidator(_check_id)]


def show_time(instant: Instant | None) -> datetime | None:
    return None if instant is None else to_datetime(instant)
