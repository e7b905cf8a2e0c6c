"""A player's daily games and streaks."""

import pytest

from rouge_forty.features.contests import days
from tests.support.apps import erase
from tests.support.client import bearer, invalid_field, ok, refused
from tests.support.contests import attempt, close
from tests.support.vectors import WIN_42

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def every_daily_is_seed_42(monkeypatch):
    async def seed_42(*_):
        return "42"

    monkeypatch.setattr(days, "pick_seed", seed_42)


def start_daily(api, player, variant="rouge-forty"):
    return attempt(api, player, ok(api.get("/v1/daily", params={"variant": variant})))


def dailies(api, player, **params):
    return api.get(f"/v1/players/{player['id']}/dailies", params=params)


def streaks(api, player, **params):
    found = ok(dailies(api, player, **params))
    return found["current_streak"], found["best_streak"]


def test_streaks_count_consecutive_dates_won(unswept_api, time):
    api, player = unswept_api, unswept_api.new_player()
    time.set("2031-12-31T23:59:00Z")
    assert streaks(api, player) == (0, 0)
    api.finish(start_daily(api, player), WIN_42)
    time.advance(DAY)
    assert streaks(api, player) == (1, 1)

    # Begun on its day and won after midnight: it breaks nothing meanwhile, and then it counts.
    late = start_daily(api, player)
    assert streaks(api, player) == (1, 1)
    time.advance(120)
    assert streaks(api, player) == (1, 1)
    api.finish(late, WIN_42)
    assert streaks(api, player) == (2, 2)
    assert streaks(api, player, to="2020-01-01") == (2, 2)
    assert streaks(api, player, variant="klondike") == (0, 0)

    time.advance(DAY)
    assert streaks(api, player) == (0, 2)
    api.finish(start_daily(api, player), WIN_42)
    assert streaks(api, player) == (1, 2)

    time.advance(DAY)
    lost = start_daily(api, player)
    time.advance(DAY + 3600)
    assert streaks(api, player) == (0, 2)
    time.advance(-DAY - 3600)
    assert streaks(api, player) == (1, 2)
    api.finish(lost)
    assert streaks(api, player) == (0, 2)

    erase(api, player)
    assert ok(dailies(api, player)) == {"items": [], "current_streak": 0, "best_streak": 0}


def test_finished_daily_games_are_listed_between_two_dates(unswept_api, time):
    api, player, games = unswept_api, unswept_api.new_player(), []
    for day in ("01-01", "01-02", "01-31"):
        time.set(f"2033-{day}T12:00:00Z")
        games.append(api.finish(start_daily(api, player), WIN_42[:20]))
    api.finish(attempt(api, player, api.new_challenge()))
    time.set("2033-02-01T12:00:00Z")
    api.finish(start_daily(api, player, "klondike"))
    start_daily(api, player)

    def dates(**params):
        return [item["date"] for item in ok(dailies(api, player, **params))["items"]]

    assert ok(dailies(api, player))["items"][0] == {
        "date": "2033-01-02",
        "challenge_id": games[1]["challenge_id"],
        "game_id": games[1]["id"],
        "status": "resigned",
        "score": games[1]["score"],
    }
    assert dates() == ["2033-01-02", "2033-01-31"]
    assert dates(variant="klondike") == ["2033-02-01"]
    assert dates(to="2033-01-02") == ["2033-01-01", "2033-01-02"]
    assert dates(**{"from": "2033-01-31", "to": "2033-01-31"}) == ["2033-01-31"]
    assert len(dates(**{"from": "2032-02-02"})) == 3
    assert dates(to="0001-01-01") == dates(to="9999-12-31") == []
    for first in ("2032-02-01", "2033-02-02", "yesterday"):
        assert invalid_field(dailies(api, player, **{"from": first})) == "from"
    refused(dailies(api, {"id": "nobody"}), 404, "not_found")
    assert ok(api.get("/v1/players/me/dailies", headers=bearer(player))) == ok(dailies(api, player))
    refused(dailies(api, {"id": "me"}), 401, "unauthenticated")


def test_a_daily_opens_at_midnight_and_is_nobodys_to_close(unswept_api, time):
    time.set("2034-01-01T12:00:00Z")
    today = ok(unswept_api.get("/v1/daily"))
    assert today["opens_at"] == "2034-01-01T00:00:00Z"
    refused(close(unswept_api, unswept_api.new_player(), today), 403, "forbidden")
    time.set(today["ends_at"])
    ended = ok(unswept_api.get("/v1/daily", params={"date": "2034-01-01"}))
    assert ended == today | {"status": "final", "final": True, "seed": "42"}
