"""The shape of a result."""

from datetime import datetime

from rouge_forty.api.contests.fields import Relaxed
from rouge_forty.api.http.fields import ModeField, Reply, Status, VariantField
from rouge_forty.api.players.models import PlayerSummary, show_summary
from rouge_forty.clock import to_datetime
from rouge_forty.features.games.secrecy import public_seed
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import results as stored


class Result(Reply):
    """How a game ended, by the service's own history and clock."""

    cursor: str
    """Send it as `cursor` for the results after this one."""
    game_id: str
    player: PlayerSummary
    listed: bool
    """Whether the player is on the boards now: not hidden, banned or erased by anyone."""
    variant: VariantField
    mode: ModeField
    challenge_id: str | None
    tournament_id: str | None
    """The tournament whose round that challenge is."""
    series_id: str | None
    """The series whose day that challenge is."""
    relaxed: Relaxed
    seed: str | None
    """`null` for a custom deck, and while it is secret. It is not sent again when released."""
    status: Status
    score: int
    move_count: int
    undo_count: int
    duration_ms: int
    """From the game's creation to its end."""
    finished_at: datetime


class ResultList(Reply):
    """A page of results, oldest first."""

    items: list[Result]
    next_cursor: str
    """Never `null`: poll with it, and miss nothing and repeat nothing."""


def show_result(result: stored.Result, reader: Reader) -> Result:
    outcome = result.outcome
    return {
        "cursor": str(result.id),
        "game_id": outcome.game_id,
        "player": show_summary(result.player, reader),
        "listed": result.player.listed,
        "variant": outcome.variant,
        "mode": outcome.mode,
        "challenge_id": outcome.challenge_id,
        "tournament_id": result.tournament_id,
        "series_id": result.series_id,
        "relaxed": result.relaxed,
        "seed": public_seed(outcome),
        "status": outcome.status,
        "score": outcome.score,
        "move_count": outcome.move_count,
        "undo_count": outcome.undo_count,
        "duration_ms": outcome.duration_ms,
        "finished_at": to_datetime(outcome.finished_at),
    }
