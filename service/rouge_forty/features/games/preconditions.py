"""What a player was looking at when they asked to change a game."""

from collections.abc import Callable
from typing import NamedTuple

from rouge_forty.errors import Code, Refusal
from rouge_forty.store.games import Game


class Precondition(NamedTuple):
    """A `version` and an `If-Match`, either of which may not have been sent."""

    version: int | None = None
    matches_etag: Callable[[Game], bool] | None = None

    def check(self, game: Game) -> None:
        """Raise `Refusal` if the game has moved on."""
        current = game.snapshot.version
        if self.matches_etag and not self.matches_etag(game):
            code, cause = Code.PRECONDITION_FAILED, "If-Match has no current ETag of this game"
        elif self.version not in (None, current):
            code, cause = (
                Code.VERSION_CONFLICT,
                f"the game is at version {current}, not {self.version}",
            )
        else:
            return
        raise Refusal(code, f"{cause}; read it again before moving", current_version=current)
