"""Restarting: resigning a game and dealing the same cards again, in one transaction."""

from rouge_forty import clock, ids
from rouge_forty.errors import Code, Refusal, not_found
from rouge_forty.features import idempotency
from rouge_forty.features.games.play import extend
from rouge_forty.features.games.preconditions import Precondition
from rouge_forty.features.games.read import find_game
from rouge_forty.features.games.secrecy import check_released
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.modes import Mode
from rouge_forty.rules import deal
from rouge_forty.rules.history import Snapshot, resign
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.transaction import WriteTransaction


async def restart_game(
    database: Database,
    caller: Caller,
    game_id: str,
    precondition: Precondition,
    key: idempotency.Key | None,
) -> Game:
    """Resign the caller's game if it is in play, and return a new one at the same deal's opening.

    Raises `Refusal` if the game is another player's, has moved on, or has a secret seed.
    """
    found = await find_game(database, game_id, caller.reader)
    if found.player.id != caller.holder.player.id:
        raise Refusal(Code.FORBIDDEN, "only its own player can restart a game")
    # A released seed stays released, so the job need not check again.
    check_released(found, "restart")
    opening = Snapshot(deal(found.variant, seed=found.seed, deck=found.deck))

    def restart(transaction: WriteTransaction) -> Game:
        player = confirm(transaction, caller).holder.player
        old, now = transaction.game(game_id), clock.now()
        if old is None:
            raise not_found("game")
        precondition.check(old)
        is_in_play = old.snapshot.status == "playing"
        new = Game(
            player,
            opening,
            id=ids.new_id("game"),
            variant=old.variant,
            mode=Mode.IMPORTED if old.mode is Mode.IMPORTED else Mode.CASUAL,
            seed=old.seed,
            deck=old.deck,
            created_at=now,
            difficulty=old.difficulty,
        )
        caller.storage.charge(2 if is_in_play else 1)
        idempotency.remember(transaction, key, new.id)
        if is_in_play:
            extend(transaction, old, [resign(old.snapshot)], now)
        transaction.add_game(new, [Entry(opening, now)])
        return new

    return await database.write(restart, lock=[game_id])
