"""Submitting moves: wholly or not at all, and safe to repeat.

A short batch is judged inside the writer. For a long one, see `long_batches`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import Instant
from rouge_forty.errors import Code, Refusal, invalid, not_found
from rouge_forty.features.games.finish import end_if_over, true_end_time
from rouge_forty.features.games.rule_errors import check_piles, refusal_for
from rouge_forty.features.games.secrecy import is_private, private_game
from rouge_forty.features.games.steps import Step, each_step_after
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, advance, expire
from rouge_forty.rules.moves import EXPIRE
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry


class Played(NamedTuple):
    """A game as it now is, and the entries that a request added after `start`."""

    game: Game
    start: Snapshot
    entries: Sequence[Entry]
    # True if it was an earlier request that added them.
    replayed: bool = False

    def steps(self) -> Iterator[Step]:
        return each_step_after(self.start, self.entries)


async def submit_moves(
    database: Database, game_id: str, token: str, moves: Sequence[str], version: int | None
) -> Played:
    """Play canonical moves. `version`, if given, is the one that the player was looking at.

    The token is only compared with those of the game's player, which spares a move a query: an
    unknown token is `forbidden` here, like anyone else's.
    """
    if not ids.is_id(game_id):
        raise not_found("game")
    token_hash = ids.hash_token(token)

    def submit(batch: Batch) -> Played:
        game, now = batch.game(game_id), clock.now()
        if game is None:
            raise not_found("game")
        check_submission(game, moves, version)
        check_mover(game, batch.is_played_by(game, token_hash, now))
        if version is not None and version != game.snapshot.version:
            return _repeat(batch, game, moves, version)
        try:
            line = advance(
                start_of_play(game, now),
                moves,
                lambda past: batch.recall(game, past),
                secret=game.mode.has_secret_deal,
            )
        except RefusedMove as refused:
            raise refusal_for(refused) from None
        return extend(batch, game, line, now)

    return await database.write(submit, lock=(game_id,), size=len(moves), token_hash=token_hash)


def check_submission(game: Game, moves: Sequence[str], version: int | None) -> None:
    """Refuse a request whose shape is wrong for this game."""
    check_piles(moves, game.variant)
    if game.mode.has_secret_deal and version is None:
        raise invalid("version", f"a {game.mode} game needs the version that you are looking at")


def check_mover(game: Game, is_its_player: bool) -> None:
    if is_its_player and not game.player.banned:
        return
    if is_private(game):
        raise private_game()
    raise Refusal(Code.FORBIDDEN, "only its own player can move in a game")


def start_of_play(game: Game, now: Instant) -> Snapshot:
    """Return the snapshot to play from. An overdue game is over, written down yet or not."""
    return expire(game.snapshot) if game.is_overdue(now) else game.snapshot


def extend(batch: Batch, game: Game, line: Sequence[Snapshot], at: Instant) -> Played:
    """Append snapshots to a locked game's history, and end the game if the last one does."""
    return append_entries(batch, game, [Entry(snapshot, at) for snapshot in line])


def append_entries(
    batch: Batch, game: Game, entries: Sequence[Entry], encoded: Sequence[EncodedEntry] = ()
) -> Played:
    last, at = entries[-1]
    if last.status != "playing" and last.move != EXPIRE:
        at = true_end_time(batch, game, at)
    extended = end_if_over(batch, game._replace(snapshot=last), at)
    batch.extend_game(extended, entries, encoded)
    return Played(extended, game.snapshot, entries)


def version_conflict(game: Game, version: int) -> Refusal:
    current = game.snapshot.version
    return Refusal(
        Code.VERSION_CONFLICT,
        f"the game is at version {current}, not {version}; read it again before moving",
        current_version=current,
    )


def _repeat(batch: Batch, game: Game, moves: Sequence[str], version: int) -> Played:
    """Answer a request that was carried out before, or else refuse it as out of date."""
    if (last := version + len(moves)) <= game.snapshot.version:
        start, *entries = batch.entries(game, version, last)
        if [entry.snapshot.move for entry in entries] == list(moves):
            return Played(game, start.snapshot, entries, replayed=True)
    raise version_conflict(game, version)
