"""The client under a path prefix, behind a proxy that has its own login or inside a host."""

import pytest
from playwright.sync_api import expect

from tests.support.hosts import hosted
from tests.web.login_proxy import COOKIE, LOGIN, PREFIX, by_basic_login, by_cookie, login_proxy


@pytest.mark.parametrize("login", [by_cookie, by_basic_login])
def test_a_game_is_played_and_watched_through_the_login(new_visitor, site, login):
    with login_proxy(site, login) as proxy:
        visitor, watcher = (new_visitor(proxy + PREFIX, http_credentials=LOGIN) for _ in range(2))
        for each in (visitor, watcher):
            each.page.context.add_cookies([{**COOKIE, "url": proxy}])
        visitor.open("deal", seed="42")
        visitor.wait_for_version(0)
        visitor.button("Share").click()
        link = visitor.dialog.get_by_label("watch you live").input_value()
        assert link.startswith(f"{proxy}{PREFIX}/#")
        watcher.page.goto(link)
        expect(watcher.figure("Moves")).to_have_text("0")

        visitor.button("Close").click()
        visitor.drag("t8", "t5")
        expect(watcher.figure("Moves")).to_have_text("1")
        assert watcher.shown() == visitor.shown()


def test_a_game_is_played_where_a_host_has_mounted_the_service(new_visitor):
    with hosted() as (url, _):
        visitor = new_visitor(f"{url}/cards")
        visitor.open("deal", seed="42")
        visitor.wait_for_version(0)
        visitor.drag("t8", "t5")
        visitor.wait_for_version(1)
        visitor.page.goto("about:blank")


def test_a_login_that_has_run_out_is_named_and_the_player_is_kept(new_visitor, site):
    with login_proxy(site, by_cookie) as proxy:
        visitor = new_visitor(proxy + PREFIX)
        visitor.page.context.add_cookies([{**COOKIE, "url": proxy}])
        visitor.open("deal", seed="42")
        visitor.wait_for_version(0)
        visitor.page.context.clear_cookies()
        visitor.click("stock")
        expect(visitor.toast).to_contain_text("sign in again")

        visitor.page.context.add_cookies([{**COOKIE, "url": proxy}])
        visitor.page.reload()
        visitor.wait_for_version(1)
        assert visitor.api.read({"id": visitor.game_id})["version"] == 1
