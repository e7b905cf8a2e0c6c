"""The shapes of leaderboards."""

from datetime import datetime
from typing import Any

from rouge_forty.api.http.fields import Listing, Reply, Status
from rouge_forty.api.players.models import PlayerSummary, show_summary
from rouge_forty.clock import to_datetime
from rouge_forty.features.leaderboards.pages import LeaderboardPage
from rouge_forty.features.leaderboards.standings import skill
from rouge_forty.features.players.readers import Reader
from rouge_forty.proportions import wilson_interval
from rouge_forty.store.leaderboards import BestGame, Row, Tally, Totals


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


class TournamentRow(Ranking):
    """The sums of a player's finished rounds."""

    played: int
    won: int
    score: int
    move_count: int
    duration_ms: int
    win_rate: float
    """From 0 to 1, out of all the tournament's rounds: one that was skipped counts as lost."""
    win_rate_low: float
    """The lower 95% Wilson bound of `win_rate`."""
    win_rate_high: float
    """The upper 95% Wilson bound of `win_rate`."""


class BoardListing(Listing):
    previous_cursor: str | None
    """Send it as `cursor` for the rows above this page. `null` at the top."""
    total: int
    """The number of rows on the whole board, among the players asked for."""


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


class TournamentBoard(BoardListing):
    """A page of players, by their rounds in one tournament."""

    items: list[TournamentRow]
    final: bool
    """True once every round has closed and every attempt has finished."""


def show_paging(page: LeaderboardPage[Any]) -> BoardListing:
    return {
        "next_cursor": page.next_cursor,
        "previous_cursor": page.previous_cursor,
        "total": page.total,
    }


def show_game_row(rank: int, row: Row[BestGame], reader: Reader) -> GameRow:
    game = row.standing
    return {
        "rank": rank,
        "player": show_summary(row.player, reader),
        "game_id": game.game_id,
        "status": game.status,
        "score": game.score,
        "move_count": game.move_count,
        "duration_ms": game.duration_ms,
        "finished_at": to_datetime(game.finished_at),
    }


def show_ranked_row(rank: int, row: Row[Tally], reader: Reader) -> RankedRow:
    tally = row.standing
    return {
        "rank": rank,
        "player": show_summary(row.player, reader),
        "played": tally.played,
        "won": tally.won,
        "win_rate": tally.won / tally.played,
        "skill": skill(tally.won, tally.played),
    }


def show_tournament_row(rank: int, row: Row[Totals], reader: Reader, rounds: int) -> TournamentRow:
    totals = row.standing
    low, high = wilson_interval(totals.won, rounds)
    return {
        "rank": rank,
        "player": show_summary(row.player, reader),
        "played": totals.played,
        "won": totals.won,
        "score": totals.score,
        "move_count": totals.move_count,
        "duration_ms": totals.duration_ms,
        "win_rate": totals.won / rounds,
        "win_rate_low": low,
        "win_rate_high": high,
    }
