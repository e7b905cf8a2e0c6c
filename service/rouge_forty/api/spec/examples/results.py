"""Examples of results, leaderboards and webhooks."""

from typing import Any

from rouge_forty.api.leaderboards.models import show_game_row, show_ranked_row, show_tournament_row
from rouge_forty.api.results.models import show_result
from rouge_forty.api.spec.examples.common import GAME_ID, NOON, PLAYER, SECRET_SEED, page
from rouge_forty.api.webhooks.messages import show_event, show_message
from rouge_forty.api.webhooks.models import show_webhook
from rouge_forty.clock import DAY, MILLISECOND
from rouge_forty.features.players.readers import PUBLIC
from rouge_forty.modes import Mode
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.events import EventType
from rouge_forty.store.leaderboards import BestGame, Row, Tally, Totals
from rouge_forty.store.results import Outcome, Result
from rouge_forty.store.webhooks import Subscription, Webhook

_DURATION_MS = 612_000
_FINISHED_AT = NOON + _DURATION_MS * MILLISECOND
_OUTCOME = Outcome(
    game_id=GAME_ID,
    player_id=PLAYER.id,
    variant=DEFAULT_VARIANT,
    mode=Mode.RANKED,
    status="won",
    score=104,
    move_count=141,
    undo_count=0,
    duration_ms=_DURATION_MS,
    finished_at=_FINISHED_AT,
    challenge_id=None,
    seed=SECRET_SEED,
    created_at=NOON,
    expires_at=NOON + DAY,
)
_WEBHOOK = Webhook(
    id="w_c2m6xr4hq7bk3vdj5ntw2yfa",
    url="https://example.com/results",
    secret="whsec_ZXhhbXBsZWV4YW1wbGVleGFtcGxlZXhhbXBsZWV4YW0=",
    wanted=Subscription((EventType.GAME_FINISHED,), (Mode.RANKED,)),
    created_at=NOON,
    cursor=16,
)


def examples() -> dict[str, Any]:
    result = Result(17, PLAYER, _OUTCOME)
    best = BestGame(b"", GAME_ID, "won", 104, 141, _DURATION_MS, _FINISHED_AT)
    games = page(show_game_row(1, Row(b"", PLAYER, best), PUBLIC)) | {
        "previous_cursor": None,
        "total": 1,
    }
    tally = show_ranked_row(1, Row(b"", PLAYER, Tally(played=8, won=5)), PUBLIC)
    totals = Totals(played=6, won=4, score=498, move_count=702, duration_ms=5 * _DURATION_MS)
    of_week = show_tournament_row(1, Row(b"", PLAYER, totals), PUBLIC, rounds=7)
    return {
        "TournamentBoard": page(of_week) | {"previous_cursor": None, "total": 1, "final": False},
        "ChallengeBoard": games | {"final": False},
        "SeedBoard": games,
        "RankedBoard": page(tally) | {"previous_cursor": None, "total": 1},
        "ResultList": page(show_result(result, PUBLIC)) | {"next_cursor": str(result.id)},
        "NewWebhook": {"url": _WEBHOOK.url, "mode": ["ranked"]},
        "CreatedWebhook": {**show_webhook(_WEBHOOK), "secret": _WEBHOOK.secret},
        "WebhookChanges": {"url": _WEBHOOK.url, "disabled": False},
        "Webhook": show_webhook(_WEBHOOK),
        "EventList": page(show_event(result, PUBLIC)) | {"next_cursor": str(result.id)},
        "Audit": {
            "decisions": 31,
            "hint_agreement": 1.0,
            "solution_agreement": 0.0,
            "ms_per_move": 4340.4,
            "flags": ["follows_hints"],
        },
        "WebhookList": page(show_webhook(_WEBHOOK)),
        "GameFinished": show_message(result, PUBLIC),
    }
