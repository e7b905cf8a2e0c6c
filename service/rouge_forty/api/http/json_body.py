"""Reading a request body, or a record file, as JSON within the API's limits."""

import json
import re
from collections.abc import Iterable
from typing import Any

from fastapi import Request
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from rouge_forty.errors import Code, Refusal, invalid

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
# These two bound the time and memory that a body takes to build, and to find fault with.
_MAX_FIELDS = 1000
_MAX_BRACKETS = 20_000
_PASTED_WITH_IT = re.compile(r"^[ \t]*(```|//|/\*|#)", re.MULTILINE)


async def receive(request: Request) -> bytes:
    """Wait for a body. FastAPI's `max_body_size` would answer in plain text, and before a 401."""
    headers, raw = request.headers, bytearray()
    length = headers.get("content-length", "")
    declared = int(length.lstrip("0")[:20] or 0) if length.isdecimal() else 0
    _check_size(declared)
    try:
        async for chunk in request.stream():
            raw += chunk
            _check_size(len(raw))
    except ClientDisconnect:
        raise _malformed("the body did not arrive") from None
    # A host's plain uvicorn drops the body of a request that has `Upgrade`.
    if not raw and (declared or ("upgrade" in headers and "transfer-encoding" in headers)):
        raise _malformed("the body did not arrive")
    return bytes(raw)


def parse_object(raw: bytes) -> dict[str, Any]:
    """Read one JSON object. Nothing means `{}`, and so does `[]`, which is Lua's empty table."""
    _check_size(len(raw))
    brackets, text = raw.count(b"[") + raw.count(b"{"), ""
    is_cut = brackets > _MAX_BRACKETS
    try:
        # The start of a body with too many is enough to show whether it is too deep.
        text = raw.decode(json.detect_encoding(raw))[: _MAX_BRACKETS if is_cut else None]
        value = from_json(text if text.strip() else "{}", allow_inf_nan=False, allow_partial=is_cut)
    except ValueError as error:
        pasted = _PASTED_WITH_IT.search(text)
        cause = pasted and f"; a line begins with {pasted[1]}, and JSON has no comments or fences"
        raise _malformed(f"{error}{cause or ''}") from None
    if brackets > MAX_DEPTH and _is_deeper([value], MAX_DEPTH):
        raise _malformed(f"it is nested more than {MAX_DEPTH} deep")
    if is_cut:
        raise invalid("body", f"it opens {brackets:,} lists and objects; no request has so many")
    if not isinstance(value, dict) and value != []:
        raise invalid("body", "send a JSON object, in braces")
    if len(value) > _MAX_FIELDS:
        raise invalid("body", f"it has {len(value):,} fields, so most of them are unknown")
    return value or {}


def _is_deeper(children: Iterable[object], levels: int) -> bool:
    return any(
        not levels or _is_deeper(each.values() if isinstance(each, dict) else each, levels - 1)
        for each in children
        if isinstance(each, (dict, list))
    )


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(Code.TOO_LARGE, f"the JSON may have at most {MAX_BYTES:,} bytes")


def _malformed(fault: str) -> Refusal:
    return Refusal(Code.MALFORMED_JSON, f"cannot read the JSON: {fault}")
