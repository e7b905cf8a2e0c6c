"""Conditional reads: a client that already has a reply gets 304 instead."""

from hashlib import blake2b
from typing import Annotated, Any

from fastapi import Header
from starlette.responses import Response

from rouge_forty.api.http.routing import with_headers

IfNoneMatch = Annotated[
    str | None, Header(alias="If-None-Match", description="The `ETag` of an earlier reply.")
]

_ETAG = with_headers(ETag="A hash of the body.")
CONDITIONAL: dict[int | str, dict[str, Any]] = {
    200: _ETAG,
    304: {"description": "The body would be the one that the client already has.", **_ETAG},
}


def conditional(body: bytes, media_type: str, if_none_match: str | None) -> Response:
    etag = f'"{blake2b(body, digest_size=16).hexdigest()}"'
    headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
    # A proxy that compresses the body marks the tag as weak.
    held = {tag.strip().removeprefix("W/") for tag in (if_none_match or "").split(",")}
    if etag in held or "*" in held:
        return Response(status_code=304, headers=headers)
    return Response(body, media_type=media_type, headers=headers)
