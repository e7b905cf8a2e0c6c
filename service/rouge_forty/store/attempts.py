"""Questions about the attempts at challenges that no board answers."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select, union

from rouge_forty.store.engine.planning import unindexed
from rouge_forty.store.tables.contests import IS_ATTEMPT_IN_PLAY, challenges
from rouge_forty.store.tables.games import IS_ATTEMPT, games
from rouge_forty.store.tables.players import IS_SANCTIONED, players, unsettled_players

# The challenges that have attempts and have yet to end.
UNENDED = (
    select(games.c.challenge_id).join_from(games, challenges).where(IS_ATTEMPT, ~challenges.c.ended)
)
# An erased player is unsettled for as long as they have a game in play.
_UNLISTED = union(
    select(players.c.id).where(IS_SANCTIONED),
    select(players.c.id).where(
        players.c.id.in_(select(unsettled_players.c.player_id)), players.c.erased
    ),
)


def unended_of(connection: Connection, player_ids: Collection[str]) -> set[str]:
    """Return the challenges that any of the players has attempted and that have yet to end."""
    return set(connection.scalars(UNENDED.where(games.c.player_id.in_(player_ids))))


def count_in_play(connection: Connection, challenge_id: str) -> int:
    """Count the listed players who are still playing a challenge.

    The unlisted are few, so subtracting them is faster than looking up everybody.
    """
    count = select(func.count()).select_from(games).where(games.c.challenge_id == challenge_id)
    everyone = count.where(IS_ATTEMPT_IN_PLAY)
    unlisted = count.where(
        IS_ATTEMPT, games.c.player_id.in_(_UNLISTED), unindexed(games.c.finished_at.is_(None))
    )
    difference = everyone.scalar_subquery() - unlisted.scalar_subquery()
    return int(connection.scalars(select(difference)).one())
