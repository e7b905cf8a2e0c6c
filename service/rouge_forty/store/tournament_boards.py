"""Reading all that is stored of a tournament's board, hidden rows included, to check it."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, select

from rouge_forty.store.leaderboards import Totals, standing_in
from rouge_forty.store.players import PLAYER_COLUMNS, Flags, Player, player_in
from rouge_forty.store.results import Filter, Result, find_many, ids_between
from rouge_forty.store.tables.contests import challenges, tournaments
from rouge_forty.store.tables.leaderboards import tournament_standings
from rouge_forty.store.tables.players import players, unsettled_players

_AT_A_TIME = 2000


class StoredRow(NamedTuple):
    player: Player
    totals: Totals
    flags: Flags
    # The player's flags have changed, and are still being copied to their standings.
    is_unsettled: bool


_ROWS = (
    select(tournament_standings, *PLAYER_COLUMNS, unsettled_players.c.changed_at)
    .join_from(tournament_standings, players)
    .outerjoin(unsettled_players)
)


def tournament_ids(connection: Connection) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).order_by(tournaments.c.id)))


def stored_rows(connection: Connection, tournament_id: str) -> list[StoredRow]:
    query = _ROWS.where(tournament_standings.c.board == tournament_id)
    return [
        StoredRow(
            player_in(row),
            standing_in(row, Totals),
            Flags(*[row[column] for column in tournament_standings.c[Flags._fields]]),
            is_unsettled=row["changed_at"] is not None,
        )
        for row in connection.execute(query).mappings()
    ]


def results_of_rounds(connection: Connection, tournament_id: str, last: int) -> Iterator[Result]:
    """Yield the results of each round in turn, found by their challenge and not their own label."""
    rounds = select(challenges.c.id).where(challenges.c.tournament_id == tournament_id)
    for challenge_id in connection.scalars(rounds).all():
        wanted, after = Filter(challenge_id=(challenge_id,)), 0
        while ids := ids_between(connection, wanted, after, last, _AT_A_TIME):
            yield from find_many(connection, ids)
            after = ids[-1]
