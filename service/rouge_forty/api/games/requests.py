"""The bodies that create a game and move in it. Input is forgiving; what comes out is canonical."""

from itertools import islice
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)
from typing_extensions import TypeAliasType

from rouge_forty.api.coaching.fields import DifficultyName
from rouge_forty.api.http.fields import (
    NOT_BLANK,
    VARIANTS_IN_WORDS,
    WHOLE,
    Body,
    ModeName,
    VariantId,
    Version,
)
from rouge_forty.errors import invalid
from rouge_forty.features.games.create import Record
from rouge_forty.modes import SECRET_MODES, Mode
from rouge_forty.rules.board_notation import LAYOUT_IN_WORDS, split_pile
from rouge_forty.rules.card_notation import parse_card
from rouge_forty.rules.catalog import ALL_PILE_IDS, DEFAULT_VARIANT, VARIANTS
from rouge_forty.rules.deck_notation import check_length, parse_layout, split_deck
from rouge_forty.rules.errors import MalformedInput
from rouge_forty.rules.history import MAX_ENTRIES
from rouge_forty.rules.move_notation import parse_move, split_moves
from rouge_forty.rules.moves import WORDS
from rouge_forty.rules.seeds import parse_seed

RECORD_VERSION = 1
# A full history, `resign` and one more. So many are always refused, and the rest need no reading.
_MOVES_READ = MAX_ENTRIES + 2
_MAX_PILES = 100
_CONTESTS = ("challenge_id", "tournament_id", "series_id")
_CHOICES_OF_DEAL = ("seed", "deck", "layout", "mode", *_CONTESTS, "winnable", "difficulty")


def _list_moves(value: Any) -> Any:
    if isinstance(value, str):
        return list(islice(split_moves(value), _MOVES_READ))
    return value[:_MOVES_READ] if isinstance(value, list) else value


def _list_cards(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, list):
        check_length(str(value))
    if isinstance(value, dict) or (isinstance(value, list) and list in map(type, value)):
        raise ValueError(f"send piles as layout: {LAYOUT_IN_WORDS}")
    if not isinstance(value, str):
        return value
    if "variant" not in info.data:  # It was refused, and the text cannot be judged without it.
        return []
    return split_deck(value, VARIANTS[info.data["variant"] or DEFAULT_VARIANT])


def _list_piles(value: Any) -> Any:
    if not isinstance(value, dict) or len(value) > _MAX_PILES:
        raise ValueError('give each pile by its id, like {"t1": ["2C"], "t2": ["7S", "8D"], ...}')
    check_length(str(value))
    return {
        name: split_pile(cards) if isinstance(cards, str) else [] if cards is None else cards
        for name, cards in value.items()
    }


def _check_record_version(version: int) -> int:
    if version != RECORD_VERSION:
        raise ValueError(
            f"this release reads records of version {RECORD_VERSION}, not version {version}"
        )
    return version


def _check_not_empty(moves: list[str]) -> list[str]:
    if not moves:
        raise ValueError("send at least one move")
    return moves


Move = Annotated[str, AfterValidator(lambda text: parse_move(text, ALL_PILE_IDS))]
# The spec types only the plain form of these, since generators make a class of every union.
Moves = Annotated[list[Move], Field(fail_fast=True), BeforeValidator(_list_moves)]
Card = Annotated[str, AfterValidator(parse_card)]
Deck = Annotated[list[Card], Field(fail_fast=True), BeforeValidator(_list_cards)]
Layout = TypeAliasType("Layout", Annotated[dict[str, list[str]], BeforeValidator(_list_piles)])
Seed = Annotated[str, PlainValidator(parse_seed, json_schema_input_type=str), WHOLE]


