"""How a serving process learns that it must stop."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def on_stop_signal(callback: Callable[[], object]) -> None:
    """Call back when a stop signal comes, before the server's own handler runs.

    ASGI announces a shutdown only after every response has ended, and a stream never would.
    """
    for number in STOP_SIGNALS:
        if callable(servers_own := signal.getsignal(number)):

            def handle(*received: Any, then: Callable[..., Any] = servers_own) -> None:
                callback()
                then(*received)

            signal.signal(number, handle)


@contextmanager
def until_stop_signal() -> Iterator[None]:
    """Break out of the block at a stop signal, whatever it is waiting for. Ignore later ones."""

    def stop(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        for number in STOP_SIGNALS:
            signal.signal(number, stop)
        yield


def kill_children_after(seconds: float) -> None:
    """Wait for the workers to end, and kill those that have not by then."""
    deadline = time.monotonic() + seconds
    for child in multiprocessing.active_children():
        child.join(deadline - time.monotonic())
        child.kill()


def exit_within(seconds: float) -> None:
    """End the process by then, even if a thread is stuck. What was acknowledged is on disk."""
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()


def stop_with_supervisor() -> None:
    """Stop this worker when its supervisor dies, or it would keep the port from the next one."""
    if (supervisor := multiprocessing.parent_process()) is None:
        return

    def watch() -> None:
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, name="supervisor", daemon=True).start()
