import pytest

from tests.support.apps import is_known, new_app, sign_in, try_sign_in
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.servers import serve_on_thread


def test_a_key_is_shown_once_and_kept_nowhere(api, shared_database):
    first, second = new_app(api, " Card Club "), new_app(api, "Chess Bot")
    listed = api.every("/v1/admin/apps", OPERATOR, limit=1)
    assert listed[-2:] == [
        {"id": app["id"], "name": name, "public": False, "created_at": app["created_at"]}
        for app, name in ((first, "Card Club"), (second, "Chess Bot"))
    ]
    assert first["key"][-30:] not in str(sql(shared_database, "SELECT * FROM apps"))


@pytest.mark.parametrize("body", [{}, {"name": None}, {"name": " "}, {"name": "x" * 101}])
def test_an_app_needs_a_name(api, body):
    assert invalid_field(api.post("/v1/admin/apps", json=body, headers=OPERATOR)) == "name"


def test_a_new_key_ends_the_old_one_and_signs_nobody_out(api):
    app = new_app(api)
    user = sign_in(api, app, "1")
    renewed = ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))
    refused(try_sign_in(api, app, "1"), 401, "unauthenticated")
    assert sign_in(api, renewed["key"], "1")["id"] == user["id"]
    assert is_known(api, user)


@pytest.mark.parametrize("app_id", ["a_" + "a" * 24, "%00"])
def test_no_such_app(api, app_id):
    refused(api.post(f"/v1/admin/apps/{app_id}/key", headers=OPERATOR), 404, "not_found")


def test_keys_are_not_limited_and_each_user_has_an_allowance_of_their_own(database_url):
    def statuses(path, headers):
        return [api.post(path, headers=headers).status_code for _ in range(3)]

    settings = {"rate_limit": "2/hour", "admin_token": ADMIN_TOKEN}
    with serve_on_thread(database_url, **settings) as url, Api(url) as api:
        assert statuses("/v1/games", {}) == [201, 201, 429]
        assert statuses("/v1/games", OPERATOR) == [201] * 3
        app = new_app(api)
        assert statuses("/v1/challenges", bearer(app)) == [201] * 3
        for user in ("ann", "bo"):
            assert statuses("/v1/games", bearer(sign_in(api, app, user))) == [201, 201, 429]
        assert statuses("/v1/games", bearer(sign_in(api, app, "ann"))) == [429] * 3
