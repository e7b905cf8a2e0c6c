import pytest

from rouge_forty.features.leaderboards import exports
from rouge_forty.features.leaderboards.standings import skill
from tests.support.client import OPERATOR, bearer, invalid_field, ok, refused
from tests.support.leaderboards import RANKED, SEEDS, download, names, resigned_on
from tests.support.vectors import WIN_42

pytestmark = pytest.mark.sql


def test_score_then_moves_then_time_then_who_finished_first(own_api, time, known_deal):
    api = own_api
    challenge = api.new_challenge()
    for name, moves, seconds in [
        ("no score", [], 1),
        ("more moves", ["t8-t5", "t6-a1"], 1),
        ("slower", ["t6-a1"], 9),
        ("first", ["t6-a1"], 5),
        ("second", ["t6-a1"], 5),
        ("winner", WIN_42, 900),
    ]:
        player = api.new_player(name=name)
        games = [
            api.new_game(player, seed="42"),
            api.new_game(player, challenge_id=challenge["id"]),
        ]
        time.advance(seconds)
        for game in games:
            api.finish(game, moves)
    order = ["winner", "first", "second", "slower", "more moves", "no score"]
    assert names(api, f"/v1/leaderboards/challenges/{challenge['id']}", limit=4) == order
    assert names(api, SEEDS, seed=" 42") == order
    assert names(api, SEEDS, seed="42", variant="rouge-forty-open") == []


def test_a_seeds_board_has_each_players_best_casual_game_only(own_api):
    api, player = own_api, own_api.new_player()
    games = [api.finish(api.new_game(player, seed="42"), moves) for moves in ([], ["t6-a1"], [])]
    api.new_game(player, seed="42", moves=WIN_42)
    api.play(api.new_game(player, seed="42"), WIN_42[:-1])
    [row] = api.every(SEEDS, seed="42")
    assert (row["game_id"], row["score"], row["status"]) == (games[1]["id"], 1, "resigned")


