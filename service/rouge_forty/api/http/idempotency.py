"""The `Idempotency-Key` header."""

import json
from typing import Annotated

from fastapi import Header
from pydantic import BaseModel

from rouge_forty.errors import invalid
from rouge_forty.features.idempotency import HEADER, Key, make_key
from rouge_forty.store.apps import App
from rouge_forty.store.players import Player

MAX_KEY_LENGTH = 128

IdempotencyKey = Annotated[
    str | None,
    Header(
        alias=HEADER,
        description=f"1 to {MAX_KEY_LENGTH} characters that make the request safe to repeat for 24 "
        "hours: a repeat returns what the first one made. It is ignored without a token.",
    ),
]


def idempotency_key(
    owner: Player | App | None, operation: str, header: str | None, body: BaseModel
) -> Key | None:
    """Return the caller's key for this request, or None if there is no key or no caller."""
    if header is None or owner is None:
        return None
    text = header.strip()
    if len(text) >= 2 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('\\"', '"').replace("\\\\", "\\")
    if not 1 <= len(text) <= MAX_KEY_LENGTH:
        raise invalid(HEADER, f"a key has 1 to {MAX_KEY_LENGTH} characters, not {len(text)}")
    # What the body means, so that its spelling and a later release's new fields make no difference.
    meaning = json.dumps(body.model_dump(mode="json", exclude_none=True), sort_keys=True)
    return make_key(owner.id, text, f"{operation}\n{meaning}")
