"""Who may learn a seed, and when. A seed gives away every hidden card."""

from rouge_forty import clock
from rouge_forty.errors import Code, Refusal
from rouge_forty.modes import Mode
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.games import Game
from rouge_forty.store.players import Player
from rouge_forty.store.results import Outcome


def is_secret(deal: Game | Outcome | Challenge) -> bool:
    """Whether the seed is secret today."""
    if isinstance(deal, Challenge):
        return clock.now() < deal.ends_at
    if deal.mode is Mode.CHALLENGE:
        # A challenge game expires just as its challenge ends.
        return deal.expires_at is None or clock.now() < deal.expires_at
    return deal.mode is Mode.RANKED and deal.finished_at is None


def public_seed(deal: Game | Outcome | Challenge) -> str | None:
    return None if is_secret(deal) else deal.seed


def check_released(game: Game, wanted: str) -> None:
    if is_secret(game):
        when = "challenge" if game.mode is Mode.CHALLENGE else "game"
        raise Refusal(Code.STILL_SECRET, f"there is no {wanted} until the {when} ends")


def is_private(game: Game) -> bool:
    """Everyone in a challenge has the same deal, so to watch a game would be to scout it."""
    return game.mode is Mode.CHALLENGE and is_secret(game)


def private_game() -> Refusal:
    return Refusal(Code.STILL_SECRET, "until its challenge ends, only its player can see this game")


def check_reader(game: Game, reader: Player | None) -> None:
    if is_private(game) and (reader is None or reader.id != game.player.id):
        raise private_game()
