"""Prometheus metrics. Several workers keep theirs in files, so that any one can report for all."""

import logging
import os
from functools import cache
from pathlib import Path
from typing import Any

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    generate_latest,
    multiprocess,
)

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
# Of the folder that `serve` makes for its workers.
FOLDER_PREFIX = "rouge-forty-metrics-"
_NAMESPACE = "rouge_forty"
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

log = logging.getLogger(__name__)


class Metrics:
    def __init__(self) -> None:
        if folder := _our_folder():
            # systemd empties a user's /dev/shm at logout, and a worker may be replaced after that.
            folder.mkdir(mode=0o700, exist_ok=True)
        self._has_failed = False
        self._registry = CollectorRegistry()
        options: dict[str, Any] = {"namespace": _NAMESPACE, "registry": self._registry}
        requests = Counter("requests", "Requests answered.", ["operation", "status"], **options)
        seconds = Histogram(
            "request_seconds",
            "The time until a reply began.",
            ["operation"],
            buckets=_BUCKETS,
            **options,
        )
        # Looking up labels costs more than counting.
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        options["multiprocess_mode"] = "livesum"
        self.open_streams = Gauge("open_streams", "Event streams being sent.", **options)
        self.searches = Gauge("searches", "Solver searches running or waiting.", **options)
        self.waiting_writes = Gauge("waiting_writes", "Writes queued for a commit.", **options)
        # Every worker reads the same number from the database.
        options["multiprocess_mode"] = "livemostrecent"
        self.failing_webhooks = Gauge(
            "failing_webhooks", "Webhooks that are failing or disabled.", **options
        )

    def count_request(self, operation: str, status: int, seconds: float) -> None:
        """Count a reply, which goes out even if it cannot be counted."""
        try:
            self._requests(operation, status).inc()
            self._seconds(operation).observe(seconds)
        except OSError as error:
            if not self._has_failed:
                log.error("Metrics are incomplete until the server is restarted: %s", error)
            self._has_failed = True

    def report(self) -> bytes:
        folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
        if folder is None:
            return generate_latest(self._registry)
        if not Path(folder).is_dir():
            return b""
        if _our_folder():
            _forget_dead_workers(folder)
        everyones = CollectorRegistry()
        everyones.register(_OursOnly(None, folder))  # type: ignore[no-untyped-call]
        return generate_latest(everyones)


class _OursOnly(multiprocess.MultiProcessCollector):
    """The folder may be a host's, with its own metrics in it too."""

    def collect(self) -> list[Metric]:
        found = super().collect()  # type: ignore[no-untyped-call]
        return [metric for metric in found if metric.name.startswith(f"{_NAMESPACE}_")]


def _our_folder() -> Path | None:
    folder = Path(os.environ.get("PROMETHEUS_MULTIPROC_DIR", ""))
    return folder if folder.name.startswith(FOLDER_PREFIX) else None


def _forget_dead_workers(folder: str) -> None:
    """Drop the gauges of dead workers. Their counts stand, but their streams have ended."""
    if os.name != "posix":
        return
    for gauges in Path(folder).glob("gauge_livesum_*.db"):
        try:
            os.kill(int(gauges.stem.rpartition("_")[2]), 0)
        except OSError:
            gauges.unlink(missing_ok=True)
