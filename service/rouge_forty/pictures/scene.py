"""What a picture shows, whichever way it is drawn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rouge_forty.rules.cards import Card
from rouge_forty.rules.piles import Place
from rouge_forty.rules.variant import Variant
from rouge_forty.rules.view import PileView

# What XML cannot hold even when escaped, and what a terminal would obey instead of printing.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Spread(NamedTuple):
    """A pile in its place, fanned as the variant says."""

    place: Place
    pile: PileView
    takes_whole_run: bool

    @property
    def size(self) -> int:
        return self.pile.face_down + len(self.pile.cards)

    @property
    def showing(self) -> list[Card | None]:
        """The cards that can be seen, bottom first. None is the back of one."""
        cards: list[Card | None] = [None] * self.pile.face_down
        cards += self.pile.cards
        limit = 1 if self.place.fan == "none" else self.place.fan_limit
        return cards if limit is None else cards[-limit:]

    @property
    def needs_count(self) -> bool:
        """Whether only a number can tell the pile's size. A foundation's top card tells it."""
        return self.place.kind in ("stock", "waste") and self.size > 0


@dataclass(frozen=True)
class Scene:
    """A game at one version. It holds no hidden card, so no picture can give one away."""

    variant: Variant
    piles: Sequence[PileView]
    status: str
    score: int
    move_count: int
    version: int
    player_name: str | None

    @property
    def rows(self) -> list[list[Spread]]:
        """The piles from the top row down, each row from the left."""
        spreads = [
            Spread(place, pile, group.takes == "whole_run")
            for place, pile, group in zip(
                self.variant.places, self.piles, self.variant.group_of, strict=True
            )
        ]
        spreads.sort(key=lambda spread: spread.place.column)
        numbers = sorted({place.row for place in self.variant.places})
        return [[each for each in spreads if each.place.row == number] for number in numbers]

    @property
    def progress(self) -> list[str]:
        """How the game stands, in a few short phrases."""
        return [
            self.status,
            f"score {self.score}/{52 * self.variant.decks}",
            f"{self.move_count} {'move' if self.move_count == 1 else 'moves'}",
            f"version {self.version}",
        ]

    @property
    def printable_name(self) -> str | None:
        return self.player_name and _UNPRINTABLE.sub("\ufffd", self.player_name)
