"""A player's statistics, brought up to date as each game ends."""

from collections.abc import Sequence

from rouge_forty.store import Connection, statistics
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.results import Outcome
from rouge_forty.store.statistics import Stats


async def read_statistics(database: Database, players: Sequence[Player]) -> dict[str, list[Stats]]:
    """Return each player's statistics, by id. An erased player has none."""
    by_player: dict[str, list[Stats]] = {player.id: [] for player in players}
    kept = [player.id for player in players if not player.erased]
    for stats in await database.read(statistics.of_players, kept):
        by_player[stats.player_id].append(stats)
    return by_player


def update_statistics(connection: Connection, outcomes: list[Outcome]) -> None:
    stored = statistics.of_players(connection, {outcome.player_id for outcome in outcomes})
    before = {(stats.player_id, stats.variant, stats.mode): stats for stats in stored}
    after: dict[tuple[str, str, str], Stats] = {}
    for outcome in outcomes:
        key = (outcome.player_id, outcome.variant, outcome.mode)
        after[key] = _counting(outcome, after.get(key) or before.get(key) or Stats(*key))
    statistics.save(connection, after.values())


def _counting(outcome: Outcome, stats: Stats) -> Stats:
    if outcome.status != "won":
        return stats._replace(played=stats.played + 1, current_streak=0)
    return stats._replace(
        played=stats.played + 1,
        won=stats.won + 1,
        current_streak=stats.current_streak + 1,
        best_streak=max(stats.best_streak, stats.current_streak + 1),
        fewest_moves=_least(stats.fewest_moves, outcome.move_count),
        fastest_ms=_least(stats.fastest_ms, outcome.duration_ms),
    )


def _least(best: int | None, new: int) -> int:
    return new if best is None else min(best, new)
