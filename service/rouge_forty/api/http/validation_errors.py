"""Turning pydantic's validation errors into one `invalid_request`."""

from collections.abc import Mapping, Sequence
from typing import Any

from rouge_forty.errors import FieldFault, Refusal, invalid_fields

_MAX_FAULTS = 20
_MAX_FIELD_LENGTH = 80
_PLAINER = {"extra_forbidden": "unknown field", "missing": "this field is required"}


def refusal_from(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    return invalid_fields(
        [FieldFault(_field(error["loc"]), _message(error)) for error in errors[:_MAX_FAULTS]]
    )


def _field(location: Sequence[str | int]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.removeprefix(".")[:_MAX_FIELD_LENGTH] or "body"


def _message(error: Mapping[str, Any]) -> str:
    message: str = error["msg"].removeprefix("Value error, ")
    return _PLAINER.get(error.get("type", ""), message.replace("Input should", "should", 1))
