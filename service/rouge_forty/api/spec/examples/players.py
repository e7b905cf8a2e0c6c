"""Examples of players."""

from typing import Any

from rouge_forty.api.players.models import show_player, show_summary
from rouge_forty.api.spec.examples.common import PLAYER, TOKEN
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.statistics import Stats


def examples() -> dict[str, Any]:
    stats = Stats(PLAYER.id, DEFAULT_VARIANT, "ranked", 8, 5, 2, 3, 141, 612_000)
    return {
        "NewPlayer": {"name": PLAYER.name, "bot": False},
        "PlayerChanges": {"name": PLAYER.name},
        "Player": show_player(PLAYER, [stats]),
        "PlayerWithToken": {**show_player(PLAYER), "token": TOKEN},
        "Moderation": {"hidden": True},
        "ModeratedPlayer": {**show_summary(PLAYER), "hidden": True},
    }
