"""The replies of coaching."""

from typing_extensions import TypeAliasType

from rouge_forty import solver
from rouge_forty.api.games.replies import Entry
from rouge_forty.api.http.fields import Reply

Verdict = TypeAliasType("Verdict", solver.Verdict)


class Hint(Reply):
    """The best play that can be seen from one version."""

    version: int
    """Submit the moves with this version."""
    moves: list[str]
    """Up to and including the next reveal or the win. Empty if the search found neither. Only
    the outlook's `dead_end` proves that there is no way forward."""


class Outlook(Reply):
    """Whether a game can go anywhere from one version."""

    version: int
    dead_end: bool
    """True only if it is proved that no series of moves turns up an unseen card or wins. On a
    secret deal that hides no card, as in FreeCell, true only if no move is left."""
    finish: list[str] | None
    """Moves that win by sending cards to the foundations and dealing a seen stock. Submit them as
    one batch, on a secret deal too. `null` while any card is unseen, or if none were found."""


class Solution(Reply):
    """What a search that knows every card found from one version."""

    version: int
    verdict: Verdict
    """`unwinnable` only after a complete search, and `unknown` if the search gave up."""
    moves: list[str]
    """With `winnable`, a line that wins from this version. Otherwise empty."""
    entries: list[Entry] | None
    """With `entries=true`, the line as entries to animate. Otherwise `null`."""


class Chance(Reply):
    """The prospects at the opening or just after a reveal."""

    version: int
    chance: float
    """How often following hints wins from there, from 0 to 1, judged on seen cards alone."""


class Mistake(Reply):
    """A stretch of play that gave up part of the chance, judged before its card turned up."""

    version: int
    """Where the stretch began."""
    played: list[str]
    """The moves from there to the next reveal, or to the end of play."""
    better: list[str]
    """The hint there."""
    cost: float
    """The chance that was given up, at least 0.05."""


class Review(Reply):
    """A look back along the line of play that stands, leaving out moves taken back."""

    version: int
    """The version that was reviewed."""
    last_winnable: int | None
    """Knowing every card, the solver wins from this version and not from the next. It is the last
    version if the solver wins from there, and `null` if it does not win the opening."""
    line: list[str]
    """The win from `last_winnable`."""
    first_unwinnable: int | None
    """The earliest version that a complete search was found to lose, or `null`. Nothing is claimed
    of the versions between the two."""
    chances: list[Chance]
    """For the opening and after each reveal, oldest first. Empty except in the variants of Rouge
    Forty and Klondike, whose chances were fitted to played games."""
    mistakes: list[Mistake]
    """Up to five, the costliest first. Empty wherever `chances` is."""


def show_review(review: solver.Review) -> Review:
    return {
        "version": review.version,
        "last_winnable": review.last_winnable,
        "line": review.line,
        "first_unwinnable": review.first_unwinnable,
        "chances": [{"version": version, "chance": chance} for version, chance in review.chances],
        "mistakes": [
            {"version": version, "played": played, "better": better, "cost": cost}
            for version, played, better, cost in review.mistakes
        ],
    }
