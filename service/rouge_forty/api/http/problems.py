"""Errors as RFC 9457 problem details."""

from http import HTTPStatus
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from rouge_forty.api.http.fields import Reply, in_words
from rouge_forty.api.http.responses import JsonResponse, with_headers
from rouge_forty.errors import Code, Refusal
from rouge_forty.rules.errors import Reason

MEDIA_TYPE = "application/problem+json"


class Meaning(NamedTuple):
    status: int
    when: str


MEANINGS = {
    Code.MALFORMED_JSON: Meaning(400, "the body is not JSON, or is nested more than 32 deep"),
    Code.UNAUTHENTICATED: Meaning(401, "a token is needed, or the one sent is unknown"),
    Code.FORBIDDEN: Meaning(403, "the token's holder may not do this"),
    Code.STILL_SECRET: Meaning(403, "this would give away a deal that is still secret"),
    Code.NOT_FOUND: Meaning(404, "there is no such thing"),
    Code.METHOD_NOT_ALLOWED: Meaning(405, "the path does not take this method"),
    Code.ILLEGAL_MOVE: Meaning(409, "the rules refuse the move at `index`, for `reason`"),
    Code.VERSION_CONFLICT: Meaning(409, "the game is at `current_version`, not the one sent"),
    Code.GAME_OVER: Meaning(409, "the game had ended before the move at `index`"),
    Code.STILL_PLAYING: Meaning(409, "the game has yet to end"),
    Code.HISTORY_FULL: Meaning(409, "the game has 10,000 entries, so only `resign` is left"),
    Code.BATCH_PAST_REVEAL: Meaning(409, "on a secret deal, only a batch's last move may reveal"),
    Code.CHALLENGE_CLOSED: Meaning(409, "the challenge is past its `closes_at`"),
    Code.CHALLENGE_NOT_OPEN: Meaning(409, "the challenge has not reached its `opens_at`"),
    Code.TOO_MANY_TOKENS: Meaning(409, "the player has 100 live tokens; end one first"),
    Code.PRECONDITION_FAILED: Meaning(412, "the game no longer has the `ETag` in `If-Match`"),
    Code.TOO_LARGE: Meaning(413, "the body is over 1 MiB"),
    Code.INVALID_REQUEST: Meaning(422, "a field is wrong; `errors` says which and why"),
    Code.RATE_LIMITED: Meaning(
        429, "this caller has asked or stored too much; wait for `Retry-After`"
    ),
    Code.INTERNAL_ERROR: Meaning(500, "the service has a fault"),
    Code.NO_SOLVER: Meaning(501, "this needs a solver, and the variant or the server has none"),
    Code.UNAVAILABLE: Meaning(503, "the service cannot answer now; wait for `Retry-After`"),
}
# Python 3.13 renamed these two, and a reply should not depend on the interpreter.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


class FieldError(Reply):
    """What is wrong with one field."""

    field: str
    """A body field such as `moves[2]`, a parameter or a header."""
    message: str


class Problem(Reply):
    """Why a request was refused (RFC 9457). A refusal changes nothing."""

    type: str
    """Always `about:blank`; branch on `code`."""
    title: str
    """The HTTP status in words."""
    status: int
    """The HTTP status."""
    code: Annotated[str, Field(description=f"A stable code. Today {in_words(tuple(Code))}.")]
    detail: str
    """A sentence to show to a person. Its wording may change."""
    index: int | None
    """The refused move's place in `moves`, from 0."""
    reason: Annotated[
        str | None,
        Field(
            description=f"With `illegal_move`, a stable reason. Today {in_words(tuple(Reason))}."
        ),
    ]
    current_version: int | None
    """With `version_conflict`, the game's version."""
    errors: list[FieldError] | None
    """With `invalid_request`, the fields at fault."""


def problem(refusal: Refusal) -> Problem:
    status = MEANINGS[refusal.code].status
    faults = refusal.faults
    return {
        "type": "about:blank",
        "title": _TITLES.get(status) or HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code.value,
        "detail": refusal.detail,
        "index": refusal.index,
        "reason": refusal.reason,
        "current_version": refusal.current_version,
        "errors": None if faults is None else [{"field": f, "message": m} for f, m in faults],
    }


def problem_response(refusal: Refusal) -> JsonResponse:
    body = problem(refusal)
    response = JsonResponse(body, body["status"], refusal.headers, media_type=MEDIA_TYPE)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.code is Code.UNAUTHENTICATED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def problems(*codes: Code) -> dict[int | str, dict[str, Any]]:
    """Return a route's `responses` for its own refusals.

    The spec adds those that follow from the route's dependencies, body and parameters.
    """
    by_status: dict[int, list[Code]] = {}
    for code in filter(codes.__contains__, Code):
        by_status.setdefault(MEANINGS[code].status, []).append(code)
    return {status: _describe(status, some) for status, some in by_status.items()}


def _describe(status: int, codes: list[Code]) -> dict[str, Any]:
    examples = {code.value: {"$ref": f"#/components/examples/{code}"} for code in codes}
    response = {
        "description": "\n\n".join(f"`{code}`: {MEANINGS[code].when}." for code in codes),
        "content": {
            MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
        },
    }
    if status in (429, 503):
        response |= with_headers(Retry_After="Seconds to wait before trying again.")
    return response
