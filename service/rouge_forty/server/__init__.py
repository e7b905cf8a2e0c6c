"""Running the service: take the port, migrate the database, start the workers."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from rouge_forty import logs, metrics
from rouge_forty.background import shutdown
from rouge_forty.errors import CannotRun
from rouge_forty.server.buffers import Buffers
from rouge_forty.server.protocol import BoundedProtocol
from rouge_forty.settings import Settings, load_settings, parse_database_url
from rouge_forty.store.engine.connections import describe
from rouge_forty.store.engine.migrations import migrate

# From a stop signal until requests are dropped, and until the process is gone in any case.
GRACE_SECONDS = 3
EXIT_SECONDS = 4
# Until a silent worker is replaced. One that is starting is silent, on a busy machine for long.
_WORKER_SILENCE_SECONDS = 30
_BACKLOG = 2048
_UNSENT_IN_KERNEL = 128 * 1024
_OPEN_FILES = 65_536
# Requests make few cycles, so the collector runs seldom. What it passes moves on soon to the oldest
# generation, since a long batch's objects would pile up in the middle one and make a long pause.
_GC_THRESHOLDS = (20_000, 0, 100)
_GIL_TURN_SECONDS = 0.0005

log = logging.getLogger(__name__)


def serve(host: str, port: int, workers: int) -> None:
    """Serve until a signal says to stop. Raises `CannotRun`."""
    settings = load_settings()
    url = parse_database_url(settings.database_url)
    allow_more_open_files()
    with listen(host, port) as listener:
        # On a thread, since a signal is heeded only between two of the main thread's statements.
        with ThreadPoolExecutor(1) as pool:
            is_new = pool.submit(migrate, url, to_serve=True).result()
        config = uvicorn.Config(
            f"{__name__}:{start_worker.__name__}",
            factory=True,
            workers=workers,
            timeout_worker_healthcheck=_WORKER_SILENCE_SECONDS,
            log_config=logs.configuration(settings.log_level),
            **http_options(settings),
        )
        address = f"[{host}]" if ":" in host else host
        port = listener.getsockname()[1]
        source = f"the new, empty database {describe(url)}" if is_new else describe(url)
        log.info("Serving http://%s:%d (docs at /docs) from %s", address, port, source)
        if workers == 1:
            _serve_here(config, listener)
        else:
            _supervise(config, listener)


def http_options(settings: Settings) -> dict[str, Any]:
    """Return the options of `uvicorn.Config` that decide how the service speaks HTTP."""
    return {
        "lifespan": "on",
        "http": partial(BoundedProtocol, Buffers(settings.max_streams)),
        "ws": "none",
        "backlog": _BACKLOG,
        "access_log": False,
        "server_header": False,
        "proxy_headers": bool(settings.trusted_proxies),
        "forwarded_allow_ips": _also_as_ipv6(settings.trusted_proxies),
        "timeout_keep_alive": settings.keep_alive_seconds,
        "timeout_graceful_shutdown": GRACE_SECONDS,
    }


def _also_as_ipv6(networks: tuple[str, ...]) -> list[str]:
    """Add the forms in which a socket for both protocols names IPv4 peers."""
    ipv4 = [each for each in map(ip_network, networks) if each.version == 4]
    return [*networks, *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in ipv4)]


def start_worker() -> ASGIApp:
    """Set up a serving process. uvicorn calls this once its own signal handlers are in place."""
    shutdown.on_stop_signal(partial(shutdown.exit_within, EXIT_SECONDS))
    shutdown.stop_with_supervisor()
    # Only now, so that a stop during this slow import is bounded too.
    from rouge_forty.app import create_app

    app, loop = create_app(), asyncio.get_running_loop()

    def end_streams() -> None:
        if service := getattr(app.state, "service", None):
            service.watcher.close()

    shutdown.on_stop_signal(partial(loop.call_soon_threadsafe, end_streams))
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    # The loop gives up the GIL at every system call, and by default waits 5 ms to get it back
    # from a busy writer.
    sys.setswitchinterval(_GIL_TURN_SECONDS)
    # No line shows these, and every request has a line.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    return app


def _serve_here(config: uvicorn.Config, listener: socket.socket) -> None:
    server = uvicorn.Server(config)
    # Having stopped, uvicorn raises the signal again, which would make a clean exit look a failure.
    for number in shutdown.STOP_SIGNALS:
        signal.signal(number, server.handle_exit)
    server.run([listener])


def _supervise(config: uvicorn.Config, listener: socket.socket) -> None:
    # In memory where possible: a mapped file on a full disk kills the process that touches it.
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix=metrics.FOLDER_PREFIX, dir=memory) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        # Or the interpreter spends part of the time to stop on collecting its own modules.
        gc.freeze()
        supervisor = Multiprocess(config, [listener])
        # uvicorn heeds a signal only between its health checks, each of which can wait long for a
        # worker that is dead or starting, and it then waits for its workers without limit.
        with shutdown.until_stop_signal():
            supervisor.run()
        supervisor.terminate_all()
        shutdown.kill_children_after(EXIT_SECONDS)


def allow_more_open_files() -> None:
    """Raise the soft limit on open files, which is usually below the cap on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Raises `CannotRun`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        takes_both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=takes_both
        )
    except (socket.gaierror, UnicodeError):
        raise CannotRun(f"cannot listen on {host}: no such host; choose another --host") from None
    except OSError as error:
        raise CannotRun(
            f"cannot listen on {host}:{port}: {os.strerror(error.errno or 0)}; "
            "choose another --host or --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # The kernel would take megabytes for a reader that reads nothing, and all of it is work.
    if sys.platform in ("linux", "darwin"):
        # A Python that was built on old headers, as conda's is, lacks the name of Linux's option.
        option = getattr(socket, "TCP_NOTSENT_LOWAT", 25)
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, option, _UNSENT_IN_KERNEL)
    return listener
