"""Write jobs that wait for a writer's thread, and the choice of which share the next commit."""

import asyncio
import threading
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from rouge_forty.sharing import FairQueue

# The rows that one commit writes, unless a single job has more. That one is committed alone.
MAX_COMMIT_SIZE = 256


@dataclass(slots=True, eq=False)
class Job:
    work: Callable[[Any], Any]
    # What is read for it beforehand: the keys of rows to lock, and the hash of a token.
    lock: Collection[str]
    token_hash: str | None
    # About how many rows it writes.
    size: int
    caller: str
    future: asyncio.Future[Any]
    is_begun: bool = False
    value: Any = None
    error: Exception | None = None


class JobQueue:
    """A `FairQueue` of jobs. Any thread may put, and one takes."""

    def __init__(self) -> None:
        self._jobs = FairQueue[Job]()
        self._served_last = ""
        self._changed = threading.Condition()
        self._is_closed = False

    def put(self, jobs: Iterable[Job]) -> None:
        with self._changed:
            for job in jobs:
                job.is_begun = False
                self._jobs.put(job.caller, job)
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
            self._changed.wait_for(lambda: self._jobs or self._is_closed)
            # Whoever came during a commit goes before the caller that it served last.
            self._jobs.send_to_back(self._served_last)
            jobs: list[Job] = []
            room = MAX_COMMIT_SIZE
            while self._jobs and not (jobs and self._jobs.peek().size > room):
                jobs.append(job := self._jobs.take())
                job.is_begun = True
                room, self._served_last = room - job.size, job.caller
            return jobs
