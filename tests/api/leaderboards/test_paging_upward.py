import pytest

from rouge_forty import ids
from tests.support.apps import moderate
from tests.support.client import ok
from tests.support.leaderboards import SEEDS, download, resigned_on

pytestmark = pytest.mark.sql


def test_a_board_is_paged_up_from_a_player_and_down_again(own_api, time):
    api, seed, players = own_api, ids.new_seed(), []
    for number in range(1, 11):
        players.append(resigned_on(api, seed, name=f"P{number}"))

    def page(**params):
        found = ok(api.get(SEEDS, params={"seed": seed, "limit": 3, **params}))
        assert all(row["player"]["name"] == f"P{row['rank']}" for row in found["items"])
        return [row["rank"] for row in found["items"]], found

    assert page()[1]["previous_cursor"] is None
    ranks, around = page(around=players[6]["id"])
    assert ranks == [6, 7, 8]
    ranks, above = page(cursor=around["previous_cursor"])
    assert (ranks, above["total"]) == ([3, 4, 5], 10)
    assert page(cursor=above["next_cursor"])[0] == [6, 7, 8]
    ranks, top = page(cursor=above["previous_cursor"])
    assert (ranks, top["previous_cursor"]) == ([1, 2], None)
    last = page(cursor=around["next_cursor"])[1]
    assert page(cursor=last["previous_cursor"])[0] == [6, 7, 8]
    rows = download(api, SEEDS, seed=seed, limit=3, cursor=around["previous_cursor"])
    assert [row["rank"] for row in rows] == ["3", "4", "5"]

    for player in players[:2]:
        moderate(api, player, hidden=True)
    ranks, emptied = page(cursor=above["previous_cursor"])
    assert (ranks, emptied["previous_cursor"]) == ([], None)
    below = api.every(SEEDS, seed=seed, cursor=emptied["next_cursor"])
    assert below[0]["player"]["name"] == "P3"
