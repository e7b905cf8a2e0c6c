"""The shapes of leaderboards."""

from datetime import datetime

from rouge_forty.api.http.fields import Listing, Reply, Status
from rouge_forty.api.players.models import PlayerSummary, show_summary
from rouge_forty.clock import to_datetime
from rouge_forty.features.leaderboards.standings import skill
from rouge_forty.store.leaderboards import BestGame, Row, Tally


class Ranking(Reply):
    rank: int
    """1, 2, 3 and so on, with no ties."""
    player: PlayerSummary


class GameRow(Ranking):
    """A player's game on one deal."""

    game_id: str
    status: Status
    score: int
    move_count: int
    duration_ms: int
    finished_at: datetime


class RankedRow(Ranking):
    """A player's finished ranked games in one period."""

    played: int
    won: int
    win_rate: float
    """From 0 to 1."""
    skill: float
    """The lower 95% Wilson bound of the win rate."""


class BoardListing(Listing):
    total: int
    """The number of rows on the whole board."""


class SeedBoard(BoardListing):
    """A page of the best casual games on one seed."""

    items: list[GameRow]


class ChallengeBoard(BoardListing):
    """A page of a challenge's finished attempts."""

    items: list[GameRow]
    final: bool
    """True once the challenge has closed and every attempt has finished."""


class RankedBoard(BoardListing):
    """A page of players, by their ranked games."""

    items: list[RankedRow]


def show_game_rows(first_rank: int, rows: list[Row[BestGame]]) -> list[GameRow]:
    return [
        {
            "rank": rank,
            "player": show_summary(row.player),
            "game_id": row.standing.game_id,
            "status": row.standing.status,
            "score": row.standing.score,
            "move_count": row.standing.move_count,
            "duration_ms": row.standing.duration_ms,
            "finished_at": to_datetime(row.standing.finished_at),
        }
        for rank, row in enumerate(rows, first_rank)
    ]


def show_ranked_rows(first_rank: int, rows: list[Row[Tally]]) -> list[RankedRow]:
    return [
        {
            "rank": rank,
            "player": show_summary(row.player),
            "played": row.standing.played,
            "won": row.standing.won,
            "win_rate": row.standing.won / row.standing.played,
            "skill": skill(row.standing.won, row.standing.played),
        }
        for rank, row in enumerate(rows, first_rank)
    ]
