"""Submitting moves: wholly or not at all, and safe to repeat.

One job judges and stores them. A batch too long for that takes the same steps in `long_batches`.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import Instant
from rouge_forty.errors import Code, Refusal, invalid, not_found
from rouge_forty.features.games.play import Played, extend
from rouge_forty.features.games.preconditions import Precondition
from rouge_forty.features.games.rule_errors import check_piles, refusal_for
from rouge_forty.features.games.secrecy import check_reader
from rouge_forty.features.players import credentials
from rouge_forty.features.players.callers import Caller
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Recall, Snapshot, advance_lazily, expire, is_same_move
from rouge_forty.rules.moves import RESIGN
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.transaction import WriteTransaction


class Moves(NamedTuple):
    """Canonical moves for a game."""

    game_id: str
    moves: Sequence[str]
    precondition: Precondition = Precondition()


async def submit_moves(database: Database, caller: Caller, sent: Moves) -> Played:
    """Play a short batch, and return once it is on disk. Raises `Refusal`."""
    if not ids.is_id(sent.game_id):
        raise not_found("game")

    def play(transaction: WriteTransaction) -> Played:
        credentials.confirm_token(transaction, caller)
        game, now = authorize(caller, transaction.game(sent.game_id), sent), clock.now()
        if (span := earlier_span(game, sent)) and (
            repeat := as_repeat(game, sent, transaction.entries(game, *span))
        ):
            return repeat
        sent.precondition.check(game)
        line = list(judge(game, sent, partial(transaction.recall, game), now))
        charge(caller, sent)
        return extend(transaction, game, line, now)

    return await database.write(
        play, lock=[sent.game_id], size=len(sent.moves), token_hash=caller.credential
    )


def authorize(caller: Caller, game: Game | None, sent: Moves) -> Game:
    """Return the game, unless the request's shape is wrong for it or the caller may not move."""
    if game is None:
        raise not_found("game")
    check_piles(sent.moves, game.variant)
    if game.mode.has_secret_deal and sent.precondition.version is None:
        raise invalid("version", f"a {game.mode} game needs the version that you are looking at")
    if game.player.id != caller.holder.player.id:
        check_reader(game, caller.reader)
        raise Refusal(Code.FORBIDDEN, "only its own player can move in a game")
    if not game.player.may_play:
        raise credentials.banned()
    return game


def earlier_span(game: Game, sent: Moves) -> tuple[int, int] | None:
    """Return the versions between which the moves would lie, if they may have been played."""
    first = sent.precondition.version
    if first is None or first + len(sent.moves) > game.snapshot.version:
        return None
    return first, first + len(sent.moves)


def as_repeat(game: Game, sent: Moves, span: Sequence[Entry]) -> Played | None:
    """Return what the request did before, if the entries of its `earlier_span` are its moves."""
    start, *entries = span
    is_repeat = len(entries) == len(sent.moves) and all(
        is_same_move(before.snapshot, entry.snapshot.move, move)
        for before, entry, move in zip(span, entries, sent.moves, strict=False)
    )
    return Played(game, start.snapshot, entries, replayed=True) if is_repeat else None


def judge(game: Game, sent: Moves, recall: Recall, now: Instant) -> Iterator[Snapshot]:
    """Yield the snapshot after each move. Raises `Refusal` at the first that the rules refuse."""
    # An overdue game is over, whether or not that is stored yet.
    start = expire(game.snapshot) if game.is_overdue(now) else game.snapshot
    try:
        yield from advance_lazily(
            start, sent.moves, recall, secret=game.mode.has_secret_deal, relaxed=game.relaxed
        )
    except RefusedMove as refused:
        raise refusal_for(refused) from None


def charge(caller: Caller, sent: Moves) -> None:
    caller.storage.charge(len(sent.moves), even_if_spent=sent.moves[0] == RESIGN)
