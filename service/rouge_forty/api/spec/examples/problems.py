"""An example of each refusal."""

from rouge_forty.api.http.problems import MEANINGS, Problem, problem
from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.features.games.create import Record, replay_record
from rouge_forty.rules.catalog import DEFAULT_VARIANT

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
