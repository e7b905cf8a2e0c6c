"""Turning stored games into replies. Cards reach one only through `look` and a step's effects."""

from collections.abc import Iterable

from msgspec import Raw

from rouge_forty.api.games import replies
from rouge_forty.api.games.requests import RECORD_VERSION
from rouge_forty.api.http.fields import show_time
from rouge_forty.api.http.responses import to_json
from rouge_forty.api.players.models import show_summary
from rouge_forty.clock import to_datetime
from rouge_forty.features.games.create import Created, Record
from rouge_forty.features.games.secrecy import public_seed
from rouge_forty.features.games.steps import Step
from rouge_forty.features.players.readers import Reader
from rouge_forty.pacing import Pacer
from rouge_forty.rules import LegalMove, commitment
from rouge_forty.rules.effects import Turn
from rouge_forty.rules.view import look
from rouge_forty.store.games import Game


def show_legal_moves(legal_moves: list[LegalMove]) -> list[replies.LegalMove]:
    return [
        {
            "move": legal.move,
            "source": legal.source,
            "target": legal.target,
            "count": legal.count,
            "reveals": legal.reveals,
        }
        for legal in legal_moves
    ]


def show_game(game: Game, reader: Reader) -> replies.Game:
    snapshot, position = game.snapshot, game.snapshot.position
    variant, legal_moves = position.variant, snapshot.legal_moves()
    warnings = position.warnings() if legal_moves else {}
    return {
        "id": game.id,
        "variant": game.variant,
        "mode": game.mode,
        "status": snapshot.status,
        "version": snapshot.version,
        "seed": public_seed(game),
        "commitment": commitment(game.seed) if game.seed and game.mode.has_secret_deal else None,
        "challenge_id": game.challenge_id,
        "relaxed": game.relaxed,
        "difficulty": game.difficulty,
        "player": show_summary(game.player, reader),
        "score": position.score,
        "move_count": snapshot.move_count,
        "undo_count": snapshot.undo_count,
        "can_undo": snapshot.can_undo,
        "redo_move": snapshot.redo_move,
        "stuck": snapshot.status == "playing" and not legal_moves,
        "piles": [
            {"id": pile_id, "kind": kind, "face_down": face_down, "cards": cards}
            for pile_id, kind, face_down, cards in look(variant, position.piles)
        ],
        "legal_moves": show_legal_moves(legal_moves),
        "safe_moves": variant.safe_moves(position.piles, legal_moves),
        "warnings": [{"move": move, "detail": detail} for move, detail in warnings.items()],
        "created_at": to_datetime(game.created_at),
        "finished_at": None if snapshot.status == "playing" else show_time(game.finished_at),
        "expires_at": show_time(game.expires_at),
    }


def _show_turns(turns: list[Turn]) -> list[replies.Turn]:
    return [{"pile": pile, "card": card} for pile, card in turns]


def show_step(step: Step) -> replies.Entry:
    (snapshot, at), effects = step
    assert snapshot.move is not None, "the opening is not a step"
    return {
        "version": snapshot.version,
        "move": snapshot.move,
        "at": to_datetime(at),
        "turned_down": _show_turns(effects.turned_down),
        "transfers": [
            {"source": source, "target": target, "cards": cards}
            for source, target, cards in effects.transfers
        ],
        "turned_up": _show_turns(effects.turned_up),
    }


async def encode_steps(pacer: Pacer, steps: Iterable[Step]) -> list[Raw]:
    """Return entries that are encoded already: one by one, so that a long list can be paced."""
    return [Raw(to_json(show_step(step))) async for step in pacer.paced(steps)]


def show_created(created: Created) -> replies.CreatedGame:
    return {"token": created.token, **show_game(created.game, Reader.of(created.game.player))}


def show_record(record: Record) -> replies.Record:
    return {
        "record_version": RECORD_VERSION,
        "variant": record.variant,
        "seed": record.seed,
        "deck": None if record.deck is None else list(record.deck),
        "moves": list(record.moves),
    }


def show_game_record(game: Game, record: Record) -> replies.GameRecord:
    return {
        "game_id": game.id,
        "mode": game.mode,
        "status": game.snapshot.status,
        "created_at": to_datetime(game.created_at),
        "finished_at": show_time(game.finished_at),
        "record": show_record(record),
    }
