"""Who a reply is for, which decides whether it may name an app's users."""

from typing import NamedTuple

from rouge_forty.store.players import Player


class Reader(NamedTuple):
    app_id: str | None = None
    is_operator: bool = False

    def external_id_of(self, player: Player) -> str | None:
        return player.external_id if self.is_operator or self.app_id == player.app_id else None


# Anyone who is neither an app nor the operator. Whatever readers share is written for them.
PUBLIC = Reader()
