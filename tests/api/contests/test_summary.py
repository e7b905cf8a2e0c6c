"""How a challenge's players have done."""

import pytest

from tests.support.apps import erase, moderate
from tests.support.contests import attempt, summary
from tests.support.vectors import WIN_42


@pytest.mark.sql
def test_it_counts_the_listed_players_and_places_the_caller(api, known_deal):
    challenge = api.new_challenge(relaxed=True)

    def figures(caller=None):
        found = summary(api, caller, challenge["id"])
        return tuple(found[each] for each in ("started", "finished", "won", "rank", "beaten"))

    def play(moves=None, detours=0):
        game = attempt(api, api.new_player(), challenge)
        for version, move in enumerate(["deal", "undo"] * detours):
            game["version"] = api.play(game, [move], version=version)["version"]
        ended = game if moves is None else api.finish(game, moves)
        return {**ended, **ended["player"], "token": game["token"]}

    assert summary(api, None, challenge["id"])["median_moves"] is None
    assert figures() == (0, 0, 0, None, None)
    second = play(WIN_42, detours=1)
    assert figures(second) == (1, 1, 1, 1, None)
    first, loser, last, playing = play(WIN_42), play(["t6-a1"]), play([]), play()
    moderate(api, play(WIN_42), hidden=True)
    moderate(api, play(), banned=True)
    erase(api, play())

    assert figures() == figures(playing) == (5, 4, 2, None, None)
    assert [figures(each)[3:] for each in (first, second, loser, last)] == [
        (1, 1),
        (2, 3 / 4),
        (3, 1 / 4),
        (4, 0),
    ]
    for middle in (first, second):
        assert summary(api, None, challenge["id"])["median_moves"] == middle["move_count"]
        play(WIN_42, detours=2)
