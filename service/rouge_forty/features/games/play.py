"""Adding entries to a game's history."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rouge_forty.clock import Instant
from rouge_forty.features.games.finish import end_if_over, true_end_time
from rouge_forty.features.games.steps import Step, each_step_after
from rouge_forty.rules.history import Snapshot
from rouge_forty.rules.moves import EXPIRE
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry
from rouge_forty.store.transaction import WriteTransaction


class Played(NamedTuple):
    """A game as it now is, and the entries that a request added after `start`."""

    game: Game
    start: Snapshot
    entries: Sequence[Entry]
    # True if it was an earlier request that added them.
    replayed: bool = False

    def steps(self) -> Iterator[Step]:
        return each_step_after(self.start, self.entries)


def extend(
    transaction: WriteTransaction, game: Game, line: Sequence[Snapshot], at: Instant
) -> Played:
    """Append snapshots to a locked game's history, and end the game if the last one does."""
    return append_entries(transaction, game, [Entry(snapshot, at) for snapshot in line])


def append_entries(
    transaction: WriteTransaction,
    game: Game,
    entries: Sequence[Entry],
    encoded: Sequence[EncodedEntry] = (),
) -> Played:
    last, at = entries[-1]
    if last.status != "playing" and last.move != EXPIRE:
        at = true_end_time(transaction, game, at)
    extended = end_if_over(transaction, game._replace(snapshot=last), at)
    transaction.extend_game(extended, entries, encoded)
    return Played(extended, game.snapshot, entries)
