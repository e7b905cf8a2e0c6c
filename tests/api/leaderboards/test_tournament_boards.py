import pytest

from tests.support.apps import moderate
from tests.support.client import bearer, ok, refused
from tests.support.databases import sql
from tests.support.leaderboards import download, names
from tests.support.servers import run_command, wait_for
from tests.support.vectors import WIN_42

pytestmark = pytest.mark.sql


class Tournament:
    def __init__(self, api, **body):
        self.api, self.maker = api, api.new_player()
        self.id = ok(api.post("/v1/tournaments", json=body, headers=bearer(self.maker)), 201)["id"]
        self.rounds = api.every(f"/v1/tournaments/{self.id}/rounds")
        self.board = f"/v1/leaderboards/tournaments/{self.id}"

    def start(self, player, number):
        return self.api.new_game(player, challenge_id=self.rounds[number]["id"])


def test_wins_then_score_then_moves_then_time_then_who_got_there_first(own_api, time, known_deal):
    api, tournament = own_api, Tournament(own_api, rounds=3)
    scoring = ["t6-a1"]
    for name, games, seconds in [
        ("no score", [[]], 1),
        ("more moves", [scoring, ["t8-t5", *scoring]], 1),
        ("slower", [scoring, scoring], 9),
        ("first", [scoring, scoring], 5),
        ("second", [scoring, scoring], 5),
        ("winner", [WIN_42, scoring], 100),
        ("more score, no win", [WIN_42[:-1], WIN_42[:-1]], 1),
    ]:
        player = api.new_player(name=name)
        for number, moves in enumerate(games):
            game = tournament.start(player, number)
            time.advance(seconds)
            api.finish(game, moves)
    tournament.start(api.new_player(name="still playing"), 0)
    assert names(api, tournament.board, limit=3) == [
        "winner",
        "more score, no win",
        "first",
        "second",
        "slower",
        "more moves",
        "no score",
    ]

    top = api.every(tournament.board)[0]
    assert top == {
        "rank": 1,
        "player": top["player"],
        "played": 2,
        "won": 1,
        "score": 105,
        "move_count": len(WIN_42) + 1,
        "duration_ms": 200_000,
        "win_rate": 1 / 3,
        "win_rate_low": pytest.approx(0.0615, abs=0.0001),
        "win_rate_high": pytest.approx(0.7923, abs=0.0001),
    }
    row = download(api, tournament.board)[0]
    assert list(row) == ["rank", "player_id", "player_name", "player_bot", *list(top)[2:]]
    assert all(float(row[field]) == top[field] for field in list(top)[2:])


def test_it_is_final_once_the_last_attempt_has_ended_and_counts_that_one(own_api, time):
    api, tournament = own_api, Tournament(own_api, rounds=2)
    player = api.new_player()
    api.finish(tournament.start(player, 0))
    tournament.start(player, 1)

    def final_and_played():
        page = ok(api.get(tournament.board))
        return page["final"], page["items"][0]["played"]

    assert final_and_played() == (False, 1)
    ok(api.post(f"/v1/tournaments/{tournament.id}/close", headers=bearer(tournament.maker)))
    assert final_and_played() == (False, 1)
    time.advance(40 * 24 * 3600)
    assert wait_for(lambda: (now := final_and_played())[0] and now) == (True, 2)


def test_an_unknown_tournament(api):
    for unknown in (api.new_challenge()["id"], "%00"):
        for suffix in ("", "/csv"):
            refused(api.get(f"/v1/leaderboards/tournaments/{unknown}{suffix}"), 404, "not_found")


def test_check_recomputes_every_board(own_api, database_url):
    api, player, hidden = own_api, own_api.new_player(), own_api.new_player()
    damages = [
        None,
        "UPDATE tournament_standings SET won = 1 WHERE board = :id AND player_id = :player",
        "UPDATE tournament_standings SET hidden = true WHERE board = :id AND player_id = :player",
        "DELETE FROM tournament_standings WHERE board = :id AND player_id = :player",
    ]
    expected = {}
    moderate(api, hidden, hidden=True)
    for damage in damages:
        tournament = Tournament(api, rounds=2)
        for each, number in ((player, 1), (hidden, 0), (player, 0)):
            api.finish(tournament.start(each, number))
        if damage:
            sql(database_url, damage, id=tournament.id, player=player["id"])
        expected[tournament.id] = damage and f"its board is wrong for {player['id']}"
    unnamed = Tournament(api, rounds=1)
    game = api.finish(unnamed.start(player, 0))
    sql(database_url, "UPDATE results SET tournament_id = NULL WHERE game_id = :id", id=game["id"])
    expected[unnamed.id] = f"the result of {game['id']} does not name it"

    checked = run_command("check", database_url=database_url)
    assert checked.returncode == 1
    faults = dict(line.split(": ") for line in checked.stdout.splitlines() if line[:2] == "t_")
    assert faults == {each: fault for each, fault in expected.items() if fault}
