"""Examples of games. They are made by playing seed 42, so that they stay true."""

from typing import Any

from rouge_forty.api.games.serializers import (
    show_created,
    show_game,
    show_game_record,
    show_legal_moves,
    show_record,
    show_step,
)
from rouge_forty.api.spec.examples.common import GAME_ID, NOON, PLAYER, page
from rouge_forty.clock import SECOND
from rouge_forty.features.games.create import Created, Record, replay_record
from rouge_forty.features.games.steps import steps_after
from rouge_forty.features.players.readers import PUBLIC
from rouge_forty.modes import Mode
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry


def examples() -> dict[str, Any]:
    record = Record(DEFAULT_VARIANT, "42", moves=["t8-t5"])
    opening, second = replay_record(record)
    new = Game(PLAYER, opening, GAME_ID, record.variant, Mode.CASUAL, record.seed, None, NOON)
    game = new._replace(snapshot=second)
    applied = [*map(show_step, steps_after(opening, [Entry(second, NOON + 4 * SECOND)]))]
    return {
        "NewGame": {"seed": record.seed},
        "CreatedGame": show_created(Created(new)),
        "Game": show_game(game, PUBLIC),
        "GameList": page(show_game(game, PUBLIC)),
        "LegalMoves": {"version": 0, "legal_moves": show_legal_moves(opening.legal_moves())},
        "Submission": {"moves": record.moves, "version": 0},
        "AtVersion": {"version": 1},
        "PlayedGame": {**show_game(game, PUBLIC), "replayed": False, "applied": applied},
        "GameEvent": {**show_game(game, PUBLIC), "applied": applied},
        "EntryList": page(*applied),
        "GameRecordList": page(show_game_record(game, record)),
        "Record": show_record(record),
    }
