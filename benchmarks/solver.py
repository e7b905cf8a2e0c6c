"""Win rates, speed and memory of the solver.

    python benchmarks/solver.py --deals 1000 rouge-forty klondike

Times are the thread's CPU time, so other work on the machine hardly affects them.
"""

import argparse
import resource
import time
from collections import Counter
from itertools import count
from statistics import median

from rouge_forty import solver
from rouge_forty.proportions import wilson_interval
from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.solver.playout import follow_hints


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
    hint = Stopwatch(solver.hint)
    wins = sum(follow_hints(deal(variant_id, seed=seed), hint).is_won for seed in seeds)
    return f"won {rate(wins, len(seeds))}; {hint}"


def winnable(variant_id, seeds):
    find = Stopwatch(solver.find_winnable)
    for seed in seeds:
        find(variant_id, (f"{seed}/{attempt}" for attempt in count()))
    return str(find)


def main():
    measures = {measure.__name__: measure for measure in (solutions, hints, winnable)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANT_IDS)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--only", choices=measures, action="append")
    options = parser.parse_args()

    began = time.perf_counter()
    solver.warm()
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
