"""Bases and field types that several routes share."""

from datetime import datetime
from typing import Annotated

from pydantic import (
    AfterValidator,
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
