"""Who a reply is for, which decides whose names it may show. Every name passes through here."""

from typing import NamedTuple

from rouge_forty.errors import Code, Refusal
from rouge_forty.store import apps
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.tournaments import Tournament


class Reader(NamedTuple):
    # The app whose key or webhook it is.
    app_id: str | None = None
    is_operator: bool = False
    player_id: str | None = None
    # The app that signed that player in.
    member_of: str | None = None
    # The app whose guest they are. Anyone can become one, so they are a stranger to it.
    guest_of: str | None = None

    @classmethod
    def of(cls, player: Player) -> "Reader":
        if player.is_signed_in:
            return cls(player_id=player.id, member_of=player.app_id)
        return cls(player_id=player.id, guest_of=player.app_id)

    def external_id_of(self, player: Player) -> str | None:
        return player.external_id if self._moderates(player) else None

    def app_id_of(self, player: Player) -> str | None:
        return player.app_id if self.knows(player.app_id, player.app_is_public) else None

    def name_of(self, player: Player) -> str | None:
        if self._moderates(player) or self.player_id == player.id:
            return player.name
        is_shown = player.listed and self.knows(player.app_id, player.app_is_public)
        return player.name if is_shown else None

    def name_of_contest(self, contest: Challenge | Tournament) -> str | None:
        return contest.name if self.knows(contest.app_id, contest.app_is_public) else None

    def knows(self, app_id: str | None, is_public: bool | None) -> bool:
        """Whether the reader is no stranger to an app, if there is one and it is private."""
        is_insider = self.is_operator or app_id in (self.app_id, self.member_of)
        return app_id is None or bool(is_public) or is_insider

    def _moderates(self, player: Player) -> bool:
        return self.is_operator or (self.app_id is not None and self.app_id == player.app_id)


# A stranger to everyone.
PUBLIC = Reader()


async def check_app_filter(database: Database, reader: Reader, app_id: str | None) -> None:
    """Raise `Refusal` if a list of an app's players would tell a stranger who they are."""
    if app_id is None or reader.knows(app_id, is_public=False):
        return
    app = await database.read(apps.find, app_id)
    if app is not None and not app.public:
        raise Refusal(
            Code.FORBIDDEN, "this app is private; send its key, or one of its players' tokens"
        )
