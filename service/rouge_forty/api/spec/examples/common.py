"""What the examples of several concepts share."""

from rouge_forty.clock import SECOND
from rouge_forty.store.players import Player

NOON = 1_767_268_800 * SECOND
TOKEN = "rf_exampleexampleexampleexampleexampleexam"
PLAYER = Player("p_k5vdq3m7xw2hj6tcb4nfy2ra", "Zoë", False, NOON)
APP_ID = "a_c3xw6mzq2hvk5tdn7bjr4yfe"
GAME_ID = "g_7hq2mzv4c6kxw3tdn5bjr2ye"
SECRET_SEED = "6f1c0b9e4d7a42c8a3e5b7d90f2c4e61"


def page(*items: object) -> dict[str, object]:
    return {"items": items, "next_cursor": None}
