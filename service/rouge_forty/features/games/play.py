"""Submitting moves: wholly or not at all, and safe to repeat."""

from collections.abc import Sequence
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import Instant
from rouge_forty.errors import Code, Refusal, invalid, not_found
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.features.games.rule_errors import check_piles, refusal_for
from rouge_forty.features.games.secrecy import is_private, private_game
from rouge_forty.features.games.steps import Step, steps_after
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, advance, expire
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry


class Played(NamedTuple):
    game: Game
    applied: list[Step]
    replayed: bool


async def submit_moves(
    database: Database, game_id: str, token: str, moves: Sequence[str], version: int | None
) -> Played:
    """Play canonical moves. `version`, if given, is the one that the player was looking at.

    The token is only compared with that of the game's player, which spares a move a query: an
    unknown token is `forbidden` here, like anyone else's.
    """
    if not ids.is_id(game_id):
        raise not_found("game")
    token_hash = ids.hash_token(token)

    def submit(batch: Batch) -> Played:
        game = batch.game(game_id)
        if game is None:
            raise not_found("game")
        check_piles(moves, game.variant)
        now, secret = clock.now(), game.mode.has_secret_deal
        if secret and version is None:
            raise invalid(
                "version", f"a {game.mode} game needs the version that you are looking at"
            )
        if not batch.is_played_by(game, token_hash):
            if is_private(game):
                raise private_game()
            raise Refusal(Code.FORBIDDEN, "only its own player can move in a game")
        if version is not None and version != game.snapshot.version:
            return _repeat(batch, game, moves, version)
        # An overdue game is over, whether or not that has been written down yet.
        start = expire(game.snapshot) if game.is_overdue(now) else game.snapshot
        try:
            line = advance(start, moves, lambda past: batch.recall(game, past), secret=secret)
        except RefusedMove as refused:
            raise refusal_for(refused) from None
        return extend(batch, game, line, now)

    return await database.write(submit, lock=(game_id,))


def extend(batch: Batch, game: Game, line: Sequence[Snapshot], at: Instant) -> Played:
    """Append snapshots to a locked game's history."""
    entries = [Entry(snapshot, at) for snapshot in line]
    extended = end_if_over(batch, game._replace(snapshot=line[-1]), at)
    batch.extend_game(extended, entries)
    return Played(extended, steps_after(game.snapshot, entries), replayed=False)


def _repeat(batch: Batch, game: Game, moves: Sequence[str], version: int) -> Played:
    """Answer a request that was carried out before, or else refuse it as out of date."""
    current, last = game.snapshot.version, version + len(moves)
    if last <= current:
        start, *entries = batch.entries(game, version, last)
        if [entry.snapshot.move for entry in entries] == list(moves):
            return Played(game, steps_after(start.snapshot, entries), replayed=True)
    raise Refusal(
        Code.VERSION_CONFLICT,
        f"the game is at version {current}, not {version}; read it again before moving",
        current_version=current,
    )
