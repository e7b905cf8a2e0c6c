"""Starting a game on a known deal, or importing one with its moves."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.errors import invalid
from rouge_forty.features.coaching.searches import winnable_seed
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.features.games.rule_errors import check_piles, refusal_for
from rouge_forty.features.players.profiles import new_guest
from rouge_forty.modes import Mode
from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, replay
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.players import Player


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


async def on_a_winnable_deal(solver_pool: SolverPool, record: Record) -> Record:
    return replace(record, seed=await winnable_seed(solver_pool, record.variant, ids.new_seed))


class Created(NamedTuple):
    game: Game
    # The token of the guest who was made for this game, if one was.
    token: str | None = None
    # False if the player had this game already.
    is_new: bool = True


def replay_record(record: Record) -> list[Snapshot]:
    """The record's whole history, from version 0. Raises `Refusal`."""
    check_piles(record.moves, record.variant)
    try:
        return replay(deal(record.variant, seed=record.seed, deck=record.deck), record.moves)
    except MalformedInput as error:
        raise invalid("seed" if record.deck is None else "deck", str(error)) from None
    except RefusedMove as refused:
        raise refusal_for(refused) from None


async def create_game(database: Database, caller: Player | None, record: Record) -> Created:
    """With no caller, a guest is made to own the game. With no deal, a seed is picked."""
    if record.seed is None and record.deck is None:
        record = replace(record, seed=ids.new_seed())
    # A long import would hold up everyone if it were replayed on the loop or by the writer.
    line = await asyncio.to_thread(replay_record, record) if record.moves else replay_record(record)
    deck = None if record.deck is None else " ".join(record.deck)

    def create(batch: Batch) -> Created:
        player, token = caller, None
        if player is None:
            guest = new_guest()
            guest.add_to(batch)
            player, token = guest
        now = clock.now()
        game_id = ids.new_id("game")
        game = Game(player, line[-1], game_id, record.variant, record.mode, record.seed, deck, now)
        game = end_if_over(batch, game, now)
        batch.add_game(game, [Entry(snapshot, now) for snapshot in line])
        return Created(game, token)

    return await database.write(create)
