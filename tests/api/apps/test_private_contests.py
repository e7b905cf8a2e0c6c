"""A private app's contests, which would tell a stranger who belongs to it."""

import pytest

from tests.support.apps import new_app, sign_in
from tests.support.client import OPERATOR, bearer, ok, refused
from tests.support.contests import attempt, close, new_tournament, path_of, rounds_of


@pytest.mark.sql
def test_a_stranger_is_refused_and_finds_them_in_no_list_until_the_app_is_public(api):
    app = new_app(api)
    user = sign_in(api, app, "ann")
    challenge, tournament = api.new_challenge(app), new_tournament(api, app, rounds=1)
    [only_round] = rounds_of(api, tournament)
    games = [api.finish(attempt(api, user, each)) for each in (challenge, only_round)]
    for contest in (challenge, tournament):
        ok(close(api, app, contest))
    ranked = api.ranked_game(user)

    paths = [f"{path_of(tournament)}/rounds"]
    for contest in (challenge, tournament, only_round):
        board = path_of(contest).replace("/v1/", "/v1/leaderboards/")
        paths += [path_of(contest), board, f"{board}/csv"]
    paths += [f"{path_of(each)}/summary" for each in (challenge, only_round)]
    for view in ("", "/history", "/record", "/events", "/board.txt", "/board.png", "/outlook"):
        paths += [f"/v1/games/{game['id']}{view}" for game in games]

    def results(headers):
        return [each["game_id"] for each in api.every("/v1/results", headers, player_id=user["id"])]

    for stranger in (None, bearer(api.new_player()), bearer(new_app(api))):
        for path in paths:
            refused(api.get(path, headers=stranger), 403, "forbidden")
        assert results(stranger) == [ranked["id"]]

    def check_open_to(headers):
        assert [path for path in paths if not api.get(path, headers=headers).is_success] == []
        assert results(headers) == [each["id"] for each in (*games, ranked)]

    for insider in (bearer(app), bearer(sign_in(api, app, "bob")), OPERATOR):
        check_open_to(insider)
    ok(api.patch(f"/v1/admin/apps/{app['id']}", json={"public": True}, headers=OPERATOR))
    check_open_to(None)
