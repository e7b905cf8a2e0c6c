"""64-bit keys for positions, and the random numbers that sampling derives from them."""

from rouge_forty.solver.compiled.jit import Array, inlined

# Compiled arithmetic wraps around at 64 bits.
_ODD_MULTIPLIER = 0x2545F4914F6CDD1D
_LOW_HALF = 0xFFFFFFFF


@inlined
def mix(key: int, value: int) -> int:
    """Extend a key by a value. Chained, it depends on the order of the values."""
    key = (key + value + 1) * _ODD_MULTIPLIER
    key = (key ^ ((key >> 32) & _LOW_HALF)) * _ODD_MULTIPLIER
    return key ^ ((key >> 32) & _LOW_HALF)


@inlined
def shuffle(cards: Array, seed: int) -> None:
    for last in range(len(cards) - 1, 0, -1):
        other = (mix(seed, last) & _LOW_HALF) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
