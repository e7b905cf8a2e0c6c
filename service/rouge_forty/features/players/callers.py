"""Who sent a request."""

from typing import NamedTuple

from rouge_forty.features.players.readers import Reader
from rouge_forty.store.apps import App
from rouge_forty.store.players import Player
from rouge_forty.store.tokens import Token


class Caller(NamedTuple):
    """A player with the token that they sent, an app, the operator, or else a stranger."""

    player: Player | None = None
    token: Token | None = None
    app: App | None = None
    is_operator: bool = False
    # The hash of the token or app key, to ask `credentials.still_live` about.
    credential: str | None = None

    @property
    def reader(self) -> Reader:
        """Who the reply is for."""
        return Reader(self.app.id if self.app else None, self.is_operator)

    @property
    def account(self) -> str | None:
        """The id that the caller's shares and allowance go by, or None if that is its address."""
        if self.app:
            return self.app.id
        return self.player.id if self.player and self.player.app_id else None