class NewGame(Body):
    """A game to start. Every field is optional, and `null` means absent. A record is valid here."""

    variant: VariantId | None = Field(
        default=None, description=f"`{DEFAULT_VARIANT}` unless sent. {VARIANTS_IN_WORDS}"
    )
    seed: Seed | None = None
    """1 to 64 characters. With none, the service picks one. An integer is read as its text."""
    deck: Deck | None = None
    """The whole deck in dealing order, which is row by row, in place of a seed.
    One string is read too, and so is a board as desktop programs export it.
    """
    layout: Layout | None = None
    """The opening piles by id, in place of a deck: each tableau pile bottom first, and `stock`
    next card first. The game's record gives them as a `deck`.
    """
    moves: Moves | None = None
    """Moves to play at once. One string with spaces, commas or line breaks is read too."""
    record_version: Annotated[int, WHOLE, AfterValidator(_check_record_version)] | None = None
    """Records carry it. Today it is 1."""
    mode: ModeName | None = None
    """Send `ranked` for a secret deal. The other modes follow from the other fields."""
    challenge_id: Annotated[str, NOT_BLANK] | None = None
    """The challenge to attempt, which can be a daily deal."""
    tournament_id: Annotated[str, NOT_BLANK] | None = None
    """In place of `challenge_id`: your attempt that is in play there, or else the first open round
    that you have not played.
    """
    series_id: Annotated[str, NOT_BLANK] | None = None
    """In place of `challenge_id`: your attempt that is in play there, or else the one at today's
    deal, finished or new. With no token, a series that admits guests makes a guest of its app.
    """
    winnable: bool | None = None
    """With no seed or deck, choose among the deals that the solver has won."""
    difficulty: DifficultyName | None = None
    """With no seed or deck, choose a winnable deal of this grade."""

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_deals(cls, sent: dict[str, Any]) -> dict[str, Any]:
        """Leave out an empty deck or layout beside another choice of deal. Unity must send them."""
        filled = {name: value for name, value in sent.items() if value not in ([], {})}
        if not any(filled.get(name) is not None for name in _CHOICES_OF_DEAL):
            return sent
        return {
            name: sent[name] for name in sent if name in filled or name not in ("deck", "layout")
        }

    @property
    def wants_secret_deal(self) -> bool:
        return self.mode in SECRET_MODES or bool(self._contests)

    @property
    def _contests(self) -> list[str]:
        """The fields that were sent to name a contest."""
        return [field for field in _CONTESTS if getattr(self, field) is not None]

    @property
    def _deals(self) -> list[str]:
        """The fields that were sent to say what the cards are."""
        return [field for field in ("seed", "deck", "layout") if getattr(self, field) is not None]

    @property
    def _wishes(self) -> list[str]:
        """The fields that were sent to have the solver pick the deal."""
        return [field for field in ("winnable", "difficulty") if getattr(self, field)]

    def check_secret_deal(self) -> None:
        """Raise `Refusal` if a field asks for what a secret deal cannot have."""
        if chosen := [*self._deals, *(["moves"] if self.moves else []), *self._wishes]:
            raise invalid(
                chosen[0], "a ranked or challenge game is dealt by the service; omit this"
            )
        if len(contests := self._contests) > 1:
            raise invalid(contests[1], f"send a {contests[0]} or a {contests[1]}, not both")
        if self.mode not in (None, Mode.CHALLENGE if contests else Mode.RANKED):
            raise invalid(
                "mode",
                "a game is a challenge exactly when it names a challenge, tournament or series",
            )

    def record(self) -> Record:
        """Return the game asked for. Raises `Refusal` if the fields contradict each other."""
        if self.wants_secret_deal:
            raise invalid("mode", "a record cannot be of a secret deal")
        deals = self._deals
        if len(deals) > 1:
            raise invalid(deals[1], f"send a {deals[0]} or a {deals[1]}, not both")
        if deals and (wishes := self._wishes):
            raise invalid(wishes[0], f"this has the service pick the deal, so send no {deals[0]}")
        if self.difficulty and self.winnable is False:
            raise invalid("difficulty", "this picks a winnable deal, so winnable cannot be false")
        if not deals and self._is_of_one_deal:
            raise invalid(
                "seed", "a record needs a seed or a deck, since its moves were made on one deal"
            )
        variant = self.variant or DEFAULT_VARIANT
        record = Record(variant, self.seed, self._dealing_order(variant), self.moves or ())
        if self.mode not in (None, record.mode):
            raise invalid("mode", "a game is imported exactly when it comes with a deck or moves")
        return record

    @property
    def _is_of_one_deal(self) -> bool:
        """Whether the moves would mean something else on a deal that the service picked."""
        is_record = self.record_version is not None and not self._wishes
        return any(is_record or move not in WORDS for move in self.moves or ())

    def _dealing_order(self, variant: str) -> list[str] | None:
        if self.layout is None:
            return self.deck
        try:
            return list(parse_layout(list(self.layout.items()), VARIANTS[variant]))
        except MalformedInput as error:
            raise invalid("layout", str(error)) from None


class AtVersion(Body):
    """The version of the game that the player is looking at."""

    version: Version | None = None
    """Makes the request safe to repeat: it is carried out at this version only, and only once.
    Ranked and challenge games require it.
    """


class Submission(AtVersion):
    """Moves to play, all of them or none."""

    moves: Annotated[Moves, AfterValidator(_check_not_empty)]
    """Each is `deal`, `undo`, `resign`, or two piles such as `t8-t5`. One string is read too."""
