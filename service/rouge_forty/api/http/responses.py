"""Replies: JSON, conditional reads, and the parts of the spec that describe them."""

from hashlib import blake2b
from typing import Annotated, Any

import msgspec
from fastapi import Header, Request, Response
from fastapi.responses import JSONResponse

IfNoneMatch = Annotated[
    str | None, Header(alias="If-None-Match", description="The `ETag` of an earlier reply.")
]

# The one encoder. It writes a `msgspec.Raw` as it is, so a long list can be encoded in slices.
to_json = msgspec.json.Encoder().encode


class JsonResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)


def with_headers(**descriptions: str) -> dict[str, Any]:
    """Return the part of a response's spec that describes its headers."""
    return {
        "headers": {
            name.replace("_", "-"): {"description": text, "schema": {"type": "string"}}
            for name, text in descriptions.items()
        }
    }


def as_text(media_type: str) -> dict[str, Any]:
    """Return the part of a response's spec that describes a body that is not JSON."""
    return {"content": {media_type: {"schema": {"type": "string"}}}}


_ETAG = with_headers(ETag="It changes when the body does.")
CONDITIONAL: dict[int | str, dict[str, Any]] = {
    200: _ETAG,
    304: {"description": "The body would be the one that the client already has.", **_ETAG},
}


def digest(body: bytes) -> str:
    return blake2b(body, digest_size=16).hexdigest()


def not_modified(etag: str, if_none_match: str | None) -> Response | None:
    """Return a 304 if the client has the body that the tag stands for."""
    if if_none_match and (etag in if_none_match or if_none_match.strip() == "*"):
        return Response(status_code=304, headers={"ETag": etag})
    return None


def conditional(
    body: bytes, media_type: str, if_none_match: str | None, etag: str | None = None
) -> Response:
    """Return a body with its `ETag`, or 304 if the client has it already."""
    etag = etag or f'"{digest(body)}"'
    return not_modified(etag, if_none_match) or Response(body, 200, {"ETag": etag}, media_type)


def rooted(request: Request, path: str) -> str:
    """Return one of the API's paths as a client must send it, under a proxy's or host's prefix."""
    return f"{request.scope.get('root_path', '')}{path}"
