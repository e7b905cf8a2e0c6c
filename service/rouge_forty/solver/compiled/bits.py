"""Sets as the bits of an integer."""

from rouge_forty.solver.compiled.jit import inlined


@inlined
def count(members: int) -> int:
    total = 0
    while members:
        members &= members - 1
        total += 1
    return total
