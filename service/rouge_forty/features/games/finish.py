"""The one way a game ends, whatever ended it."""

from rouge_forty.clock import MILLISECOND, Instant
from rouge_forty.features.leaderboards.standings import update_standings
from rouge_forty.features.players.statistics import update_statistics
from rouge_forty.store import Connection, results
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.games import Game
from rouge_forty.store.results import Outcome


def end_if_over(batch: Batch, game: Game, at: Instant) -> Game:
    """If the game's new snapshot is its last, date its end and write its one result."""
    if game.snapshot.status == "playing":
        return game
    # Another server's clock may have dated the start.
    finished_at = max(at, game.created_at)
    batch.defer(record_outcomes, outcome_of(game, finished_at))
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
    )


def record_outcomes(connection: Connection, outcomes: list[Outcome]) -> None:
    """Write results and all that is derived from them. The caller has the exclusive turn."""
    numbered = results.append(connection, outcomes)
    counted = {number: each for number, each in numbered.items() if each.mode.is_counted}
    if counted:
        update_statistics(connection, list(counted.values()))
        update_standings(connection, counted)
