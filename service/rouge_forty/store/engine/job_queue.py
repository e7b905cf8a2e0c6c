"""Write jobs that wait for a writer's thread, and the choice of which share the next commit."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from rouge_forty.store.engine.batch import Batch

# The rows that one commit writes, unless a single job has more. That one is committed alone.
MAX_COMMIT_SIZE = 256


@dataclass(slots=True, eq=False)
class Job:
    work: Callable[[Batch], Any]
    game_ids: Collection[str]
    # The hash of a token to look up together with the games.
    token_hash: str | None
    # About how many rows it writes.
    size: int
    caller: str
    future: asyncio.Future[Any]
    is_begun: bool = False
    value: Any = None
    error: Exception | None = None


class JobQueue:
    """A line of jobs for each caller. Any thread may put, and one takes."""

    def __init__(self) -> None:
        # In the order in which their turns come.
        self._lines: dict[str, deque[Job]] = {}
        self._served_last = ""
        self._changed = threading.Condition()
        self._is_closed = False

    def put(self, jobs: Iterable[Job]) -> None:
        with self._changed:
            for job in jobs:
                job.is_begun = False
                self._lines.setdefault(job.caller, deque()).append(job)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()

    def take(self) -> list[Job]:
        """Wait for jobs, and return one commit's worth: one from each caller in turn.

        The list is empty only when the queue is closed and has run out.
        """
        with self._changed:
            self._changed.wait_for(lambda: self._lines or self._is_closed)
            # Whoever came during a commit goes before the caller that it served last.
            if self._served_last in self._lines:
                self._lines[self._served_last] = self._lines.pop(self._served_last)
            jobs: list[Job] = []
            room = MAX_COMMIT_SIZE
            while self._lines:
                caller = next(iter(self._lines))
                if jobs and self._lines[caller][0].size > room:
                    break
                line = self._lines.pop(caller)
                job = line.popleft()
                job.is_begun = True
                jobs.append(job)
                room, self._served_last = room - job.size, caller
                if line:
                    self._lines[caller] = line
            return jobs
