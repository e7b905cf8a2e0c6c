"""The shapes of games in replies."""

from collections.abc import Sequence
from datetime import datetime

from rouge_forty.api.coaching.fields import DifficultyField
from rouge_forty.api.contests.fields import Relaxed
from rouge_forty.api.http.fields import Listing, ModeField, Reply, Status, VariantField
from rouge_forty.api.players.models import PlayerSummary
from rouge_forty.api.variants import KindField


class Pile(Reply):
    """A pile as the player sees it."""

    id: str
    kind: KindField
    face_down: int
    """How many cards lie face down."""
    cards: Sequence[str]
    """The face-up cards, bottom first. A card is rank (`A23456789TJQK`) then suit (`CDHS`)."""


class LegalMove(Reply):
    """A move that the rules allow."""

    move: str
    """The text to submit."""
    source: str
    target: str | None
    """`null` for `deal`."""
    count: int
    """How many cards move."""
    reveals: bool
    """Whether it turns up a card or is a `deal`."""


class MoveWarning(Reply):
    """A legal move after which the game can never be won."""

    move: str
    detail: str
    """Why, in a sentence for a player."""


class Game(Reply):
    """A game as its player sees it."""

    id: str
    variant: VariantField
    mode: ModeField
    status: Status
    """It leaves `playing` once and for good."""
    version: int
    """The length of the history. An undo raises it too."""
    seed: str | None
    """`null` for a custom deck, and while it is secret."""
    commitment: str | None
    """For a secret deal, the SHA-256 of the seed's text in hex."""
    challenge_id: str | None
    relaxed: Relaxed
    difficulty: DifficultyField
    player: PlayerSummary
    score: int
    """The number of cards on the foundations."""
    move_count: int
    """The moves ever played, those taken back included."""
    undo_count: int
    can_undo: bool
    """True exactly when `undo` would be accepted."""
    redo_move: str | None
    """The move that the latest undo took back. Submit it to redo it, and the one taken back before
    it is offered. `null` after any other move, and in a finished game."""
    stuck: bool
    """Playing, with no legal move at all: the player undoes or resigns."""
    piles: list[Pile]
    legal_moves: list[LegalMove]
    """All of them, equivalent ones too, but never `undo` or `resign`."""
    safe_moves: list[str]
    """The legal moves to a foundation that can never cost the win, one for each card. A frontend
    may play them unasked. Only Klondike has any."""
    warnings: list[MoveWarning]
    """Legal moves that the cards on view show to be fatal. Other moves may lose as well."""
    created_at: datetime
    finished_at: datetime | None
    expires_at: datetime | None
    """The deadline of a ranked or challenge game."""


class _Guest(Reply):
    token: str | None
    """The token of the guest made for this game, shown this once. `null` if you sent one."""


# The token comes first, where somebody who is trying the API by hand will see it.
class CreatedGame(_Guest, Game):
    """A new game."""


class GameList(Listing):
    """A page of games, newest first."""

    items: list[Game]


class LegalMoves(Reply):
    """What can be played at one version."""

    version: int
    legal_moves: list[LegalMove]


class Turn(Reply):
    """A tableau card turned where it lies."""

    pile: str
    card: str


class Transfer(Reply):
    """Cards going from one pile to another. They land face up, except on the stock."""

    source: str
    target: str
    cards: Sequence[str]
    """In the order in which they land."""


class Entry(Reply):
    """One step of a history. To animate it, apply `turned_down`, `transfers`, then `turned_up`."""

    version: int
    """The version that it led to."""
    move: str
    """A move, `undo`, `resign` or `expire`."""
    at: datetime
    turned_down: list[Turn]
    transfers: list[Transfer]
    turned_up: list[Turn]


class EntryList(Listing):
    """A page of a history, oldest first."""

    items: list[Entry]


class PlayedGame(Game):
    """A game after a submission, which is on disk by now."""

    replayed: bool
    """True if an earlier request had played these moves, so that this one changed nothing."""
    applied: list[Entry]
    """An entry for each submitted move."""


class GameEvent(Game):
    """The data of an event in a game's stream."""

    applied: list[Entry]
    """The entries since the event before."""


class Record(Reply):
    """A whole game in brief. Post it to `/v1/games` to import it."""

    record_version: int
    variant: VariantField
    seed: str | None
    deck: list[str] | None
    """The deck in dealing order, for a game with no seed."""
    moves: list[str]
    """With `undo` and `resign` kept."""


class GameRecord(Reply):
    """One of a player's games, with its record."""

    game_id: str
    mode: ModeField
    status: Status
    created_at: datetime
    finished_at: datetime | None
    record: Record


class GameRecordList(Listing):
    """A page of records, oldest first. Long games make a page shorter."""

    items: list[GameRecord]
