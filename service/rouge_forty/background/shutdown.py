"""How a serving process learns that it must stop."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def on_stop_signal(callback: Callable[[], object]) -> None:
    """ASGI announces a shutdown only after every response has ended, and a stream never would."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in STOP_SIGNALS:
        if callable(servers_own := signal.getsignal(number)):

            def handle(*received: Any, then: Callable[..., Any] = servers_own) -> None:
                callback()
                then(*received)

            signal.signal(number, handle)


def exit_within(seconds: float) -> None:
    """Even if a thread is stuck on the database. Whatever was acknowledged is on disk already."""
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()


def stop_with_supervisor() -> None:
    """The workers of a killed supervisor would keep its port from the next one."""
    if (supervisor := multiprocessing.parent_process()) is None:
        return

    def watch() -> None:
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, name="supervisor", daemon=True).start()
