"""A position: where every card lies, hidden ones included."""

from dataclasses import dataclass

from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.errors import MalformedInput
from rouge_forty.rules.judging import after_move, judge
from rouge_forty.rules.move_notation import parse_move
from rouge_forty.rules.moves import RESIGN, UNDO, LegalMove
from rouge_forty.rules.piles import Piles
from rouge_forty.rules.variant import Variant
from rouge_forty.rules.view import PileView, look


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """An immutable, hashable position. Get one from `deal`, and the next from `play`.

    Public: `variant_id`, `score`, `is_won`, `legal_moves`, `play` and `view`. Printing a position
    shows only what a player may see, so that no log or traceback holds a hidden card.
    """

    variant_id: str
    piles: Piles

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.variant_id]

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return sum([len(pile.face_up) for pile in self.piles[self.variant.foundations]])

    @property
    def is_won(self) -> bool:
        return self.score == 52 * self.variant.decks

    def legal_moves(self) -> list[LegalMove]:
        """List exactly the moves that `play` accepts, equivalent ones too.

        A position knows no history, so even a won one lists its Kings' ways back: check `is_won`.
        """
        return self.variant.legal_moves(self.piles)

    def warnings(self) -> dict[str, str]:
        """Return the legal moves that a rule makes fatal, each with a sentence for the player."""
        return self.variant.warnings(self.piles)

    def play(self, move: str | LegalMove) -> "Position":
        """Return the position after one of `legal_moves()`, or a move such as `t8-t5` or `deal`.

        Raises `MalformedInput` for text that is no move of this variant, and `IllegalMove` for a
        move that the rules refuse.
        """
        return self.after(self.judge(move))

    def judge(self, move: str | LegalMove) -> LegalMove:
        """Return a move as `legal_moves()` lists it, or raise what `play` would."""
        variant = self.variant
        if isinstance(move, LegalMove):
            move = move.move
        elif not isinstance(move, str):
            raise MalformedInput(f"a move is text or a LegalMove, not {type(move).__name__}")
        move = parse_move(move, variant.index_of)
        if move in (UNDO, RESIGN):
            raise MalformedInput(f"{move} applies to a game's history, not to a position")
        return judge(variant, self.piles, move)

    def after(self, legal: LegalMove) -> "Position":
        """Return the position after a move that this one judged or listed, with no check."""
        return Position(self.variant_id, after_move(self.variant, self.piles, legal))

    def view(self) -> dict[str, PileView]:
        """Return what the player sees of each pile, by id, in the variant's order."""
        return {pile.id: pile for pile in look(self.variant, self.piles)}

    def __str__(self) -> str:
        return "\n".join(
            " ".join([f"{pile.id}:", *["##"] * pile.face_down, *pile.cards])
            for pile in self.view().values()
        )

    def __repr__(self) -> str:
        return f"<Position of {self.variant_id}, score {self.score}>"
