"""A player's games in a series, and their streaks of days won."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rouge_forty import clock
from rouge_forty.errors import invalid
from rouge_forty.features.contests.series import today_in
from rouge_forty.store import challenges
from rouge_forty.store.challenges import DailyGame
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.series import Series

DEFAULT_DAYS, MAX_DAYS = 31, 366


class Dailies(NamedTuple):
    finished: list[DailyGame]
    current_streak: int
    best_streak: int


async def read_dailies(
    database: Database, player: Player, series: Series, first: date | None, last: date | None
) -> Dailies:
    """Return the games that a player finished between two dates, and their streaks of all time."""
    today = today_in(series)
    days = _checked_days(first, last or today)
    games = [] if player.erased else await database.read(challenges.daily_games, player.id, series)
    finished = [game for game in games if game.status != "playing" and _day_of(game) in days]
    return Dailies(finished, *_streaks(games, today.toordinal()))


def _checked_days(first: date | None, last: date) -> range:
    """Return the ordinals of the dates that were asked for."""
    end = last.toordinal() + 1
    days = range(end - DEFAULT_DAYS if first is None else first.toordinal(), end)
    if not days:
        raise invalid("from", "it cannot be after `to`, which is today unless sent")
    if len(days) > MAX_DAYS:
        raise invalid("from", f"ask for {MAX_DAYS} days at most; `to` is today unless sent")
    return days


def _day_of(game: DailyGame) -> int:
    return date.fromisoformat(game.date).toordinal()


def _streaks(games: Sequence[DailyGame], today: int) -> tuple[int, int]:
    """Return the current streak and the best, from games in the order of their dates."""
    now = clock.now()
    run_ending_on: dict[int, int] = {}
    for day in (_day_of(game) for game in games if game.status == "won"):
        run_ending_on[day] = run_ending_on.get(day - 1, 0) + 1
    # A day that can still be won breaks nothing: today, or yesterday while its game is in play.
    can_win = {_day_of(game): game.status == "playing" and now < game.expires_at for game in games}
    day = today
    while can_win.get(day, day == today):
        day -= 1
    return run_ending_on.get(day, 0), max(run_ending_on.values(), default=0)
