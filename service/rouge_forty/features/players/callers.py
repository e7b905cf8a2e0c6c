"""Who sent a request."""

from typing import NamedTuple

from rouge_forty.features.players.readers import Reader
from rouge_forty.rate_limit import Storage
from rouge_forty.store.apps import App
from rouge_forty.store.players import Player
from rouge_forty.store.tokens import Holder, Token


class Caller(NamedTuple):
    """A player with the token that they sent, an app, the operator, or else a stranger."""

    player: Player | None = None
    token: Token | None = None
    app: App | None = None
    is_operator: bool = False
    # The hash of the token or app key, to ask `credentials.still_live` about.
    credential: str | None = None
    storage: Storage = Storage()

    @property
    def is_stranger(self) -> bool:
        return not (self.player or self.app or self.is_operator)

    @property
    def is_unlimited(self) -> bool:
        return self.app is not None or self.is_operator

    @property
    def holder(self) -> Holder:
        """The player and their token, on a route that admits only players."""
        if self.player is None or self.token is None:
            raise TypeError("the caller is no player")
        return Holder(self.player, self.token)

    @property
    def owner(self) -> Player | App:
        """The app or the player, on a route that admits only those."""
        return self.app or self.holder.player

    @property
    def reader(self) -> Reader:
        """Who the reply is for."""
        if self.player:
            return Reader.of(self.player)
        return Reader(self.app.id if self.app else None, self.is_operator)

    @property
    def stream_reader(self) -> Reader:
        """`reader`, without an id that changes nothing, so that more streams can share events."""
        player = self.player
        is_named_anyway = player and player.listed and self.reader.guest_of is None
        return self.reader._replace(player_id=None) if is_named_anyway else self.reader

    @property
    def account(self) -> str | None:
        """The id that the caller's shares and allowance go by, or None if that is its address."""
        if self.app:
            return self.app.id
        return self.player.id if self.player and self.player.is_signed_in else None
