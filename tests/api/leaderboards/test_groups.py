"""Who is on a board and who may know them: the same on all four kinds, as JSON and as CSV."""

import pytest

from tests.support.apps import erase, moderate, new_app, sign_in
from tests.support.client import OPERATOR, bearer, ok, refused
from tests.support.leaderboards import RANKED, SEEDS, download, names

pytestmark = pytest.mark.sql


class Boards:
    """One board of each kind. Players rank on them all in the order in which they play."""

    def __init__(self, api):
        self.api = api
        self.challenge = api.new_challenge()
        made = api.post("/v1/tournaments", json={"rounds": 1}, headers=bearer(api.new_player()))
        tournament = ok(made, 201)
        [self.round] = api.every(f"/v1/tournaments/{tournament['id']}/rounds")
        self.each = [
            (RANKED, {}),
            (SEEDS, {"seed": "1"}),
            (f"/v1/leaderboards/challenges/{self.challenge['id']}", {}),
            (f"/v1/leaderboards/tournaments/{tournament['id']}", {}),
        ]

    def play(self, player):
        self.api.ranked_game(player)
        self.api.finish(self.api.new_game(player, seed="1"))
        for challenge in (self.challenge, self.round):
            self.api.finish(self.api.new_game(player, challenge_id=challenge["id"]))
        return player

    def names(self, **group):
        found = []
        for path, params in self.each:
            listed = names(self.api, path, limit=2, **params, **group)
            assert ok(self.api.get(path, params=params | group))["total"] == len(listed)
            rows = download(self.api, path, **params, **group)
            assert [(int(row["rank"]), row["player_name"]) for row in rows] == [
                *enumerate(listed, 1)
            ]
            found.append(listed)
        assert found == found[:1] * 4
        return found[0]


@pytest.fixture
def boards(own_api, time):
    return Boards(own_api)


def test_ranks_count_within_a_community_or_among_friends(boards):
    api = boards.api
    club, other = new_app(api, public=True), new_app(api, public=True)
    guest = boards.play(api.new_player(name="Guest"))
    ann = boards.play(sign_in(api, club, "a", name="Ann"))
    cy = boards.play(sign_in(api, other, "a", name="Cy"))
    robot = boards.play(sign_in(api, club, "r", name="Robot", bot=True))
    bo = boards.play(sign_in(api, club, "b", name="Bo"))
    friends = [bo["id"], cy["id"], guest["id"], bo["id"], "nobody"]

    assert boards.names() == ["Guest", "Ann", "Cy", "Robot", "Bo"]
    assert boards.names(app_id=club["id"]) == ["Ann", "Robot", "Bo"]
    assert boards.names(app_id=club["id"], players="humans") == ["Ann", "Bo"]
    assert boards.names(app_id="nobody") == []
    assert boards.names(player_id=friends) == ["Guest", "Cy", "Bo"]
    assert boards.names(player_id=friends, app_id=club["id"]) == ["Bo"]
    assert boards.names(player_id=f"{robot['id']}, {ann['id']}") == ["Ann", "Robot"]
    for path, params in boards.each:
        for group in ({"app_id": club["id"]}, {"player_id": friends}):
            page = ok(api.get(path, params=params | group | {"around": bo["id"], "limit": 2}))
            assert [row["rank"] for row in page["items"]] == [2, 3]
        for outsider, group in ((cy, {"app_id": club["id"]}), (ann, {"player_id": friends})):
            asked = params | group | {"around": outsider["id"]}
            refused(api.get(path, params=asked), 404, "not_found")

    sign_in(api, club, "g", guest_token=guest["token"])
    assert boards.names(app_id=club["id"]) == ["Guest", "Ann", "Robot", "Bo"]


def test_hidden_banned_and_erased_players_are_off_every_board(boards):
    api, app = boards.api, new_app(boards.api, public=True)
    ann, bo, cy, di = (sign_in(api, app, name, name=name) for name in ("Ann", "Bo", "Cy", "Di"))

    def hide_in_app(player, hidden):
        path = f"/v1/app/players/{player['id']}"
        ok(api.patch(path, json={"hidden": hidden}, headers=bearer(app)))

    def shown():
        everyone = boards.names()
        assert boards.names(app_id=app["id"]) == everyone
        assert boards.names(player_id=[each["id"] for each in (ann, bo, cy, di)]) == everyone
        return everyone

    hide_in_app(ann, True)
    for player in (ann, bo, cy, di):
        boards.play(player)
    moderate(api, bo, banned=True)
    hide_in_app(bo, False)
    moderate(api, cy, hidden=True)
    hide_in_app(cy, False)
    assert shown() == ["Di"]
    hide_in_app(ann, False)
    moderate(api, bo, banned=False)
    erase(api, di)
    assert shown() == ["Ann", "Bo"]


def test_external_ids_are_for_their_own_app_and_the_operator(boards):
    api = boards.api
    club, other = new_app(api, public=True), new_app(api, public=True)
    ann = boards.play(sign_in(api, club, "ann-at-club"))
    boards.play(sign_in(api, other, "bo-at-other"))
    for path, params in boards.each:
        for headers, expected in [
            (None, [None, None]),
            (bearer(ann), [None, None]),
            (bearer(club), ["ann-at-club", None]),
            (OPERATOR, ["ann-at-club", "bo-at-other"]),
        ]:
            rows = api.every(path, headers, **params)
            assert [row["player"]["external_id"] for row in rows] == expected

        for window in ({}, {"limit": 5}):
            for headers, group, expected in [
                (None, {"app_id": club["id"]}, [None]),
                (bearer(ann), {}, [None, None]),
                (bearer(club), {}, ["ann-at-club", ""]),
                (bearer(other), {"app_id": club["id"]}, [""]),
                (OPERATOR, {}, [None, None]),
                (OPERATOR, {"app_id": club["id"]}, ["ann-at-club"]),
            ]:
                rows = download(api, path, headers, **params, **group, **window)
                assert [row.get("player_external_id") for row in rows] == expected
