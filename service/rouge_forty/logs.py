"""The service's log: lines on standard error, each with the id of the request that caused it."""

import logging
import re
import traceback
from contextvars import ContextVar
from typing import Any

request_id: ContextVar[str] = ContextVar("request_id", default="-")

_MOST_CAUSES = 5
# A token, a webhook's key or a secret seed.
_SECRET = re.compile(r"\b(rf_|whsec_)\S{20,}|\b[0-9a-f]{32}\b")


def prepare(record: logging.LogRecord) -> bool:
    """Give a record its `request_id`, and replace its error by a traceback with no secret in it.

    It is a filter. A logger that reports errors has it too, since a host's handlers lack it.
    """
    record.request_id = request_id.get()
    if record.exc_info:
        record.exc_text = _redacted(record.exc_info[1])
        record.exc_info = None
    return True


def _redacted(error: BaseException | None) -> str:
    """Return a traceback with each error's first line only: the rest can quote a row."""
    parts: list[str] = []
    while error is not None and len(parts) < _MOST_CAUSES:
        frames = "".join(traceback.format_tb(error.__traceback__))
        said = _SECRET.sub("[secret]", str(error).partition("\n")[0])
        parts.append(f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {said}")
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\nCaused by:\n".join(parts)


def configuration(level: str) -> dict[str, Any]:
    """Return the argument for `dictConfig`. Libraries stay at warnings, as they quote URLs."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "plain": {"format": "%(asctime)s %(levelname)s [%(request_id)s] %(message)s"}
        },
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": [prepare]}
        },
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        # Where the service is listening is worth a line at any level.
        "loggers": {
            "rouge_forty": {"level": level.upper()},
            "rouge_forty.server": {"level": "INFO"},
        },
    }
