"""The shapes of players in requests and replies."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rouge_forty.api.http.fields import NOT_BLANK, WHOLE, Body, ModeField, Name, Reply, VariantField
from rouge_forty.clock import to_datetime
from rouge_forty.features.players.names import parse_label
from rouge_forty.features.players.readers import Reader
from rouge_forty.features.players.statistics import read_statistics
from rouge_forty.features.players.tokens import MAX_LIFETIME_SECONDS
from rouge_forty.store import players as stored
from rouge_forty.store.database import Database
from rouge_forty.store.statistics import Stats

Label = Annotated[str, AfterValidator(parse_label)]
Lifetime = Annotated[int, Field(ge=1, le=MAX_LIFETIME_SECONDS), WHOLE]


class NewPlayer(Body):
    """A player to make. There is nothing to sign up for, so every field is optional."""

    name: Name | None = None
    """A label of 1 to 32 characters in any script. It need not be unique."""
    bot: bool | None = None
    """Whether a program makes this player's moves. False unless sent."""
    series_id: Annotated[str, NOT_BLANK] | None = None
    """A series that admits guests, to make the player a guest of its app."""


class Renaming(Body):
    """A body that may change a player's name, and some of their flags."""

    name: Name | None = None
    """A label of 1 to 32 characters in any script, or `null` for none."""

    def changes(self) -> dict[str, Any]:
        """Return the fields that were sent. `null` clears a name, and leaves a flag as it is."""
        sent = self.model_dump(exclude_unset=True)
        return {
            field: value for field, value in sent.items() if field == "name" or value is not None
        }


class PlayerChanges(Renaming):
    """What to change. A field that is left out stays as it is."""

    bot: bool | None = None
    """It can only become true."""


class PlayerSummary(Reply):
    """Who played."""

    id: str
    name: str | None
    """A label that the player chose. Show it as plain text; only the id is unique.

    To strangers it is `null` for a private app's players, and for hidden and banned ones.
    """
    bot: bool
    """Whether the player says that it is a program."""
    external_id: str | None
    """Their app's own id for them, which only it and the operator are told. A guest has none."""


class Statistics(Reply):
    """A player's finished games of one variant and mode. Imported games never count."""

    variant: VariantField
    mode: ModeField
    played: int
    won: int
    win_rate: float
    """From 0 to 1."""
    current_streak: int
    """Wins in a row, up to the game that finished last."""
    best_streak: int
    fewest_moves: int | None
    """In a win."""
    fastest_ms: int | None
    """Of a win."""


class Player(PlayerSummary):
    """A player."""

    app_id: str | None
    """The app whose user or guest they are, if any, and if you are no stranger to it."""
    listed: bool
    """Whether they are on the boards: not hidden, banned or erased by anyone."""
    erased: bool
    """An erased player is a bare id, with no name, app or statistics."""
    created_at: datetime
    stats: list[Statistics]


class TokenFirst(Reply):
    """As a reply's first base, this puts the token where a reader looks for it."""

    # A docstring would not be inherited.
    token: Annotated[
        str,
        Field(
            description="Send it as `Authorization: Bearer …`. It is shown this once, so keep it."
        ),
    ]


class PlayerWithToken(TokenFirst, Player):
    """A player, and their token."""


def show_summary(player: stored.Player, reader: Reader) -> PlayerSummary:
    return {
        "id": player.id,
        "name": reader.name_of(player),
        "bot": player.bot,
        "external_id": reader.external_id_of(player),
    }


def _show_stats(stats: Stats) -> Statistics:
    return {
        "variant": stats.variant,
        "mode": stats.mode,
        "played": stats.played,
        "won": stats.won,
        "win_rate": stats.won / stats.played,
        "current_streak": stats.current_streak,
        "best_streak": stats.best_streak,
        "fewest_moves": stats.fewest_moves,
        "fastest_ms": stats.fastest_ms,
    }


def show_player(player: stored.Player, stats: Sequence[Stats], reader: Reader) -> Player:
    return {
        **show_summary(player, reader),
        "app_id": reader.app_id_of(player),
        "listed": player.listed,
        "erased": player.erased,
        "created_at": to_datetime(player.created_at),
        "stats": [_show_stats(each) for each in stats],
    }


async def show_with_statistics(database: Database, player: stored.Player, reader: Reader) -> Player:
    stats = await read_statistics(database, [player])
    return show_player(player, stats[player.id], reader)
