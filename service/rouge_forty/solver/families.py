"""Which search serves which variant, whether it can run here, and loading it on first use."""

import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from threading import Lock
from types import ModuleType
from typing import Protocol, cast

from rouge_forty.rules import Position
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.view import Knowledge
from rouge_forty.solver.cache import child_environment, fill
from rouge_forty.solver.general.limits import can_search


class Solving(Protocol):
    """What a family answers when it knows every card."""

    def solve(self, position: Position, budget: int) -> tuple[list[str], bool]:
        """Return a winning line or no moves, and whether the search left nothing out."""


class Hinting(Protocol):
    """What a family answers from the cards that a player has seen."""

    def hint(self, knowledge: Knowledge) -> list[str]: ...

    def is_dead_end(self, knowledge: Knowledge) -> bool:
        """Say whether it is proved that no moves turn up an unseen card or win."""

    def quick_games(self, opening: Position) -> Iterator[float]:
        """Yield without end how far a quick, fallible player gets in one more try. A win is 1."""


class Rating(Protocol):
    """What chances and mistakes rest on. Only a variant whose curve was fitted has it."""

    def estimate(self, knowledge: Knowledge, reveal: str | None, careful: bool) -> float:
        """Rate the prospects from 0 to 1, while some card is unseen. Only certainty is 0 or 1.

        With `reveal`, rate them once that move is made but before its cards are seen.
        """


class NoSolver(Exception):
    """The variant or the installation has no solver. The message is one line that says why."""


_TWO_DECK = "rouge_forty.solver.two_deck.family"
_KLONDIKE = "rouge_forty.solver.klondike.family"
_GENERAL = "rouge_forty.solver.general.family"
# By id: a tuned search holds its own copy of the rules, so its proofs would be untrue of a variant
# that changed any. Every other variant gets the general search, which reads its description.
_TUNED = {
    "rouge-forty": _TWO_DECK,
    "rouge-forty-open": _TWO_DECK,
    "rouge-et-noir": _TWO_DECK,
    "klondike": _KLONDIKE,
    "klondike-draw-3": _KLONDIKE,
}
TUNED_VARIANT_IDS = tuple(_TUNED)
_locks = {module: Lock() for module in (_TWO_DECK, _KLONDIKE, _GENERAL)}
_loaded: dict[str, ModuleType] = {}


def solving(variant_id: str) -> Solving:
    return cast(Solving, _load(variant_id))


def hinting(variant_id: str) -> Hinting:
    return cast(Hinting, _load(variant_id))


def rating(variant_id: str) -> Rating:
    if not is_rated(variant_id):
        raise NoSolver(f"{variant_id} has no ratings")
    return cast(Rating, _load(variant_id))


def is_rated(variant_id: str) -> bool:
    """Say whether chances and audits were fitted to games of this variant, and checked."""
    return variant_id in _TUNED


def warm(*variant_ids: str) -> None:
    """Load these variants' searches, or all, compiling them the first time. Raises `NoSolver`."""
    for variant_id in variant_ids or filter(_module_of, VARIANTS):
        _load(variant_id)


def is_warm(variant_id: str) -> bool:
    """Say whether a search of this variant would start at once, with no wait for the compiler."""
    return _module_of(variant_id) in _loaded


def has_solver(variant_id: str) -> bool:
    """Say whether the variant has a search that can run here. The first call may take a second."""
    return _module_of(variant_id) is not None and why_no_solver() is None


def _module_of(variant_id: str) -> str | None:
    variant = VARIANTS.get(variant_id)
    return _TUNED.get(variant_id, _GENERAL if variant and can_search(variant.description) else None)


def _load(variant_id: str) -> ModuleType:
    """Return the module of a variant's family, loading it if need be. Raises `NoSolver`."""
    if (module := _module_of(variant_id)) is None:
        raise NoSolver(f"{variant_id} has no solver")
    with _locks[module]:
        if module not in _loaded:
            _import_numba()
            fill(module)
            family = import_module(module)
            # It calls every kernel once, which compiles it or loads it from the cache.
            family.exercise()
            _loaded[module] = family
        return _loaded[module]


@cache
def why_no_solver() -> str | None:
    """Say why this installation has no solver, or return None if it has one.

    A child process tries the import, so that one which never searches stays small.
    """
    if sys.modules.get("numba"):
        return None
    if find_spec("numba") is None:
        return _without_numba("it is not installed")
    child = subprocess.run(
        [sys.executable, "-P", "-c", "import numba"],
        env=child_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    return _without_numba(child.stderr or "it crashes") if child.returncode else None


def _import_numba() -> None:
    try:
        import_module("numba")
    except Exception as error:
        raise NoSolver(_without_numba(str(error) or type(error).__name__)) from error


def _without_numba(cause: str) -> str:
    last_line = cause.strip().rpartition("\n")[2]
    return f"this installation has no solver, since numba cannot be imported ({last_line})"
