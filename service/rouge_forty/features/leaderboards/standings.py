"""Which boards a result goes on, and its place there. Names and places are stored, so they last.

A place is the board's sort keys as big-endian numbers, lowest first. Each ends with when it was
reached and the id of that result, which settles every tie.
"""

from collections.abc import Mapping
from datetime import date
from struct import pack
from typing import Literal, TypeAlias, get_args

from rouge_forty import clock
from rouge_forty.modes import Mode
from rouge_forty.proportions import wilson_interval
from rouge_forty.store import Connection, leaderboards, players
from rouge_forty.store.leaderboards import BestGame, RowKey, Tally
from rouge_forty.store.results import Outcome

Period: TypeAlias = Literal["all", "day", "week", "month"]

_MOST = 2**32 - 1


def skill(won: int, played: int) -> float:
    """The lower 95% Wilson bound of the win rate: one win in one game says little."""
    return wilson_interval(won, played)[0]


def seed_board(variant_id: str, seed: str) -> str:
    """A challenge's board, by contrast, is named by the challenge's id."""
    return f"{variant_id}/{seed}"


def ranked_board(variant_id: str, period: Period, day: date) -> str:
    year, week, _ = day.isocalendar()
    spans = {"all": "all", "day": str(day), "week": f"{year}-W{week}", "month": str(day)[:7]}
    return f"{variant_id}/{spans[period]}"


def update_standings(connection: Connection, outcomes: Mapping[int, Outcome]) -> None:
    """`outcomes` are by result id, in order."""
    on_deals: list[tuple[RowKey, BestGame]] = []
    on_ranked: list[tuple[RowKey, bool, bytes]] = []
    for result_id, outcome in outcomes.items():
        when = pack(">QQ", outcome.finished_at, result_id)
        if outcome.mode is Mode.RANKED:
            began = clock.date_of(outcome.created_at)
            for period in get_args(Period):
                seat = (outcome.player_id, ranked_board(outcome.variant, period, began))
                on_ranked.append((seat, outcome.status == "won", when))
        else:
            board = outcome.challenge_id or seed_board(outcome.variant, outcome.seed or "")
            on_deals.append(((outcome.player_id, board), _as_best_game(outcome, when)))

    best = leaderboards.load(connection, BestGame, {seat for seat, _ in on_deals})
    for seat, game in on_deals:
        best[seat] = min(game, best.get(seat, game))
    tallies = leaderboards.load(connection, Tally, {seat for seat, _, _ in on_ranked})
    for seat, is_win, when in on_ranked:
        tallies[seat] = _tallying(tallies.get(seat, Tally()), is_win, when)

    flags = players.flags(connection, {outcome.player_id for outcome in outcomes.values()})
    leaderboards.save(connection, BestGame, best, flags)
    leaderboards.save(connection, Tally, tallies, flags)


def _as_best_game(outcome: Outcome, when: bytes) -> BestGame:
    place = pack(">BHQ", 255 - outcome.score, outcome.move_count, outcome.duration_ms) + when
    return BestGame(place, *(getattr(outcome, field) for field in BestGame._fields[1:]))


def _tallying(tally: Tally, is_win: bool, when: bytes) -> Tally:
    played, won = tally.played + 1, tally.won + is_win
    # Doubles that are not negative sort as their bytes do.
    by_skill = pack(">d", 1 - skill(won, played))
    # Another loss leaves a skill of 0 as it was, so the player got there no later.
    skill_place = tally.skill_place if tally.skill_place.startswith(by_skill) else by_skill + when
    return Tally(skill_place, pack(">II", _MOST - won, played) + when, played, won)
