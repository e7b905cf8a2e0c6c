"""Examples of contests."""

from typing import Any

from rouge_forty.api.contests.daily_models import show_dailies
from rouge_forty.api.contests.models import show_challenge, show_summary
from rouge_forty.api.contests.series_models import show_series
from rouge_forty.api.contests.tournament_models import show_tournament
from rouge_forty.api.spec.examples.common import NOON, PLAYER, SECRET_SEED, page
from rouge_forty.clock import DAY, HOUR, SECOND, date_of
from rouge_forty.features.contests.streaks import Dailies
from rouge_forty.features.leaderboards.summary import Summary
from rouge_forty.features.players.readers import PUBLIC
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.challenges import Challenge, DailyGame
from rouge_forty.store.series import Series
from rouge_forty.store.tournaments import Tournament

_CHALLENGE = Challenge(
    id="c_w4n7bq2kd5xj3mhv6tyc2rfe",
    name="Friday club",
    variant=DEFAULT_VARIANT,
    creator_id=PLAYER.id,
    opens_at=NOON,
    closes_at=NOON + DAY,
    ends_at=NOON + DAY + HOUR,
    seed=SECRET_SEED,
    created_at=NOON,
)


_TOURNAMENT = Tournament(
    id="t_k6vd3ny5hq2bw7mcx4rj2ftg",
    name="Week 5",
    variant=DEFAULT_VARIANT,
    creator_id=PLAYER.id,
    rounds=7,
    round_seconds=DAY // SECOND,
    opens_at=NOON,
    closes_at=NOON + 7 * DAY,
    ends_at=NOON + 7 * DAY + HOUR,
    created_at=NOON,
)
_ROUND = _CHALLENGE._replace(name=_TOURNAMENT.name, tournament_id=_TOURNAMENT.id, round=1)
_DAILY_GAME = DailyGame(
    date=str(date_of(NOON)),
    challenge_id="c_h5r2xq7dnb4kw6ty3mjv2cfa",
    game_id="g_p3wn6yk2bd7xq4hvt5mc2rje",
    status="resigned",
    expires_at=NOON + 13 * HOUR,
    score=26,
)
_SERIES = Series(
    "klondike",
    id="s_d3hx7qn2kv5bw4ty6mjc2rfa",
    app_id="a_m4tq7xk2nd5bw3hv6yjc2rfe",
    name="The Gazette's daily",
    time_zone="America/New_York",
    starts_on=date_of(NOON),
    winnable=True,
    relaxed=True,
    guests=True,
)


def examples() -> dict[str, Any]:
    return {
        "NewChallenge": {"name": _CHALLENGE.name},
        "ChallengeChanges": {"entrants": [PLAYER.id]},
        "Challenge": show_challenge(_CHALLENGE, {_CHALLENGE.id: [PLAYER.id]}, PUBLIC, NOON),
        "ChallengeList": page(
            show_challenge(_CHALLENGE, {_CHALLENGE.id: [PLAYER.id]}, PUBLIC, NOON)
        ),
        "Closing": {"grace_seconds": 300},
        "Dailies": show_dailies(Dailies([_DAILY_GAME], current_streak=0, best_streak=4)),
        "ChallengeSummary": show_summary(Summary(412, 377, 251, 118, 97, 0.766)),
        "NewSeries": {
            field: getattr(_SERIES, field) for field in ("name", "variant", "time_zone", "guests")
        },
        "SeriesChanges": {"ends_on": "2027-12-31"},
        "Series": show_series(_SERIES),
        "SeriesList": page(show_series(_SERIES)),
        "NewTournament": {"name": _TOURNAMENT.name, "rounds": 7, "round_seconds": 86400},
        "TournamentChanges": {"entrants": [PLAYER.id]},
        "Tournament": show_tournament(_TOURNAMENT, {}, PUBLIC, NOON),
        "TournamentList": page(show_tournament(_TOURNAMENT, {}, PUBLIC, NOON)),
        "RoundList": {"items": [show_challenge(_ROUND, {}, PUBLIC, NOON)], "next_cursor": "1"},
    }
