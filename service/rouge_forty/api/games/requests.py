"""The bodies that create a game and move in it. Input is forgiving; what comes out is canonical."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from rouge_forty.api.http.fields import VARIANTS_IN_WORDS, WHOLE, Body, ModeName, VariantId, Version
from rouge_forty.errors import invalid
from rouge_forty.features.games.create import Record
from rouge_forty.modes import SECRET_MODES, Mode
from rouge_forty.rules.cards import parse_card, split_cards
from rouge_forty.rules.catalog import ALL_PILE_IDS, DEFAULT_VARIANT
from rouge_forty.rules.moves import parse_move, split_moves
from rouge_forty.rules.seeds import parse_seed

RECORD_VERSION = 1


def _list_or_string(split: Callable[[str], list[str]]) -> BeforeValidator:
    def to_list(value: Any) -> Any:
        return split(value) if isinstance(value, str) else value

    return BeforeValidator(to_list, json_schema_input_type=list[str] | str)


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
Moves = Annotated[list[Move], Field(fail_fast=True), _list_or_string(split_moves)]
Card = Annotated[str, AfterValidator(parse_card)]
Deck = Annotated[list[Card], Field(fail_fast=True), _list_or_string(split_cards)]
Seed = Annotated[str, PlainValidator(parse_seed, json_schema_input_type=str | int)]


class NewGame(Body):
    """A game to start. Every field is optional, and `null` means absent. A record is valid here."""

    variant: VariantId | None = Field(
        default=None, description=f"`{DEFAULT_VARIANT}` unless sent. {VARIANTS_IN_WORDS}"
    )
    seed: Seed | None = None
    """1 to 64 characters; an integer means its decimal text. With none, the service picks one."""
    deck: Deck | None = None
    """The whole deck in dealing order, in place of a seed: a list, or one string."""
    moves: Moves | None = None
    """Moves to play at once: a list, or one string with spaces, commas or line breaks."""
    record_version: Annotated[int, WHOLE, AfterValidator(_check_record_version)] | None = None
    """Records carry it. Today it is 1."""
    mode: ModeName | None = None
    """Send `ranked` for a secret deal. The other modes follow from the other fields."""
    challenge_id: str | None = None
    """The challenge to attempt, which can be a daily deal."""
    winnable: bool | None = None
    """With no seed or deck, choose among the deals that the solver has won."""

    @property
    def wants_secret_deal(self) -> bool:
        return self.mode in SECRET_MODES or self.challenge_id is not None

    def check_secret_deal(self) -> None:
        """Raises `Refusal` if the fields contradict each other."""
        chosen = {
            "seed": self.seed,
            "deck": self.deck,
            "moves": self.moves or None,
            "winnable": self.winnable or None,
        }
        for field, value in chosen.items():
            if value is not None:
                raise invalid(
                    field, "a ranked or challenge game is dealt by the service; omit this"
                )
        if self.mode not in (None, Mode.RANKED if self.challenge_id is None else Mode.CHALLENGE):
            raise invalid("mode", "a game is a challenge exactly when it has a challenge_id")

    def record(self) -> Record:
        """Raises `Refusal` if the fields contradict each other."""
        if self.wants_secret_deal:
            raise invalid("mode", "a record cannot be of a secret deal")
        if self.seed is not None and self.deck is not None:
            raise invalid("deck", "send a seed or a deck, not both")
        if self.winnable and (self.seed is not None or self.deck is not None):
            raise invalid("winnable", "this has the service pick the deal, so send no seed or deck")
        record = Record(self.variant or DEFAULT_VARIANT, self.seed, self.deck, self.moves or ())
        if self.mode not in (None, record.mode):
            raise invalid("mode", "a game is imported exactly when it comes with a deck or moves")
        return record


class AtVersion(Body):
    """The version of the game that the player is looking at."""

    version: Version | None = None
    """Makes the request safe to repeat: it is carried out at this version only, and only once.
    Ranked and challenge games require it.
    """


class Submission(AtVersion):
    """Moves to play, all of them or none."""

    moves: Annotated[Moves, AfterValidator(_check_not_empty)]
    """Each is `deal`, `undo`, `resign`, or two piles such as `t8-t5`. A list, or one string."""
