"""A game as data, and reading it from a TOML file.

The Python rules, the JavaScript package and the general solver all interpret these fields.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from rouge_forty.rules.orders import Order
from rouge_forty.rules.piles import Kind

# Raise this when a field is added or changes its meaning, so that an older client stands back.
FORMAT = 1

SafeRule: TypeAlias = Literal["unneeded", "two_above"]


@dataclass(frozen=True, kw_only=True)
class Group:
    """Piles that lie side by side and follow the same rules."""

    kind: Kind
    ids: tuple[str, ...]
    # Where the first pile lies.
    row: int = 0
    column: int = 0
    # The kinds of pile that its cards may come from.
    sources: tuple[Kind, ...] = ()
    # The rank that starts an empty pile, or None for any.
    start: Literal["A", "K"] | None = None
    # How a card must follow the top one, or None if none may.
    build: Order | None = None
    # What arrives in one move. A whole run is 13 cards in the order of `build`.
    takes: Literal["one", "many", "whole_run"] = "one"
    capacity: int | None = None
    # What may leave in one move: "run" is top cards in the order of `run`, and "any" is any
    # face-up card with all that lie on it.
    lift: Literal["none", "top", "run", "any"] = "none"
    run: Order | None = None
    # A move brings at most (empty cells + 1) * 2 ** (empty piles here besides the target) cards.
    limited_by_space: bool = False
    # No two of the piles may start with the same color.
    distinct_colors: bool = False
    # A win needs half of the piles to start with each color, so one too many earns a warning.
    balanced_colors: bool = False
    # Players expect a table to make these moves for them.
    automatic: bool = False


@dataclass(frozen=True, kw_only=True)
class Deal:
    """What the move `deal` does."""

    to: Literal["tableau", "waste"]
    # How many cards go to the waste. The tableau gets one on each pile, from the left.
    draw: int = 1
    # With the stock empty, it turns the waste back over.
    redeal: bool = False
    # It is refused while a pile is empty, unless the tableau has fewer cards than piles.
    needs_filled_piles: bool = False


@dataclass(frozen=True, kw_only=True)
class Description:
    """One game's permanent rules. A changed rule is a new game with a new id."""

    id: str
    name: str
    # What else people call it. Case, spaces and punctuation need no entry.
    other_names: tuple[str, ...] = ()
    decks: int
    # What the shuffled deck's clubs, diamonds, hearts and spades become.
    suits: str = "CDHS"
    # A seed that is a number gives the deal that FreeCell players know by it.
    numbered_deals: bool = False
    # How many cards each tableau pile opens with, and how many of them lie face down.
    opening: tuple[int, ...]
    face_down: tuple[int, ...]
    deal: Deal | None = None
    # A card may safely go to a foundation if any of these says so.
    safe_moves: tuple[SafeRule, ...] = ()
    # In the order of a game's piles: a stock first, and groups of one kind together.
    groups: tuple[Group, ...]

    @property
    def hides_cards(self) -> bool:
        return self.deal is not None or any(self.face_down)


# What a file need not say of a group.
_USUAL: dict[Kind, dict[str, Any]] = {
    "stock": {"ids": ["stock"]},
    "waste": {"ids": ["waste"], "column": 1, "lift": "top"},
    "cell": {"sources": ["waste", "cell", "tableau"], "capacity": 1, "lift": "top"},
    "foundation": {"sources": ["waste", "cell", "tableau"], "capacity": 13},
    "tableau": {"sources": ["waste", "cell", "foundation", "tableau"], "takes": "many", "row": 1},
}


def read_description(path: Path) -> Description:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    fields["groups"] = [_group(_USUAL[group["kind"]] | group) for group in fields["groups"]]
    if "deal" in fields:
        fields["deal"] = Deal(**fields["deal"])
    return Description(**_frozen(fields))


def _group(fields: dict[str, Any]) -> Group:
    orders = {name: Order(**fields[name]) for name in ("build", "run") if name in fields}
    return Group(**_frozen(fields | orders))


def _frozen(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(each) if isinstance(each, list) else each for name, each in fields.items()}
