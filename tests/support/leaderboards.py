"""Filling and reading leaderboards as a client would."""

import csv
import io

SEEDS = "/v1/leaderboards/seeds"
RANKED = "/v1/leaderboards/ranked"


def names(api, path, headers=None, **params):
    rows = api.every(path, headers, **params)
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    return [row["player"]["name"] for row in rows]


def download(api, path, headers=None, **params):
    response = api.get(f"{path}/csv", params=params, headers=headers)
    assert response.status_code == 200
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def resigned_on(api, seed, **player):
    player = api.new_player(**player)
    api.finish(api.new_game(player, seed=seed))
    return player
