"""FreeCell's first numbered deals, beside Freecell Solver (Debian's `freecell-solver-bin`).

All times are CPU time. Ours includes dealing, and the rules' replay of each line.
"""

import resource
import subprocess
import time
from statistics import median

from benchmarks.measuring import Options, report
from rouge_forty import solver
from rouge_forty.rules import deal

DEALS = 2000
_THEIRS = "freecell-solver-range-parallel-solve"
_PRESETS = {"its default": [], "its preset -l as": ["-l", "as"]}


def run(options: Options) -> None:
    last = max(1, round(DEALS * options.scale))
    solver.warm("freecell")
    began = time.process_time()
    lines = [solver.solve(deal("freecell", seed=seed)).moves for seed in range(1, last + 1)]
    ours = time.process_time() - began
    report(
        f"won {sum(map(bool, lines)):,} of {last:,} in {ours:.2f} s,",
        f"with a median line of {median(map(len, lines)):.0f} moves",
    )
    for name, preset in _PRESETS.items():
        began = _time_of_children()
        subprocess.check_output([_THEIRS, "1", str(last), str(last), *preset], timeout=3600)
        theirs = _time_of_children() - began
        report(f"Freecell Solver, {name}: {theirs:.2f} s; ours takes {ours / theirs:.2f}x that")


def _time_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
