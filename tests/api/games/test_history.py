"""Pages of a history are kept, and a kept page is never a wrong or a forbidden one."""

import pytest

from rouge_forty.store import history
from tests.support.client import Api, bearer, ok, refused
from tests.support.databases import sql
from tests.support.proxy import PostgresProxy
from tests.support.servers import serve_on_thread


def moves_in(page):
    return [entry["move"] for entry in page["items"]], page["next_cursor"]


def test_a_page_is_read_once_and_follows_moves_made_through_any_server(database_url, monkeypatch):
    spans, entries = [], history.entries
    monkeypatch.setattr(history, "entries", lambda *a: spans.append(a[-2:]) or entries(*a))
    with (
        serve_on_thread(database_url, read_connections=1) as url,
        serve_on_thread(database_url) as other_url,
        Api(url) as api,
        Api(other_url) as other,
    ):
        game = api.new_game(seed="42", moves=["deal"])
        for _ in range(2):
            assert moves_in(api.read(game, "/history", limit=2)) == (["deal"], None)
        other.play(game, ["deal"])
        assert moves_in(api.read(game, "/history", limit=2)) == (["deal", "deal"], None)
        other.play(game, ["resign"])
        assert moves_in(api.read(game, "/history", limit=2)) == (["deal", "deal"], "2")
        assert moves_in(api.read(game, "/history", cursor=9)) == ([], None)
    assert spans == [(0, 1), (0, 2)]


def test_a_kept_page_of_a_private_game_stays_private(api):
    game = api.new_game(api.new_player(), challenge_id=api.new_challenge()["id"])
    api.play(game, ["deal"], version=0)
    path = f"/v1/games/{game['id']}/history"
    assert moves_in(ok(api.get(path, headers=bearer(game)))) == (["deal"], None)
    refused(api.get(path), 403, "still_secret")


@pytest.mark.parametrize("backend", ["postgres"])
def test_nothing_is_kept_across_a_restore(database_url):
    with (
        PostgresProxy(database_url) as proxy,
        serve_on_thread(proxy.url, read_connections=1) as url,
        Api(url) as api,
    ):
        game = api.new_game(seed="42", moves=["deal"])
        api.read(game, "/history")
        sql(database_url, "UPDATE history SET at = 0")
        proxy.cut_connections()
        assert api.read(game, "/history")["items"][0]["at"] == "1970-01-01T00:00:00Z"
