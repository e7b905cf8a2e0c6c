"""Recomputing each tournament's board from its results, to see that the stored one is right."""

from collections.abc import Iterator

from rouge_forty.features.leaderboards.standings import add_round
from rouge_forty.store import Connection, feed, tournament_boards
from rouge_forty.store.leaderboards import Totals


def audit_tournaments(connection: Connection) -> Iterator[tuple[str, str | None]]:
    """Yield each tournament's id, and what is wrong with its board if anything is.

    Servers may be running: each tournament is read at one moment.
    """
    for tournament_id in tournament_boards.tournament_ids(connection):
        fault = _fault_in(connection, tournament_id)
        connection.commit()
        yield tournament_id, fault


def _fault_in(connection: Connection, tournament_id: str) -> str | None:
    expected: dict[str, Totals] = {}
    last = feed.last_id(connection)
    for result in tournament_boards.results_of_rounds(connection, tournament_id, last):
        if result.tournament_id != tournament_id:
            return f"the result of {result.outcome.game_id} does not name it"
        player_id = result.player.id
        expected[player_id] = add_round(expected.get(player_id), result.id, result.outcome)
    rows = tournament_boards.stored_rows(connection, tournament_id)
    stored = {row.player.id: row.totals for row in rows}
    wrong = {each for each in expected.keys() | stored if expected.get(each) != stored.get(each)}
    wrong |= {
        row.player.id for row in rows if row.flags != row.player.flags and not row.is_unsettled
    }
    if not wrong:
        return None
    others = f" and {len(wrong) - 1:,} more" if len(wrong) > 1 else ""
    return f"its board is wrong for {min(wrong)}{others}"
