"""How often audits flag cheats and honest players, and how long an audit takes.

    python -m benchmarks.audits --deals 100 rouge-forty klondike

The flags were set on seeds below 101. A cheat who needs the solver's line plays only the deals that
it wins. Times are the thread's CPU time, and are taken on every fifth deal with nothing cached.
"""

import argparse
import random
import time
from collections import defaultdict
from functools import cache, reduce
from itertools import count
from statistics import mean, median
from unittest.mock import patch

from benchmarks.audit_players import PLAYERS, hints_method, padded_line, solvers_line
from rouge_forty import solver
from rouge_forty.rules import Position, deal
from rouge_forty.solver import audits

TIMED_EVERY = 5


def audit(opening, moves):
    return audits.hint_agreement(opening, moves), audits.solution_agreement(opening, moves)


def measure(variant_id, players, deals, first_seed):
    """Return each player's games as (won, hints, solution), and the seconds of some audits."""
    games, seconds = defaultdict(list), []
    for seed in count(first_seed):
        waiting = [each for each in players if len(games[each]) < deals]
        if not waiting:
            break
        opening, played = deal(variant_id, seed=str(seed)), []
        with patch.multiple(audits, hint=cache(audits.hint), solve=cache(audits.solve)):
            for player in waiting:
                moves = player(opening, random.Random(seed))
                if moves or player not in (solvers_line, padded_line):
                    played.append(moves)
                    won = reduce(Position.play, moves, opening).is_won
                    games[player].append((won, *audit(opening, moves)))
        if played and seed % TIMED_EVERY == 0:
            began = time.thread_time()
            audit(opening, played[seed // TIMED_EVERY % len(played)])
            seconds.append(time.thread_time() - began)
    return games, seconds


def summary(games):
    won, hints, solutions = zip(*games, strict=True)
    by_hints = list(map(audits.follows_hints, hints))
    by_solution = list(map(audits.follows_solution, solutions))
    return (
        f"won {sum(won)}, flagged {sum(map(max, by_hints, by_solution))} of {len(games)} "
        f"(hints {sum(by_hints)}, solution {sum(by_solution)}); "
        f"median {median(each.judged for each in hints):.0f} decisions; mean agreement "
        f"{mean(each.share for each in hints):.2f} and {mean(each.share for each in solutions):.2f}"
        f"; surest {max(each.sure_share for each in hints):.2f} "
        f"and {max(each.sure_share for each in solutions):.2f}"
    )


def main():
    by_name = {player.__name__: player for player in PLAYERS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["rouge-forty", "klondike"])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=101)
    parser.add_argument("--only", choices=by_name, action="append")
    options = parser.parse_args()
    solver.warm()
    for variant_id in options.variants:
        players = [by_name[name] for name in options.only or by_name]
        if "klondike" not in variant_id and hints_method in players:
            players.remove(hints_method)
        games, seconds = measure(variant_id, players, options.deals, options.first_seed)
        for player, its_games in games.items():
            print(f"{variant_id} {player.__name__}: {summary(its_games)}")
        if seconds:
            print(
                f"{variant_id}: {len(seconds)} audits took {median(seconds):.1f} s at the median, "
                f"and {max(seconds):.1f} s at worst",
                flush=True,
            )


if __name__ == "__main__":
    main()
