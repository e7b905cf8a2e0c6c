"""The table on another site, as docs/frontends.md describes it."""

import json

import pytest
from playwright.sync_api import expect

from rouge_forty import clock
from tests.support import manual
from tests.support.apps import new_app, sign_in
from tests.support.client import bearer
from tests.support.contests import new_tournament
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread, wait_for
from tests.web.hosting import SCRIPT, Host, button, deal, on_both_sites, resign, wait_for_version
from tests.web.visitor import MARKUP, PHONE

AS_A_GUEST, THEMED = manual.code_blocks(manual.read(manual.DOCS / "frontends.md"), "html")
_, SIGNED_IN = manual.code_blocks(manual.read(manual.DOCS / "sites.md"), "html")
KLONDIKE = '<rouge-forty-table variant="klondike"></rouge-forty-table>'


@on_both_sites
def test_a_guest_plays_what_the_attributes_allow_and_is_kept_by_the_host(visitor, host):
    at_home = visitor.sit_down(variant="klondike")
    frame = host.publish(AS_A_GUEST)
    wait_for_version(frame, 0)
    deal(frame)
    [game] = host.heard("change", version=1)
    assert game["player"]["id"] != at_home["player"]["id"]
    assert "token" not in game

    # As Safari does to a frame's storage.
    frame.locator("body").evaluate("localStorage.clear()")
    host.page.reload()
    wait_for_version(frame, 1)
    entries = host.page.evaluate("history.length")
    button(frame, "New").click()
    dialog = frame.get_by_role("dialog")
    expect(dialog.get_by_role("radio")).to_have_count(1)
    button(dialog, "Deal").click()
    expect(dialog.locator(".actions button")).to_have_text(["Give it up", "Keep playing"])
    button(dialog, "Give it up").click()
    assert [each["id"] for each in host.heard("end", status="resigned")] == [game["id"]]
    [following] = host.heard("change", version=0)
    assert (following["variant"], following["player"]) == ("klondike", game["player"])
    assert host.page.evaluate("history.length") == entries

    for properties, offered in (
        ({"seed": 42}, ["Same deal again"]),
        ({"gameId": following["id"]}, []),
    ):
        host.set(**properties)
        host.heard("change", version=0)
        expect(button(frame, "New")).to_be_hidden()
        resign(frame)
        expect(dialog.get_by_role("heading")).to_have_text("Resigned")
        expect(dialog.locator(".actions > :visible")).to_have_text(offered)


@on_both_sites
def test_attributes_are_properties_and_false_is_off(host):
    early = "<script>document.querySelector('rouge-forty-table').seed = 'early'</script>"
    off = '<rouge-forty-table daily="false" signed-in="false"></rouge-forty-table>'
    frame = host.publish(SCRIPT + off + early)
    [game] = host.heard("change", mode="casual", seed="early")
    assert [host.get(name) for name in ("daily", "signedIn", "seriesId")] == [False, False, None]
    host.set(variant="chess", seed=None)
    expect(frame.locator("main").get_by_role("alert")).to_contain_text("klondike-draw-3")
    host.set(variant="Klondike", mode="ranked")
    button(frame, "Play").click()
    host.heard("change", variant="klondike", mode="ranked", seed=None)
    host.set(gameId=game["id"], mode=None)
    host.heard("change", id=game["id"])
    assert host.element.get_attribute("game-id") == game["id"]
    host.set(gameId=None, variant="klondike", difficulty="easy")
    host.heard("change", difficulty="easy")
    button(frame, "New").click()
    expect(frame.get_by_role("dialog").locator("input:visible, select:visible")).to_have_count(1)
    host.set(difficulty=None, daily=True)
    expect(frame.get_by_role("heading")).to_have_text("Daily deal")
    assert host.get("daily") is True


