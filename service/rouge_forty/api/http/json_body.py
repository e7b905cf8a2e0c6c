"""Reading a request body, or a record file, as JSON within the API's limits."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from rouge_forty.errors import Code, Refusal, invalid

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
_MAX_FIELDS = 1000
_MAX_BRACKETS = 20_000
_NOT_JSON = re.compile(r"^[ \t]*(```|//|/\*|#)", re.MULTILINE)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(Code.TOO_LARGE, f"the JSON may have at most {MAX_BYTES:,} bytes")


def parse_object(raw: bytes) -> dict[str, Any]:
    """Read one JSON object. Nothing means `{}`, and UTF-16 from a Windows shell is read too."""
    check_size(len(raw))
    try:
        text = raw.decode(json.detect_encoding(raw))
        brackets = text.count("[") + text.count("{")
        # Building that many lists takes a tenth of a second. The start shows which fault it is.
        is_cut = brackets > _MAX_BRACKETS
        text = text[:_MAX_BRACKETS] if is_cut else text
        value = from_json(text, allow_inf_nan=False, allow_partial=is_cut) if text.strip() else {}
    except UnicodeDecodeError as error:
        raise _malformed(f"byte {error.start} is not UTF-8") from None
    except ValueError as error:
        raise _malformed(_explain(str(error), text)) from None
    if brackets > MAX_DEPTH and _depth(value) > MAX_DEPTH:
        raise _malformed(_TOO_DEEP)
    if is_cut:
        raise invalid("body", f"it opens {brackets:,} lists and objects; no request has so many")
    # Lua has one empty table for both.
    if value == []:
        return {}
    if not isinstance(value, dict):
        raise invalid("body", "send a JSON object, in braces")
    # Naming each unknown field of a huge object would take a hundred times its size in memory.
    if len(value) > _MAX_FIELDS:
        raise invalid("body", f"it has {len(value):,} fields, so most of them are unknown")
    return value


_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


def _explain(fault: str, text: str) -> str:
    """Return the parser's complaint, with the likely cause if that is text pasted with the JSON."""
    if "recursion limit" in fault:
        return _TOO_DEEP
    if pasted := _NOT_JSON.search(text):
        return f"{fault}; a line begins with {pasted[1]}, and JSON has no comments or code fences"
    return fault


def _malformed(fault: str) -> Refusal:
    return Refusal(Code.MALFORMED_JSON, f"cannot read the JSON: {fault}")


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while containers := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [child for each in containers for child in _children(each)]
    return depth


def _children(container: dict[str, object] | list[object]) -> Iterable[object]:
    return container.values() if isinstance(container, dict) else container
