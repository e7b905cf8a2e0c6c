"""History entries paired with their effects on the table."""

from collections.abc import Sequence
from typing import NamedTuple

from rouge_forty.rules.effects import Effects, effects_between
from rouge_forty.rules.history import Snapshot
from rouge_forty.store.history import Entry


class Step(NamedTuple):
    entry: Entry
    effects: Effects


def steps_after(start: Snapshot, entries: Sequence[Entry]) -> list[Step]:
    """`entries` are the consecutive ones that follow `start`."""
    steps = []
    for entry in entries:
        steps.append(Step(entry, effects_between(start.position, entry.snapshot.position)))
        start = entry.snapshot
    return steps
