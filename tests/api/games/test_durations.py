"""A clock that is set back shortens no game."""

import pytest

from tests.support.client import bearer, ok
from tests.support.commands import succeeds


def duration_ms(api, player):
    [result] = api.every("/v1/results", mode="casual", player_id=player["id"])
    return result["duration_ms"]


@pytest.mark.ci
@pytest.mark.parametrize(
    ("gaps", "seconds"),
    [
        ([10, 20, 30], 60),
        # The stretch in which the clock fell counts as one second.
        ([10, -3600, 30], 41),
        ([10, 20, -3600], 31),
        ([4000, -3600, 5], 4006),
        ([-3600, -3600, -3600], 3),
        # Servers whose clocks differ a little.
        ([0.5, -0.4, 0.5], 0.6),
        ([0, 0, -0.5], 1),
    ],
)
def test_a_duration_adds_up_the_time_that_ran_forward(own_api, time, gaps, seconds):
    api, player = own_api, own_api.new_player()
    game = api.new_game(player)
    for gap, move in zip(gaps, ["deal", "undo", "resign"], strict=True):
        time.advance(gap)
        api.play(game, [move])
    assert duration_ms(api, player) == 1000 * seconds


def test_such_a_game_passes_the_check(own_api, database_url, time):
    game = own_api.new_game()
    time.advance(-3600)
    ended = ok(own_api.post(f"/v1/games/{game['id']}/resign", headers=bearer(game)))
    assert ended["finished_at"] > ended["created_at"]
    succeeds("check", database_url=database_url)
