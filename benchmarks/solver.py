"""Win rates, speed and memory of the solver, and how true its coaching is.

    python -m benchmarks.solver --deals 1000 --only solutions rouge-forty klondike

Times are the thread's CPU time, so other work on the machine hardly affects them.
"""

import argparse
import resource
import time
from collections import Counter, defaultdict
from functools import reduce
from itertools import accumulate, count
from statistics import mean, median
from typing import get_args

from benchmarks.solver_yardsticks import greedy_game, is_dead_by_the_rules
from rouge_forty import solver
from rouge_forty.proportions import wilson_interval
from rouge_forty.rules import VARIANT_IDS, Position, deal
from rouge_forty.rules.view import remember
from rouge_forty.solver.chances import chance
from rouge_forty.solver.playout import follow_hints, hinted_moves

MOST_BY_THE_RULES = 3000


class Stopwatch:
    """Calls a function, and keeps the time that each call took."""

    def __init__(self, function):
        self.function, self.times = function, []

    def __call__(self, *arguments):
        began = time.thread_time()
        result = self.function(*arguments)
        self.times.append(1000 * (time.thread_time() - began))
        return result

    def __str__(self):
        times = sorted(self.times)
        slow = times[len(times) * 99 // 100]
        return f"median {median(times):.1f} ms, p99 {slow:.0f} ms, worst {times[-1]:.0f} ms"


def rate(wins, deals):
    low, high = wilson_interval(wins, deals)
    return f"{wins / deals:.1%} ({low:.1%} to {high:.1%})"


def solutions(variant_id, seeds):
    solve = Stopwatch(solver.solve)
    found = [solve(deal(variant_id, seed=seed)) for seed in seeds]
    verdicts = Counter(solution.verdict for solution in found)
    length = median(len(solution.moves) for solution in found if solution.moves)
    return (
        f"won {rate(verdicts['winnable'], len(seeds))}, {verdicts['unwinnable']} unwinnable, "
        f"{verdicts['unknown']} unknown, median line {length:.0f} moves; {solve}"
    )


def hints(variant_id, seeds):
    """Follow hints, and hold the chance at each of them against how its game ended."""

    def foretell_and_hint(knowledge):
        if solver.is_rated(variant_id):
            foretold.append(round(chance(knowledge), 3))
        return hint(knowledge)

    hint, wins, tenths = Stopwatch(solver.hint), 0, defaultdict(list)
    for seed in seeds:
        foretold = []
        won = follow_hints(deal(variant_id, seed=seed), foretell_and_hint).is_won
        wins += won
        for each in foretold:
            tenths[min(int(10 * each), 9)].append((each, won))
    rows = [
        f"\n  chance {mean(each for each, _ in cases):.1%}, "
        f"won {mean(won for _, won in cases):.1%} of {len(cases)}"
        for _, cases in sorted(tenths.items())
    ]
    return f"won {rate(wins, len(seeds))}; {hint}{''.join(rows)}"


def greedy(variant_id, seeds):
    openings = (deal(variant_id, seed=seed) for seed in seeds)
    wins = sum(reduce(Position.play, greedy_game(each), each).is_won for each in openings)
    return f"won {rate(wins, len(seeds))}"


def dead_ends(variant_id, seeds):
    """Judge late positions of greedy games, against an exhaustive search by the rules."""
    judge, outcomes = Stopwatch(solver.is_dead_end), Counter()
    for seed in seeds:
        opening = deal(variant_id, seed=seed)
        line = list(accumulate(greedy_game(opening), Position.play, initial=opening))
        for position in line[::-15][:3]:
            said = judge(remember(position.variant, position.piles))
            outcomes[said, is_dead_by_the_rules(position, MOST_BY_THE_RULES)] += 1
    counts = [
        f"{outcomes[True, truth]} of {outcomes[True, truth] + outcomes[False, truth]} {label}"
        for truth, label in ((True, "dead"), (False, "alive"), (None, "too large for the rules"))
    ]
    return f"called dead: {', '.join(counts)}; {judge}"


def reviews(variant_id, seeds):
    """Review games that followed the hints, and games of the greedy player."""
    report = []
    for player in (hinted_moves, greedy_game):
        review, openings = Stopwatch(solver.review), [deal(variant_id, seed=seed) for seed in seeds]
        found = [review(opening, player(opening)) for opening in openings]
        report.append(
            f"\n  {player.__name__}: median {median(each.version for each in found):.0f} moves, "
            f"{sum(len(each.mistakes) for each in found)} mistakes; {review}"
        )
    return "".join(report)


def grades(variant_id, seeds, player=greedy_game):
    """Pick deals of each grade, and count those that the greedy player wins."""
    report = []
    for grade in get_args(solver.Difficulty):
        find, wins = Stopwatch(solver.find_winnable), 0
        for seed in seeds:
            picked = find(variant_id, (f"{seed}/{attempt}" for attempt in count()), grade)
            opening = deal(variant_id, seed=picked)
            wins += reduce(Position.play, player(opening), opening).is_won
        report.append(f"\n  {grade}: won {rate(wins, len(seeds))}; picked in {find}")
    return "".join(report)


def grades_by_hints(variant_id, seeds):
    return grades(variant_id, seeds, hinted_moves)


def winnable(variant_id, seeds):
    find = Stopwatch(solver.find_winnable)
    for seed in seeds:
        find(variant_id, (f"{seed}/{attempt}" for attempt in count()))
    return str(find)


def main():
    every = (solutions, hints, greedy, winnable, dead_ends, reviews, grades, grades_by_hints)
    measures = {measure.__name__: measure for measure in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANT_IDS)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--only", choices=measures, action="append")
    options = parser.parse_args()

    began = time.perf_counter()
    solver.warm(*options.variants)
    print(f"warm in {time.perf_counter() - began:.1f} s, at {peak_memory()}")
    seeds = range(options.first_seed, options.first_seed + options.deals)
    for variant_id in options.variants:
        for name in options.only or measures:
            print(f"{variant_id} {name}: {measures[name](variant_id, seeds)}", flush=True)
    print(f"finished at {peak_memory()}")


def peak_memory():
    return f"a peak of {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"


if __name__ == "__main__":
    main()
