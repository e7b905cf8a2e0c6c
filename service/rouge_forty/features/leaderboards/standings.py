"""Putting each result on its boards. Their names and sort keys are stored, so they cannot change.

A sort key is what the board is ordered by, as big-endian numbers, lowest first. Each ends with when
it was reached and the id of that result, which settles every tie.
"""

from collections.abc import Callable, Mapping
from datetime import date
from struct import Struct, pack
from typing import Literal, TypeAlias, get_args

from rouge_forty import clock
from rouge_forty.modes import Mode
from rouge_forty.proportions import wilson_interval
from rouge_forty.store import Connection, leaderboards, players, results
from rouge_forty.store.leaderboards import BestGame, RowKey, Standing, Tally, Totals
from rouge_forty.store.results import Outcome

Period: TypeAlias = Literal["all", "day", "week", "month"]

_MOST = 2**32 - 1
# A result's time and id.
_WHEN = Struct(">QQ")


def skill(won: int, played: int) -> float:
    """Return the lower 95% Wilson bound of the win rate, since one win in one game says little."""
    return wilson_interval(won, played)[0]


def seed_board(variant_id: str, seed: str) -> str:
    """Return the name of a seed's board. A challenge's or a tournament's is just its id."""
    return f"{variant_id}/{seed}"


def ranked_board(variant_id: str, period: Period, day: date) -> str:
    """Return the name of the ranked board for the period that holds a day."""
    year, week, _ = day.isocalendar()
    spans = {"all": "all", "day": str(day), "week": f"{year}-W{week}", "month": str(day)[:7]}
    return f"{variant_id}/{spans[period]}"


def update_standings(connection: Connection, outcomes: Mapping[int, Outcome]) -> None:
    """Count the newest results on their boards. `outcomes` are by result id, in order."""
    has_attempts = any(outcome.challenge_id for outcome in outcomes.values())
    tournaments = results.tournaments_from(connection, min(outcomes)) if has_attempts else {}
    on_deals: list[tuple[RowKey, int]] = []
    on_ranked: list[tuple[RowKey, int]] = []
    on_tournaments: list[tuple[RowKey, int]] = []
    for result_id, outcome in outcomes.items():
        if outcome.mode is Mode.RANKED:
            began = clock.date_of(outcome.created_at)
            boards = (ranked_board(outcome.variant, period, began) for period in get_args(Period))
            on_ranked += [((outcome.player_id, board), result_id) for board in boards]
        else:
            board = outcome.challenge_id or seed_board(outcome.variant, outcome.seed or "")
            on_deals.append(((outcome.player_id, board), result_id))
        if tournament_id := tournaments.get(result_id):
            on_tournaments.append(((outcome.player_id, tournament_id), result_id))
    flags = players.flags(connection, {outcome.player_id for outcome in outcomes.values()})

    def count(
        kind: type[Standing],
        add: Callable[[Standing | None, int, Outcome], Standing],
        entries: list[tuple[RowKey, int]],
    ) -> None:
        standings = leaderboards.load(connection, kind, {key for key, _ in entries})
        for key, result_id in entries:
            standings[key] = add(standings.get(key), result_id, outcomes[result_id])
        leaderboards.save(connection, kind, standings, flags)

    count(BestGame, _keep_better_game, on_deals)
    count(Tally, _add_ranked_game, on_ranked)
    count(Totals, add_round, on_tournaments)


def _keep_better_game(best: BestGame | None, result_id: int, outcome: Outcome) -> BestGame:
    order = pack(">BHQ", 255 - outcome.score, outcome.move_count, outcome.duration_ms)
    game = BestGame(
        sort_key=order + _WHEN.pack(outcome.finished_at, result_id),
        game_id=outcome.game_id,
        status=outcome.status,
        score=outcome.score,
        move_count=outcome.move_count,
        duration_ms=outcome.duration_ms,
        finished_at=outcome.finished_at,
    )
    return game if best is None or game.sort_key < best.sort_key else best


def after_score_of(sort_key: bytes) -> bytes:
    """Return the sort key at which the games with a lower score than this one's begin."""
    return bytes([sort_key[0] + 1])


def _add_ranked_game(tally: Tally | None, result_id: int, outcome: Outcome) -> Tally:
    tally = tally or Tally()
    played, won = tally.played + 1, tally.won + (outcome.status == "won")
    when = _WHEN.pack(outcome.finished_at, result_id)
    # Doubles that are not negative sort as their bytes do.
    by_skill = pack(">d", 1 - skill(won, played))
    # Another loss leaves a skill of 0 as it was, so the player got there no later.
    is_same_skill = tally.skill_sort_key.startswith(by_skill)
    return Tally(
        skill_sort_key=tally.skill_sort_key if is_same_skill else by_skill + when,
        wins_sort_key=pack(">II", _MOST - won, played) + when,
        played=played,
        won=won,
    )


def add_round(totals: Totals | None, result_id: int, outcome: Outcome) -> Totals:
    """Return a player's totals with one more round. The order of the rounds makes no difference."""
    totals = totals or Totals()
    won, score = totals.won + (outcome.status == "won"), totals.score + outcome.score
    move_count = totals.move_count + outcome.move_count
    duration_ms = totals.duration_ms + outcome.duration_ms
    # An expired game is dated at its deadline, so the newest result may not be the latest.
    when = max(totals.sort_key[-_WHEN.size :], _WHEN.pack(outcome.finished_at, result_id))
    sort_key = pack(">IIIQ", _MOST - won, _MOST - score, move_count, duration_ms) + when
    return Totals(sort_key, totals.played + 1, won, score, move_count, duration_ms)
