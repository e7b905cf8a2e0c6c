"""Starting a game on a known deal, or importing one with its moves."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.errors import invalid
from rouge_forty.features import idempotency
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.features.games.rule_errors import check_piles, refusal_for, seed_of
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm_without_lock
from rouge_forty.features.players.profiles import GUEST_ROWS, new_guest
from rouge_forty.modes import Mode
from rouge_forty.pacing import Pacer
from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, advance_lazily
from rouge_forty.store import history
from rouge_forty.store.database import SHORT_JOB, Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry
from rouge_forty.store.transaction import WriteTransaction

# As in the FreeCell that most players know.
_LAST_NUMBER_PICKED = 1_000_000


@dataclass(frozen=True, slots=True)
class Record:
    """All that it takes to play a game again: a seed or a deck, and canonical moves."""

    variant: str
    seed: str | None = None
    deck: Sequence[str] | None = None
    moves: Sequence[str] = ()

    @property
    def mode(self) -> Mode:
        return Mode.IMPORTED if self.deck is not None or self.moves else Mode.CASUAL


class Created(NamedTuple):
    game: Game
    # The token of the guest who was made for this game, if one was.
    token: str | None = None
    # False if the player had this game already.
    is_new: bool = True


def new_casual_seed(variant_id: str) -> str:
    """Pick a seed that is shown from the start: a deal's number, where the variant has those."""
    if VARIANTS[variant_id].description.numbered_deals:
        return str(1 + secrets.randbelow(_LAST_NUMBER_PICKED))
    return ids.new_seed()


def replay_record(record: Record) -> list[Snapshot]:
    """Return the record's whole history, from version 0. Raises `Refusal`."""
    return list(_replay_lazily(record))


def _replay_lazily(record: Record) -> Iterator[Snapshot]:
    check_piles(record.moves, record.variant)
    try:
        opening = Snapshot(deal(record.variant, seed=record.seed, deck=record.deck))
        yield opening
        yield from advance_lazily(opening, record.moves, [opening].__getitem__)
    except MalformedInput as error:
        raise invalid("seed" if record.deck is None else "deck", str(error)) from None
    except RefusedMove as refused:
        raise refusal_for(refused) from None


async def create_game(
    database: Database,
    pacer: Pacer,
    caller: Caller,
    record: Record,
    *,
    difficulty: str | None = None,
    key: idempotency.Key | None = None,
) -> Created:
    """Store a record's game. With no player a guest is made, and with no deal a seed is picked."""
    if record.seed is None and record.deck is None:
        record = replace(record, seed=new_casual_seed(record.variant))
    elif record.seed is not None:
        record = replace(record, seed=seed_of(record.variant, record.seed))
    game_id, now = ids.new_id("game"), clock.now()
    entries: list[Entry] = []
    encoded: list[EncodedEntry] = []

    def create(transaction: WriteTransaction) -> Created:
        player, token = confirm_without_lock(transaction, caller).player, None
        caller.storage.charge(1 + len(record.moves) + (0 if player else GUEST_ROWS))
        if player is None:
            guest = new_guest()
            guest.add_to(transaction)
            player, token = guest.player, guest.token
        else:
            idempotency.remember(transaction, key, game_id)
        game = Game(
            player,
            entries[-1].snapshot,
            id=game_id,
            variant=record.variant,
            mode=record.mode,
            seed=record.seed,
            deck=None if record.deck is None else " ".join(record.deck),
            created_at=now,
            difficulty=difficulty,
        )
        game = end_if_over(transaction, game, now)
        transaction.add_game(game, entries, encoded)
        return Created(game, token)

    if len(record.moves) <= SHORT_JOB:
        entries += [Entry(snapshot, now) for snapshot in _replay_lazily(record)]
        return await database.write(create, size=len(entries))
    async with pacer.slot():
        async for snapshot in pacer.paced(_replay_lazily(record)):
            entries.append(Entry(snapshot, now))
            encoded.append(history.encode(game_id, entries[-1]))
        return await database.write(create, size=len(entries))
