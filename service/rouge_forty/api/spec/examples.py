"""Examples for the spec. Games are made by playing seed 42, so that they stay true."""

from typing import Any

from rouge_forty.api.games.serializers import (
    show_game,
    show_legal_moves,
    show_played,
    show_record,
    show_step,
    show_update,
)
from rouge_forty.api.http.problems import MEANINGS, Problem, problem
from rouge_forty.api.players.models import show_player
from rouge_forty.api.variants import show_variant
from rouge_forty.clock import SECOND
from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.features.games.create import Record, replay_record
from rouge_forty.features.games.play import Played
from rouge_forty.features.games.steps import steps_after
from rouge_forty.features.games.updates import GameUpdate
from rouge_forty.rules.catalog import DEFAULT_VARIANT, VARIANTS
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.players import Player
from rouge_forty.store.statistics import Stats

NOON = 1_767_268_800 * SECOND
TOKEN = "rf_exampleexampleexampleexampleexampleexam"
PLAYER = Player("p_k5vdq3m7xw2hj6tcb4nfy2ra", "Zoë", False, NOON)
GAME_ID = "g_7hq2mzv4c6kxw3tdn5bjr2ye"


def page(*items: object) -> dict[str, object]:
    return {"items": items, "next_cursor": None}


def game_examples() -> dict[str, Any]:
    """By schema name, for the bodies that concern games and players."""
    record = Record(DEFAULT_VARIANT, "42", moves=["t8-t5"])
    opening, second = replay_record(record)
    new = Game(PLAYER, opening, GAME_ID, record.variant, "casual", record.seed, None, NOON)
    game = new._replace(snapshot=second)
    steps = steps_after(opening, [Entry(second, NOON + 4 * SECOND)])
    stats = Stats(PLAYER.id, DEFAULT_VARIANT, "ranked", 8, 5, 2, 3, 141, 612_000)
    return {
        "Health": {"status": "ok"},
        "VariantList": page(show_variant(VARIANTS[DEFAULT_VARIANT])),
        "NewPlayer": {"name": PLAYER.name, "bot": False},
        "PlayerChanges": {"name": PLAYER.name},
        "Player": show_player(PLAYER, [stats]),
        "PlayerWithToken": {**show_player(PLAYER), "token": TOKEN},
        "NewGame": {"seed": record.seed},
        "CreatedGame": {**show_game(new), "token": None},
        "Game": show_game(game),
        "GameList": page(show_game(game)),
        "LegalMoves": {"version": 0, "legal_moves": show_legal_moves(opening)},
        "Submission": {"moves": record.moves, "version": 0},
        "AtVersion": {"version": 1},
        "PlayedGame": show_played(Played(game, steps, replayed=False)),
        "GameEvent": show_update(GameUpdate(game, 0, steps)),
        "EntryList": page(*map(show_step, steps)),
        "Record": show_record(record),
        "Hint": {"version": 0, "moves": record.moves},
        "Solution": {"version": 139, "verdict": "winnable", "moves": ["t5-a2", "t8-b2"]},
    }


_REFUSED_MOVES = {Code.ILLEGAL_MOVE: ["t9-t5"], Code.GAME_OVER: ["resign", "deal"]}


def problem_example(code: Code) -> Problem:
    if code in _REFUSED_MOVES:
        try:
            replay_record(Record(DEFAULT_VARIANT, "42", moves=_REFUSED_MOVES[code]))
        except Refusal as refusal:
            return problem(refusal)
    if code is Code.INVALID_REQUEST:
        return problem(invalid("sead", "unknown field"))
    if code is Code.VERSION_CONFLICT:
        return problem(Refusal(code, "the game is at version 3, not 1", current_version=3))
    return problem(Refusal(code, MEANINGS[code].when.replace("`", "")))
