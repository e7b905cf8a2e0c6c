"""The two ways the service says no: to one request, or to starting at all."""

from enum import StrEnum
from typing import NamedTuple


class Code(StrEnum):
    """The stable code of a refusal, on which programs branch."""

    MALFORMED_JSON = "malformed_json"
    UNAUTHENTICATED = "unauthenticated"
    FORBIDDEN = "forbidden"
    STILL_SECRET = "still_secret"
    NOT_FOUND = "not_found"
    METHOD_NOT_ALLOWED = "method_not_allowed"
    ILLEGAL_MOVE = "illegal_move"
    VERSION_CONFLICT = "version_conflict"
    GAME_OVER = "game_over"
    STILL_PLAYING = "still_playing"
    HISTORY_FULL = "history_full"
    BATCH_PAST_REVEAL = "batch_past_reveal"
    CHALLENGE_CLOSED = "challenge_closed"
    CHALLENGE_NOT_OPEN = "challenge_not_open"
    TOO_MANY_TOKENS = "too_many_tokens"
    PRECONDITION_FAILED = "precondition_failed"
    TOO_LARGE = "too_large"
    INVALID_REQUEST = "invalid_request"
    RATE_LIMITED = "rate_limited"
    INTERNAL_ERROR = "internal_error"
    NO_SOLVER = "no_solver"
    UNAVAILABLE = "unavailable"


class FieldFault(NamedTuple):
    field: str
    message: str


class Refusal(Exception):
    """A request that was not carried out. `detail` is a sentence that a person can act on."""

    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        index: int | None = None,
        reason: str | None = None,
        current_version: int | None = None,
        faults: list[FieldFault] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.index = index
        self.reason = reason
        self.current_version = current_version
        self.faults = faults
        self.retry_after = retry_after
        # For the reply, beyond those that follow from the code.
        self.headers: dict[str, str] = {}


def invalid_fields(faults: list[FieldFault]) -> Refusal:
    detail = "; ".join(f"{field}: {message}" for field, message in faults)
    return Refusal(Code.INVALID_REQUEST, detail, faults=faults)


def invalid(field: str, message: str) -> Refusal:
    return invalid_fields([FieldFault(field, message)])


def not_found(what: str) -> Refusal:
    return Refusal(Code.NOT_FOUND, f"there is no such {what}")


def unavailable(cause: str) -> Refusal:
    return Refusal(Code.UNAVAILABLE, f"{cause}; try again shortly", retry_after=1)


class CannotRun(Exception):
    """A command cannot go on. The message is one line for the operator, with no password in it."""
