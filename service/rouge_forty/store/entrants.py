"""The lists of players who alone may start a contest. A round has its tournament's."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, insert, select, update

from rouge_forty.store import decisions
from rouge_forty.store.tables.contests import challenges, entrants, tournaments

_CONTESTS = (challenges, tournaments)


def includes(connection: Connection, contest_id: str, player_id: str) -> bool:
    query = select(entrants).filter_by(contest_id=contest_id, player_id=player_id)
    return connection.execute(query).first() is not None


def of_contests(connection: Connection, contest_ids: Collection[str]) -> dict[str, list[str]]:
    """Return the list, in its creator's order, of each of the contests that has one."""
    listed = (entrants.c.contest_id, entrants.c.player_id)
    found: dict[str, list[str]] = {}
    for table in _CONTESTS:
        has_list = select(table.c.id).where(
            table.c.id.in_(contest_ids), table.c.entrant_count.is_not(None)
        )
        found |= {contest_id: [] for contest_id in connection.scalars(has_list)}
    query = select(*listed).where(entrants.c.contest_id.in_(found)).order_by(entrants.c.position)
    for contest_id, player_id in connection.execute(query).all():
        found[contest_id].append(player_id)
    return found


def replace(connection: Connection, contest_id: str, player_ids: Sequence[str] | None) -> None:
    """Give a contest a list of distinct players, or with None, admit everyone."""
    count = None if player_ids is None else len(player_ids)
    for table in _CONTESTS:
        counted = update(table).filter_by(id=contest_id).values(entrant_count=count)
        if connection.execute(counted).rowcount:
            decisions.record(connection, table, ["entrant_count", entrants.name], contest_id)
    connection.execute(delete(entrants).filter_by(contest_id=contest_id))
    if player_ids:
        rows = [
            {"contest_id": contest_id, "player_id": player_id, "position": position}
            for position, player_id in enumerate(player_ids)
        ]
        connection.execute(insert(entrants), rows)
