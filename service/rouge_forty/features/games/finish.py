"""The one way a game ends, whatever ended it."""

from rouge_forty.clock import MILLISECOND, SECOND, Instant
from rouge_forty.features.contests import endings
from rouge_forty.features.leaderboards.standings import update_standings
from rouge_forty.features.players.statistics import update_statistics
from rouge_forty.store import Connection, feed, history, results
from rouge_forty.store.games import Game
from rouge_forty.store.results import Outcome
from rouge_forty.store.transaction import WriteTransaction

# What a stretch of play counts as when the clock fell back during it. Smaller falls are taken for
# differences between servers' clocks, which cancel out.
_UNKNOWN_GAP = SECOND


def true_end_time(transaction: WriteTransaction, game: Game, now: Instant) -> Instant:
    """Return the time at which a game ends now, had the clock never been set back during it."""
    steps_back = transaction.read(history.steps_back, game.id, now, _UNKNOWN_GAP)
    return now + sum(step + _UNKNOWN_GAP for step in steps_back)


def end_if_over(transaction: WriteTransaction, game: Game, at: Instant) -> Game:
    """Date the game's end and write its one result, if its new snapshot is its last."""
    if game.snapshot.status == "playing":
        return game
    # A clock that was ahead, on this server or another, may have dated the start.
    finished_at = at if at >= game.created_at else game.created_at + _UNKNOWN_GAP
    transaction.defer(record_outcomes, outcome_of(game, finished_at))
    return game._replace(finished_at=finished_at)


def outcome_of(game: Game, finished_at: Instant) -> Outcome:
    last = game.snapshot
    return Outcome(
        game_id=game.id,
        player_id=game.player.id,
        variant=game.variant,
        mode=game.mode,
        status=last.status,
        score=last.position.score,
        move_count=last.move_count,
        undo_count=last.undo_count,
        duration_ms=(finished_at - game.created_at) // MILLISECOND,
        finished_at=finished_at,
        challenge_id=game.challenge_id,
        seed=game.seed,
        created_at=game.created_at,
        expires_at=game.expires_at,
        challenge_ended=game.challenge_ended,
    )


def record_outcomes(connection: Connection, outcomes: list[Outcome]) -> None:
    """Write results and all that is derived from them. The caller holds the servers' lock."""
    new_ids = feed.take_ids(connection, len(outcomes))
    record_numbered(connection, dict(zip(new_ids, outcomes, strict=True)))


def record_numbered(connection: Connection, numbered: dict[int, Outcome]) -> None:
    """`record_outcomes`, for those that have their ids, which are in order and the newest."""
    results.add(connection, numbered)
    counted = {number: each for number, each in numbered.items() if each.mode.is_counted}
    if counted:
        update_statistics(connection, list(counted.values()))
        update_standings(connection, counted)
    attempted = {each.challenge_id for each in numbered.values() if each.challenge_id}
    endings.advance_contests(connection, attempted)
