"""Reading all that is stored of a tournament's board, hidden rows included, to check it."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, select

from rouge_forty.store.engine.rows import Selection
from rouge_forty.store.leaderboards import Totals
from rouge_forty.store.players import Flags, Player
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


_selection = Selection()
_row_in = _selection.fields(
    StoredRow,
    tournament_standings,
    player=_selection.fields(Player, players),
    totals=_selection.fields(Totals, tournament_standings, sort_key=tournament_standings.c.place),
    flags=_selection.fields(Flags, tournament_standings),
    is_unsettled=unsettled_players.c.player_id.is_not(None),
)
_ROWS = _selection.select().join_from(tournament_standings, players).outerjoin(unsettled_players)


def tournament_ids(connection: Connection) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).order_by(tournaments.c.id)))


def stored_rows(connection: Connection, tournament_id: str) -> list[StoredRow]:
    query = _ROWS.where(tournament_standings.c.board == tournament_id)
    return [_row_in(row) for row in connection.execute(query)]


def results_of_rounds(connection: Connection, tournament_id: str, last: int) -> Iterator[Result]:
    """Yield the results of each round in turn, found by their challenge and not their own label."""
    rounds = select(challenges.c.id).where(challenges.c.tournament_id == tournament_id)
    for challenge_id in connection.scalars(rounds).all():
        wanted, after = Filter(challenge_id=(challenge_id,)), 0
        while ids := ids_between(connection, wanted, after, last, _AT_A_TIME):
            yield from find_many(connection, ids)
            after = ids[-1]
