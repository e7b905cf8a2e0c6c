"""Examples of contests."""

from typing import Any

from rouge_forty.api.contests.models import show_challenge
from rouge_forty.api.spec.examples.common import NOON, PLAYER, SECRET_SEED, page
from rouge_forty.clock import DAY, HOUR
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.challenges import Challenge

_CHALLENGE = Challenge(
    id="c_w4n7bq2kd5xj3mhv6tyc2rfe",
    name="Friday club",
    variant=DEFAULT_VARIANT,
    date=None,
    creator_id=PLAYER.id,
    entrants=PLAYER.id,
    opens_at=NOON,
    closes_at=NOON + DAY,
    ends_at=NOON + DAY + HOUR,
    winnable=False,
    seed=SECRET_SEED,
    created_at=NOON,
)


def examples() -> dict[str, Any]:
    return {
        "NewChallenge": {"name": _CHALLENGE.name},
        "ChallengeChanges": {"entrants": [PLAYER.id]},
        "Challenge": show_challenge(_CHALLENGE),
        "ChallengeList": page(show_challenge(_CHALLENGE)),
    }