@on_both_sites
def test_it_has_a_size_in_any_container_and_twins_have_a_game_each(host):
    style = "div, iframe, .card, i { display: none !important } * { color: red; direction: rtl }"
    host.publish(f"{SCRIPT}<style>{style}</style><input autofocus><main>{KLONDIKE * 2}</main>")
    first, second = host.table(0), host.table(1)
    for frame in (first, second):
        wait_for_version(frame, 0)
    host.page.keyboard.type("dd")
    expect(host.page.locator("input")).to_have_value("dd")
    second.locator('.slot[data-pile="t1"]').press("d")
    host.heard("change", version=1)
    host.page.reload()
    wait_for_version(first, 0)
    wait_for_version(second, 1)

    host.element.evaluate("table => { table.parentNode.append(table.cloneNode()); table.remove() }")
    wait_for_version(first, 1)
    wait_for_version(second, 0)
    games = host.heard("change")
    assert len({game["id"] for game in games}) == 2
    assert len({game["player"]["id"] for game in games}) == 1

    host.element.evaluate("table => table.remove()")
    for container, size in {
        "": (1104, 600),
        "width: 500px; height: 380px": (500, 380),
        "width: 200px": (200, 600),
        "display: flex; justify-content: center; align-items: center": (900, 600),
        "display: flex; flex-direction: column; align-items: center; width: 400px": (400, 600),
        "display: flex; width: 400px": (400, 600),
        "display: grid; place-items: center": (900, 600),
        "display: inline-block": (900, 600),
        "position: absolute": (900, 600),
        "width: min-content": (260, 600),
    }.items():
        host.page.locator("main").evaluate("(main, style) => main.style = style", container)
        box = host.element.locator("iframe").bounding_box()
        assert (box["width"], box["height"]) == size, container


@on_both_sites
def test_it_plays_in_an_isolated_page_in_a_saved_file_and_after_an_outage(host):
    wait_for_version(host.publish(AS_A_GUEST, "?isolated"), 0)
    host.page.route("**/frame.html", lambda route: route.fulfill(status=502, body="Down"), times=1)
    wait_for_version(host.publish(AS_A_GUEST), 0)

    host.file.write_text(AS_A_GUEST.replace(manual.DEFAULT_URL, host.service))
    host.page.goto(host.file.as_uri())
    wait_for_version(host.frame, 0)
    deal(host.frame)
    host.heard("change", version=1)
    host.page.reload()
    wait_for_version(host.frame, 1)


