"""History entries paired with their effects on the table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rouge_forty.rules.effects import Effects, effects_between
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.history import Entry


class Step(NamedTuple):
    entry: Entry
    effects: Effects


def each_step_after(start: Snapshot, entries: Iterable[Entry]) -> Iterator[Step]:
    """Work out the effects of the consecutive entries that follow `start`, one by one."""
    for entry in entries:
        yield Step(entry, effects_between(start.position, entry.snapshot.position))
        start = entry.snapshot


def steps_after(start: Snapshot, entries: Iterable[Entry]) -> list[Step]:
    return list(each_step_after(start, entries))
