"""Holding a shared server's background work, which must not act on a clock that a test moves."""

from contextlib import contextmanager
from unittest import mock

from rouge_forty import lifespan
from tests.support.servers import wait_for

_running = set()
_holds = set()


def holdable():
    """Let `held` stop the chores of a server that starts in this block."""
    repeating = lifespan.repeating

    def unless_held(work):
        async def run():
            _running.add(run)
            try:
                if not _holds:
                    await work()
            finally:
                _running.remove(run)

        return run

    return mock.patch.object(
        lifespan, "repeating", lambda *chores: repeating(*((unless_held(w), s) for w, s in chores))
    )


@contextmanager
def held():
    _holds.add(hold := object())
    try:
        wait_for(lambda: not _running)
        yield
    finally:
        _holds.remove(hold)
