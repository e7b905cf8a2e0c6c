"""Submitting a long batch: the steps of `submit`, taken in slices and outside the writer.

Its job only checks that the game is unchanged, so a refusal or a repeat costs the writer nothing.
"""

from functools import partial

from rouge_forty import clock
from rouge_forty.errors import unavailable
from rouge_forty.features.games.play import Played, append_entries
from rouge_forty.features.games.read import read_entries, stored_game
from rouge_forty.features.games.submit import (
    Moves,
    as_repeat,
    authorize,
    charge,
    earlier_span,
    judge,
)
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm_token
from rouge_forty.pacing import Pacer
from rouge_forty.rules.history import Snapshot
from rouge_forty.store import history
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry
from rouge_forty.store.transaction import WriteTransaction

_ENTRIES_A_READ = 100
# Only a player who races their own requests needs more than two.
_MOST_TRIES = 4


async def submit_long_batch(
    database: Database, pacer: Pacer, caller: Caller, sent: Moves
) -> Played:
    """Play a batch of any length, within a `pacer.slot()`. Raises `Refusal`."""

    def append_if_unchanged(
        version: int,
        entries: list[Entry],
        encoded: list[EncodedEntry],
        transaction: WriteTransaction,
    ) -> Played | None:
        confirm_token(transaction, caller)
        game = authorize(caller, transaction.game(sent.game_id), sent)
        if game.snapshot.version != version or game.is_overdue(clock.now()):
            return None
        charge(caller, sent)
        return append_entries(transaction, game, entries, encoded)

    for _ in range(_MOST_TRIES):
        game = authorize(caller, await stored_game(database, sent.game_id), sent)
        if (span := earlier_span(game, sent)) and (
            repeat := as_repeat(game, sent, await _read_in_pages(database, game, *span))
        ):
            return repeat
        sent.precondition.check(game)
        entries = await _judge_in_slices(database, pacer, game, sent)
        encoded = [history.encode(game.id, each) async for each in pacer.paced(entries)]
        job = partial(append_if_unchanged, game.snapshot.version, entries, encoded)
        if played := await database.write(
            job, lock=[game.id], size=len(entries), token_hash=caller.credential
        ):
            return played
    raise unavailable("other requests keep moving in this game")


async def _read_in_pages(database: Database, game: Game, first: int, last: int) -> list[Entry]:
    entries = []
    for start in range(first, last + 1, _ENTRIES_A_READ):
        entries += await read_entries(database, game, start, min(last, start + _ENTRIES_A_READ - 1))
    return entries


async def _judge_in_slices(
    database: Database, pacer: Pacer, game: Game, sent: Moves
) -> list[Entry]:
    past: dict[int, Snapshot] = {}
    now, last, entries = clock.now(), game.snapshot, []
    line = judge(game, sent, past.__getitem__, now)
    async for move in pacer.paced(sent.moves):
        # The rules cannot wait for the database, so what they will recall is fetched first.
        for wanted in last.versions_needed(move):
            if wanted < game.snapshot.version and wanted not in past:
                first = max(0, wanted - _ENTRIES_A_READ)
                fetched = await read_entries(database, game, first, wanted)
                past.update({entry.snapshot.version: entry.snapshot for entry in fetched})
        last = next(line)
        entries.append(Entry(last, now))
    return entries
