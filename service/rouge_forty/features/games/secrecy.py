"""Who may learn a seed, and when. A seed gives away every hidden card."""

from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players.readers import Reader
from rouge_forty.modes import Mode
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.games import Game
from rouge_forty.store.results import Outcome


def is_secret(deal: Game | Outcome | Challenge) -> bool:
    """Whether the seed is still secret. Only what is stored decides, never a clock."""
    if isinstance(deal, Challenge):
        return not deal.ended
    if deal.mode is Mode.CHALLENGE:
        return not deal.challenge_ended
    return deal.mode is Mode.RANKED and deal.finished_at is None


def public_seed(deal: Game | Outcome | Challenge) -> str | None:
    return None if is_secret(deal) else deal.seed


def check_released(game: Game, wanted: str) -> None:
    if is_secret(game):
        when = "challenge" if game.mode is Mode.CHALLENGE else "game"
        raise Refusal(Code.STILL_SECRET, f"there is no {wanted} until the {when} ends")


def is_private(game: Game) -> bool:
    """Whether only its player may see a game. To watch an attempt would be to scout the deal."""
    return game.mode is Mode.CHALLENGE and is_secret(game)


def private_game() -> Refusal:
    return Refusal(Code.STILL_SECRET, "until its challenge ends, only its player can see this game")


def check_reader(game: Game, reader: Reader) -> None:
    if is_private(game) and reader.player_id != game.player.id:
        raise private_game()