def test_equal_scores_keep_one_rank_each_in_pages_and_around(own_api, time, monkeypatch):
    api = own_api
    players = [resigned_on(api, "ties", name=f"n{n}")["id"] for n in range(25)]
    assert names(api, SEEDS, seed="ties", limit=10) == [f"n{n}" for n in range(25)]
    for index, player in enumerate(players):
        page = ok(api.get(SEEDS, params={"seed": "ties", "limit": 5, "around": player}))
        start = min(max(index - 2, 0), 20)
        ranks = [(row["rank"], row["player"]["id"]) for row in page["items"]]
        assert (ranks, page["total"]) == (list(enumerate(players, 1))[start : start + 5], 25)
        assert (page["next_cursor"] is None) == (start == 20)

    monkeypatch.setattr(exports, "ROWS_A_STEP", 10)
    whole = [(int(row["rank"]), row["player_id"]) for row in download(api, SEEDS, seed="ties")]
    assert whole == list(enumerate(players, 1))
    part = download(api, SEEDS, seed="ties", limit=3, around=players[9])
    assert [row["rank"] for row in part] == ["9", "10", "11"]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("seeds", "seed"),
        ("seeds?seed=%00", "seed"),
        ("ranked?around=x&cursor=y", "around"),
        (f"ranked?cursor={2**63}", "cursor"),
        ("ranked/csv?cursor=00", "cursor"),
        ("ranked?period=year", "period"),
        ("ranked?date=2027-02-30", "date"),
        ("challenges/x?players=robots", "players"),
        ("tournaments/x/csv?app_id=%00", "app_id"),
        ("ranked?" + "&".join(f"player_id={n}" for n in range(101)), "player_id"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_parameters(api, query, field):
    assert invalid_field(api.get(f"/v1/leaderboards/{query}")) == field


def test_around_somebody_who_is_not_on_the_board(api):
    for player_id in (api.new_player()["id"], "\0"):
        refused(api.get(RANKED, params={"around": player_id}), 404, "not_found")


def test_bots_and_hidden_players_are_filtered_as_they_are_now(own_api, time):
    api = own_api
    ann, bo, cy = (api.new_player(name=name, bot=name == "Bo") for name in ("Ann", "Bo", "Cy"))

    def play(player):
        api.finish(api.new_game(player, seed="1"))
        api.ranked_game(player)

    def shown(**params):
        assert names(api, RANKED, **params) == names(api, SEEDS, seed="1", **params)
        assert ok(api.get(RANKED, params=params))["total"] == len(names(api, RANKED, **params))
        return names(api, RANKED, **params)

    def hide(player, hidden):
        ok(
            api.patch(
                f"/v1/admin/players/{player['id']}", json={"hidden": hidden}, headers=OPERATOR
            )
        )

    for player in (ann, bo, cy):
        play(player)
    assert (shown(players="humans"), shown(players="bots")) == (["Ann", "Cy"], ["Bo"])
    ok(api.patch("/v1/players/me", json={"bot": True, "name": "Cyborg"}, headers=bearer(cy)))
    assert shown(players="bots") == ["Bo", "Cyborg"]
    hide(ann, True)
    play(ann)
    assert shown() == ["Bo", "Cyborg"]
    refused(api.get(RANKED, params={"around": ann["id"]}), 404, "not_found")
    hide(ann, False)
    assert shown() == ["Ann", "Bo", "Cyborg"]


@pytest.mark.parametrize(
    ("won", "played", "bound"), [(0, 7, 0), (1, 1, 0.2065), (5, 10, 0.2366), (81, 263, 0.2553)]
)
def test_skill_is_the_lower_wilson_bound(won, played, bound):
    assert skill(won, played) == pytest.approx(bound, abs=0.0001)


@pytest.mark.ci
def test_the_two_orders_of_the_ranked_board(own_api, known_deal):
    api = own_api
    for name, games in [
        ("2 of 5", "LLWLW"),
        ("1 of 1", "W"),
        ("2 of 2", "WW"),
        ("1 of 1, later", "W"),
    ]:
        player = api.new_player(name=name)
        for game in games:
            api.ranked_game(player, won=game == "W")
    assert names(api, RANKED) == ["2 of 2", "1 of 1", "1 of 1, later", "2 of 5"]
    assert names(api, RANKED, by="wins", limit=3) == ["2 of 2", "2 of 5", "1 of 1", "1 of 1, later"]
    last = download(api, RANKED)[-1]
    assert (last["played"], last["won"], last["win_rate"]) == ("5", "2", "0.4")
    assert float(last["skill"]) == skill(2, 5)


def test_a_ranked_game_belongs_to_the_period_in_which_it_began(own_api, time):
    api = own_api
    time.set("2026-12-31T23:59:59Z")
    game = api.new_game(api.new_player(), mode="ranked")
    time.advance(2)
    api.finish(game)
    for period, inside, outside in [
        ("day", "2026-12-31", "2027-01-01"),
        ("week", "2027-01-03", "2027-01-04"),
        ("week", "2026-12-28", "2026-12-27"),
        ("month", "2026-12-01", "2027-01-01"),
    ]:
        counts = [len(api.every(RANKED, period=period, date=day)) for day in (inside, outside)]
        assert counts == [1, 0], period
    assert [len(api.every(RANKED, period=period)) for period in ("all", "day")] == [1, 0]


def test_statistics_count_finished_games_by_variant_and_mode(own_api, time):
    api, player = own_api, own_api.new_player()
    longer = ["deal", "undo", *WIN_42]
    for moves, seconds in [(longer, 5), (WIN_42, 7), (["resign"], 1), (longer, 9)]:
        game = api.new_game(player, seed="42")
        time.advance(seconds)
        api.play(game, moves)
    api.new_game(player, seed="42", moves=WIN_42)
    api.new_game(player)
    api.ranked_game(player)

    casual, ranked = ok(api.get(f"/v1/players/{player['id']}"))["stats"]
    assert casual == {
        "variant": "rouge-forty",
        "mode": "casual",
        "played": 4,
        "won": 3,
        "win_rate": 0.75,
        "current_streak": 1,
        "best_streak": 2,
        "fewest_moves": 141,
        "fastest_ms": 5000,
    }
    assert (ranked["mode"], ranked["played"], ranked["fewest_moves"]) == ("ranked", 1, None)
