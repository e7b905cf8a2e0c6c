"""How far a measured win rate can be trusted."""

from math import sqrt

# Stored sort keys of leaderboards are made with this very number, so it must not be refined.
_Z_95 = 1.96


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval of a proportion."""
    center, scale = successes + _Z_95**2 / 2, trials + _Z_95**2
    margin = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    return (
        0.0 if successes == 0 else (center - margin) / scale,
        1.0 if successes == trials else (center + margin) / scale,
    )
