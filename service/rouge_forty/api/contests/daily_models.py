"""The shape of a player's record of daily games."""

import datetime as dt

from rouge_forty.api.http.fields import Reply, Status
from rouge_forty.features.contests import streaks


class DailyGame(Reply):
    """A player's finished attempt at a daily deal."""

    date: dt.date
    """The deal's date."""
    challenge_id: str
    game_id: str
    status: Status
    score: int


class Dailies(Reply):
    """A player's daily games in one variant or series, and their streaks of days won in a row."""

    items: list[DailyGame]
    """The finished games between the two dates, oldest first."""
    current_streak: int
    """Today does not break it until it is lost or over."""
    best_streak: int
    """The longest of all time, whatever dates were asked for."""


def show_dailies(dailies: streaks.Dailies) -> Dailies:
    return {
        "items": [
            {
                "date": dt.date.fromisoformat(game.date),
                "challenge_id": game.challenge_id,
                "game_id": game.game_id,
                "status": game.status,
                "score": game.score or 0,
            }
            for game in dailies.finished
        ],
        "current_streak": dailies.current_streak,
        "best_streak": dailies.best_streak,
    }
