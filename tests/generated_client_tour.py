"""Try the rest of openapi-generator's Python client. check_clients.py runs this beside it."""

import json
import sys
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import rouge_forty_client as api

url, operator_token, layout = sys.argv[1:]


def connect(token=None):
    return api.ApiClient(api.Configuration(host=url, access_token=token))


spec = json.loads(Path("../../openapi/openapi.json").read_bytes())
for name, schema in spec["components"]["schemas"].items():
    for example in schema.get("examples", ()):
        assert set(getattr(api, name).from_dict(example).to_dict()) >= set(example), name

player = api.PlayersApi(connect()).create_player()
client = connect(player.token)
games = api.GamesApi(client)
game = games.create_game(
    new_game=api.NewGame(variant="klondike", layout=json.loads(layout), moves=["deal"])
)
record = games.get_record(game.id)
copy = games.create_game(
    new_game=api.NewGame(variant="klondike", deck=record.deck, moves=record.moves)
)
assert copy.piles == game.piles
assert api.PicturesApi(client).get_board_text(game.id).startswith("Klondike: playing")

closes_at = datetime.now(UTC) + timedelta(hours=1)
challenge = api.ChallengesApi(client).create_challenge(
    new_challenge=api.NewChallenge(closes_at=closes_at)
)
assert challenge.closes_at == closes_at
board = api.LeaderboardsApi(client).get_ranked_board(period="day", var_date=date(2020, 1, 1))
assert board.items == []

operator = api.OperatorApi(connect(operator_token))
assert operator.moderate_player(player.id, moderation=api.Moderation(hidden=True)).hidden
