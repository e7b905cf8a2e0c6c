"""Stopping a search, from another thread, between one of its steps and the next."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Interrupted(Exception):
    """The search was asked to stop, and has no answer."""


def run_until(stop: Event, search: Callable[[], T]) -> T:
    """Run a search on this thread. Raises `Interrupted` at its next step once `stop` is set."""
    token = _stop.set(stop)
    try:
        return search()
    finally:
        _stop.reset(token)


def stop_if_asked() -> None:
    if (stop := _stop.get()) and stop.is_set():
        raise Interrupted
