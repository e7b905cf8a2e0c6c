"""The service's log: lines on standard error, each with the id of the request that caused it."""

import asyncio
import logging
import re
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

request_id: ContextVar[str] = ContextVar("request_id", default="-")

_MOST_CAUSES = 5
# A token, a webhook's key or a secret seed.
_SECRET = re.compile(r"\b(rf_|whsec_)\S{20,}|\b[0-9a-f]{32}\b")


class Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return _line(record.created, record.levelname, record.message)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Return a traceback with each error's first line only: the rest can quote a row."""
        error = ei[1]
        parts: list[str] = []
        while error is not None and len(parts) < _MOST_CAUSES:
            frames = "".join(traceback.format_tb(error.__traceback__))
            said = _SECRET.sub("[secret]", str(error).partition("\n")[0])
            parts.append(
                f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {said}"
            )
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nCaused by:\n".join(parts)


def _line(at: float, level: str, message: str) -> str:
    return f"{_second(int(at))},{int(at % 1 * 1000):03} {level} [{request_id.get()}] {message}"


@lru_cache(maxsize=1)
def _second(at: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))


def quick(logger: logging.Logger) -> Callable[[int, str], None]:
    """Return a stand-in for `logger.log`, for use on the event loop by what logs every request.

    Where the log is set up by `configuration`, it makes no records, and writes once for each pass
    of the loop. Under any other set-up it is `logger.log` itself.
    """
    match logging.getLogger().handlers:
        case [logging.StreamHandler(formatter=Formatter()) as handler]:
            lines: list[str] = []
        case _:
            return logger.log

    def write() -> None:
        text = "\n".join([*lines, ""])
        lines.clear()
        # As in `logging`, a log that cannot be written stops nothing.
        with suppress(OSError, ValueError):
            handler.stream.write(text)
            handler.flush()

    def log(level: int, message: str) -> None:
        if logger.isEnabledFor(level):
            if not lines:
                asyncio.get_running_loop().call_soon(write)
            lines.append(_line(time.time(), logging.getLevelName(level), message))

    return log


def configuration(level: str) -> dict[str, Any]:
    """Return the argument for `dictConfig`. Libraries stay at warnings, as they quote URLs."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"()": f"{__name__}.Formatter"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        # Where the service is listening is worth a line at any level.
        "loggers": {
            "rouge_forty": {"level": level.upper()},
            "rouge_forty.server": {"level": "INFO"},
        },
    }