@on_both_sites
def test_a_swipe_on_bare_felt_scrolls_the_page(new_visitor, host_url, tmp_path, site):
    host = Host(new_visitor(**PHONE).page, host_url, tmp_path, site)
    wait_for_version(host.publish(f'{AS_A_GUEST}<p style="height: 200vh">'), 0)
    devtools = host.page.context.new_cdp_session(host.page)
    for kind, y in [("touchStart", 420), *(("touchMove", y) for y in range(400, 200, -20))]:
        touch = {"type": kind, "touchPoints": [{"x": 40, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", touch)
    wait_for(lambda: host.page.evaluate("scrollY") > 100)


@pytest.mark.journey
def test_the_manuals_theme_and_words(host):
    frame = host.publish(THEMED)
    for name in ("Nouvelle donne", "Règles"):
        expect(button(frame, name)).to_be_visible()
    expect(frame.locator("body")).to_have_css("--felt", "rgb(241 237 228)")


def test_a_sites_looks_and_words_show_at_once_and_load_nothing(host):
    requests = []
    host.page.on("request", lambda request: requests.append(request.url))
    frame = host.publish(f'{SCRIPT}<main lang="es-MX" style="color: #123">{KLONDIKE}</main>')
    button(frame, "Reglas").wait_for()
    deal(frame)
    around, body = host.page.locator("main"), frame.locator("body")
    restyle = "(main, [name, value]) => main.style.setProperty(`--rouge-forty-${name}`, value)"
    for name, value, inside, shown in [
        ("felt", "ivory", "--felt", "rgb(255 255 240)"),
        ("accent", "hsl(240 100% 25%)", "--gold", "rgb(0 0 128)"),
        ("text", "currentcolor", "--chalk", "rgb(17 34 51)"),
        ("card-back", "light-dark(#010203, red)", "--card-back", "rgb(1 2 3)"),
        ("font", "'No Such'", "font-family", '"No Such", system-ui, sans-serif'),
        ("card-back", "url(/loaded)", "--card-back", "#a81b32"),
        ("felt", "red url(/loaded)", "--felt", "rgb(23 98 74)"),
    ]:
        around.evaluate(restyle, [name, value])
        expect(body).to_have_css(inside, shown)

    around.evaluate("main => main.lang = 'fr'")
    button(frame, "Règles").wait_for()
    host.set(lang="de", words={"tool.rules": MARKUP, "table.title": "Patience", "tool.new": 7})
    button(frame, MARKUP).wait_for()
    expect(button(frame, "New")).to_be_visible()
    expect(host.element.locator("iframe")).to_have_attribute("title", "Patience")
    wait_for_version(frame, 1)
    assert [url for url in requests if url.endswith(("/loaded", "/x"))] == []
    assert sum(url.endswith("/frame.html") for url in requests) == 1


def test_a_users_token_expires_in_mid_game_and_no_move_is_lost(api, host, monkeypatch):
    app = new_app(api)
    tournament = new_tournament(api, app, rounds=1, variant="klondike")
    tokens, addresses = [], []

    def give_token(route):
        tokens.append(sign_in(api, app, "ann", name="ann", expires_in=600)["token"])
        route.fulfill(body=tokens[-1])

    host.page.route("**/my-token", give_token)
    host.page.on("request", lambda request: addresses.append(request.url))
    frame = host.publish(
        SIGNED_IN.replace('series-id="SERIES_ID', f'tournament-id="{tournament["id"]}')
    )
    button(frame, "Play").wait_for()
    assert api.every("/v1/games", bearer(tokens[0])) == []
    button(frame, "Play").click()
    wait_for_version(frame, 0)
    deal(frame)
    wait_for_version(frame, 1)

    real_now = clock.now
    monkeypatch.setattr(clock, "now", lambda: real_now() + 700 * clock.SECOND)
    for _ in range(3):
        deal(frame)
    wait_for_version(frame, 4)
    assert len(host.heard("unauthenticated")) == len(tokens) - 1 == 1
    [game] = api.every("/v1/games", bearer(tokens[1]))
    assert (game["version"], game["player"]["name"]) == (4, "ann")
    kept = json.dumps([addresses, host.page.evaluate("({ ...localStorage })")])
    assert not any(token in kept for token in tokens)


def test_a_guest_brings_their_unsent_moves_to_a_sign_in_and_the_next_user_gets_nothing(api, host):
    app = new_app(api)
    frame = host.show('seed="42"')
    [game] = host.heard("change")
    host.page.route("**/moves", lambda route: route.abort())
    deal(frame)
    expect(frame.locator(".unsent")).to_contain_text("1 move")
    host.set(signedIn=True)
    expect(frame.get_by_text("Waiting for this site")).to_be_visible()
    host.page.unroute("**/moves")
    ann = sign_in(api, app, "ann", guest_token=host.get("guestToken"))
    host.set(token="nonsense")
    host.heard("unauthenticated")
    host.set(token=ann["token"])
    host.heard("change", id=game["id"], version=1)
    host.set(token=sign_in(api, app, "bob", name="bob")["token"])
    assert host.heard("change", version=0)[0]["player"]["name"] == "bob"
    host.set(token=None)
    expect(frame.get_by_text("Waiting for this site")).to_be_visible()
    assert host.get("guestToken") is None


def test_what_release_2_0_0_kept_still_opens(api, host):
    guest, user = api.new_player(), sign_in(api, new_app(api), "ann")
    # Each has a newer game too, which a table that had forgotten its own would take.
    kept = [api.new_game(each, seed="42")["id"] for each in (guest, user) * 2]
    prefix, inner = f"rouge-forty-table {host.service}/ ", f"rouge-forty {host.service}/ "
    stored = {
        f"{inner}player": {"id": guest["id"], "token": guest["token"]},
        f"{inner}tables": {'[{"seed":"42"},0]': kept[0]},
        f"{user['id']} {inner}tables": {'[{"seed":"42","signed-in":""},0]': kept[1]},
    }
    items = {prefix + key: json.dumps(value) for key, value in stored.items()}
    host.publish(f"<script>Object.assign(localStorage, {json.dumps(items)})</script>")
    host.show('seed="42"')
    assert host.heard("change")[0]["id"] == kept[0]
    assert host.get("guestToken") == guest["token"]
    host.set(signedIn=True, token=user["token"])
    assert host.heard("change")[0]["id"] == kept[1]


def test_only_the_allowed_origins_may_embed_it_and_nobody_the_other_screens(visitor, host):
    allowed = host.url
    with (
        empty_database("sqlite") as database,
        serve_on_thread(database, cors_origins=allowed) as url,
    ):
        host.service = url
        wait_for_version(host.publish(AS_A_GUEST), 0)
        assert visitor.errors == []
        other = allowed.replace("localhost", "127.0.0.1")
        for host.url, path in ((other, "embed/frame.html"), (allowed, "")):
            with host.page.expect_console_message(lambda each: "frame-ancestors" in each.text):
                host.publish(f'<iframe src="{url}/{path}"></iframe>')
        visitor.errors.clear()
