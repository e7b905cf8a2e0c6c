"""Ending the games whose deadline has passed."""

from collections.abc import Collection

from rouge_forty import clock
from rouge_forty.features.contests.endings import with_endings
from rouge_forty.features.games.play import extend
from rouge_forty.rules.history import expire
from rouge_forty.store import endings, games
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.transaction import WriteTransaction

# Few enough to a transaction that the moves queued behind them are not held up.
_AT_A_TIME = 200


async def _expire(database: Database, game_ids: Collection[str]) -> list[Game]:
    def expire_game(transaction: WriteTransaction, game: Game) -> Game:
        # Another process, or a last move, may have ended it since it was found.
        if game.expires_at is None or not game.is_overdue(clock.for_endings()):
            return game
        return extend(transaction, game, [expire(game.snapshot)], at=game.expires_at).game

    def expire_all(transaction: WriteTransaction) -> list[Game]:
        return [
            expire_game(transaction, game)
            for game in map(transaction.game, game_ids)
            if game is not None
        ]

    return await database.write(expire_all, lock=game_ids)


async def expire_overdue(database: Database) -> None:
    """Expire every game whose deadline has passed, or whose challenge has ended."""
    while overdue := await database.read(games.overdue, clock.for_endings(), _AT_A_TIME):
        await _expire(database, overdue)
    # The clock that ended their challenge may be ahead of this one.
    while await expire_some_left_in_play(database):
        pass


async def expire_some_left_in_play(database: Database) -> bool:
    """Expire one transaction's worth of ended challenges' games. False if there were none."""
    if left := await database.read(endings.left_in_play, _AT_A_TIME):
        await _expire(database, left)
    return bool(left)


async def expire_if_overdue(database: Database, game: Game) -> Game:
    """Return a game with its expiry and its challenge's end stored, if the sweep has yet to."""
    [game] = await with_endings(database, [game])
    if game.is_overdue(clock.for_endings()):
        [game] = await _expire(database, [game.id])
    return game
