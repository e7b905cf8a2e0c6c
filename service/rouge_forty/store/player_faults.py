"""Queries for players whose rows break a rule that the service keeps."""

from sqlalchemy import ColumnElement, Connection, and_, exists, or_, select

from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import player_stats, players, tokens, unsettled_players
from rouge_forty.store.unsettled import IS_CLEARED_BY_ERASURE

_HAS_TOKEN = exists().where(tokens.c.player_id == players.c.id)
_HAS_LASTING_TOKEN = _HAS_TOKEN.where(tokens.c.expires_at.is_(None))
_HAS_APP = players.c.app_id.is_not(None)
# An app's guest has the app, but no external id.
_IS_SIGNED_IN = players.c.external_id.is_not(None)
_IS_SETTLED = ~exists().where(unsettled_players.c.player_id == players.c.id)
HAS_LEFTOVERS_OF_ERASURE = and_(
    players.c.erased,
    _IS_SETTLED,
    or_(
        exists().where(games.c.player_id == players.c.id, IS_CLEARED_BY_ERASURE),
        exists().where(player_stats.c.player_id == players.c.id),
    ),
)

_FAULTS: dict[str, ColumnElement[bool]] = {
    "they have no lasting token": and_(~players.c.erased, ~_IS_SIGNED_IN, ~_HAS_LASTING_TOKEN),
    "they are an app's user, and have a lasting token": and_(_IS_SIGNED_IN, _HAS_LASTING_TOKEN),
    "they have an external id, and no app": and_(_IS_SIGNED_IN, ~_HAS_APP),
    "they are erased, and have a name, an app or a token": and_(
        players.c.erased, or_(players.c.name.is_not(None), _HAS_APP, _HAS_TOKEN)
    ),
    "their erasure has left games or statistics behind": HAS_LEFTOVERS_OF_ERASURE,
}


def find_all(connection: Connection) -> list[tuple[str, str]]:
    """Return each such player's id, with what is wrong. Each rule is checked at one moment."""
    return [
        (player_id, fault)
        for fault, condition in _FAULTS.items()
        for player_id in connection.scalars(select(players.c.id).where(condition))
    ]
