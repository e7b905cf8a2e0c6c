"""The table on another site, as docs/frontends.md describes it."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from rouge_forty import clock
from tests.support import manual
from tests.support.client import ADMIN_TOKEN, OPERATOR, bearer, ok
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread, wait_for
from tests.web.login_proxy import serve

AS_A_GUEST, SIGNED_IN = manual.code_blocks(manual.read(manual.DOCS / "frontends.md"), "html")
RECORDING = """window.heard = [];
for (const type of ["change", "end", "unauthenticated"])
    addEventListener(`rouge-forty-${type}`, ({ detail }) => heard.push({ type, ...detail }))"""
SCRIPT = AS_A_GUEST.splitlines()[0]


@pytest.fixture(scope="module")
def site():
    with (
        empty_database("sqlite") as database,
        serve_on_thread(database, admin_token=ADMIN_TOKEN) as url,
    ):
        yield url


class NeverCached(SimpleHTTPRequestHandler):
    """A page that is rewritten within a second keeps its date, so the old one would be shown."""

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@pytest.fixture
def host(tmp_path):
    with serve(partial(NeverCached, directory=tmp_path)) as url:
        yield url


@pytest.fixture
def publish(visitor, site, host, tmp_path):
    """Opens some HTML on `localhost`, which to a browser is another site than 127.0.0.1."""

    def open_page(html, name="localhost", service=site):
        page = f"<!doctype html><title>Host</title>{html.replace(manual.DEFAULT_URL, service)}"
        (tmp_path / "index.html").write_text(page)
        visitor.page.goto(host.replace("127.0.0.1", name))
        return table(visitor)

    visitor.page.add_init_script(RECORDING)
    return open_page


def table(visitor, index=0):
    return visitor.page.locator("rouge-forty-table iframe").nth(index).content_frame


def wait_for_version(frame, version):
    frame.locator(
        f'main:not([inert]) .board[data-version="{version}"][aria-busy="false"]'
    ).wait_for()


def deal(frame):
    frame.locator('.slot[data-pile="stock"]').press("Enter")


def heard(visitor, kind, **fields):
    """Waits for such events to reach the host page, and returns them."""

    def matching():
        wanted = {"type": kind, **fields}.items()
        return [each for each in visitor.page.evaluate("heard") if wanted <= each.items()]

    return wait_for(matching)


def sign_in(api, app, user="ann", **body):
    signed_in = api.post(
        "/v1/app/players", json={"external_id": user, "name": user, **body}, headers=bearer(app)
    )
    assert signed_in.is_success, signed_in.text
    return signed_in.json()


@pytest.fixture
def app(api):
    return ok(api.post("/v1/admin/apps", json={"name": "Club"}, headers=OPERATOR), 201)["key"]


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1"])
def test_a_guest_plays_and_is_kept_by_the_host_page(visitor, site, publish, name):
    at_home = visitor.sit_down(variant="klondike")
    frame = publish(AS_A_GUEST, name)
    wait_for_version(frame, 0)
    expect(frame.locator(".card[data-pile]")).to_have_count(52)
    deal(frame)
    [game] = heard(visitor, "change", version=1)
    assert game["player"]["id"] != at_home["player"]["id"]
    assert "token" not in game

    # As Safari does to a frame's storage.
    frame.locator("body").evaluate("localStorage.clear()")
    visitor.page.reload()
    wait_for_version(frame, 1)
    entries = visitor.page.evaluate("history.length")
    frame.get_by_role("button", name="Resign").click()
    frame.get_by_role("dialog").get_by_role("button", name="Resign").click()
    assert [each["id"] for each in heard(visitor, "end", status="resigned")] == [game["id"]]
    expect(frame.get_by_role("link")).to_have_count(0)
    frame.get_by_role("button", name="New game").click()
    [following] = heard(visitor, "change", version=0)
    assert (following["variant"], following["player"]) == ("klondike", game["player"])
    assert visitor.page.evaluate("history.length") == entries


def test_a_users_token_expires_in_mid_game_and_no_move_is_lost(
    visitor, api, app, publish, monkeypatch
):
    tournament = ok(
        api.post("/v1/tournaments", json={"rounds": 1, "variant": "klondike"}, headers=bearer(app)),
        201,
    )
    tokens, addresses = [], []

    def give_token(route):
        tokens.append(sign_in(api, app, expires_in=600)["token"])
        route.fulfill(body=tokens[-1])

    visitor.page.route("**/my-token", give_token)
    visitor.page.on("request", lambda request: addresses.append(request.url))
    frame = publish(SIGNED_IN.replace("TOURNAMENT_ID", tournament["id"]))
    play = frame.get_by_role("button", name="Play", exact=True)
    play.wait_for()
    assert api.every("/v1/games", bearer(tokens[0])) == []
    play.click()
    wait_for_version(frame, 0)
    deal(frame)
    wait_for_version(frame, 1)

    real_now = clock.now
    monkeypatch.setattr(clock, "now", lambda: real_now() + 700 * clock.SECOND)
    for _ in range(3):
        deal(frame)
    wait_for_version(frame, 4)
    assert len(heard(visitor, "unauthenticated")) == len(tokens) - 1 == 1
    [game] = api.every("/v1/games", bearer(tokens[1]))
    assert (game["version"], game["player"]["name"]) == (4, "ann")
    kept = json.dumps([addresses, visitor.page.evaluate("({ ...localStorage })")])
    assert not any(token in kept for token in tokens)


def test_a_table_waits_for_its_user_and_shows_the_next_one_nothing_of_theirs(
    visitor, api, app, publish
):
    frame = publish(f'{SCRIPT}<rouge-forty-table signed-in seed="42"></rouge-forty-table>')
    element = visitor.page.locator("rouge-forty-table")
    expect(frame.get_by_text("Waiting for this site")).to_be_visible()
    element.evaluate("table => table.token = 'nonsense'")
    heard(visitor, "unauthenticated")
    for user in ("ann", "bob"):
        visitor.page.evaluate("heard.length = 0")
        element.evaluate("(table, token) => table.token = token", sign_in(api, app, user)["token"])
        [game] = heard(visitor, "change", version=0)
        assert game["player"]["name"] == user
        deal(frame)
        heard(visitor, "change", version=1)
    element.evaluate("table => table.token = null")
    expect(frame.get_by_text("Waiting for this site")).to_be_visible()


def test_tables_share_a_hostile_page_and_take_no_key_of_its(visitor, publish):
    element = '<rouge-forty-table variant="klondike"></rouge-forty-table>'
    style = (
        "div, iframe, .card, button { display: none !important } * { color: red; direction: rtl }"
    )
    boxes = f'<section style="width: 500px; height: 380px">{element}</section><p>{element}</p>'
    publish(f"{SCRIPT}<style>{style}</style><input autofocus>{boxes}")
    first, second = table(visitor, 0), table(visitor, 1)
    for frame in (first, second):
        wait_for_version(frame, 0)
    sizes = [each.bounding_box() for each in visitor.page.locator("rouge-forty-table iframe").all()]
    assert [(each["width"], each["height"]) for each in sizes] == [(500, 380), (1104, 600)]
    visitor.page.keyboard.type("dd")
    expect(visitor.page.locator("input")).to_have_value("dd")
    first.locator('.slot[data-pile="t1"]').press("d")
    wait_for_version(first, 1)
    heard(visitor, "change", version=1)

    visitor.page.reload()
    wait_for_version(first, 1)
    wait_for_version(second, 0)
    games = [heard(visitor, "change", version=version)[0] for version in (0, 1)]
    assert games[0]["player"] == games[1]["player"]


@pytest.mark.parametrize("attribute", ["daily", 'mode="ranked"', 'challenge-id="{id}"'])
def test_a_secret_game_starts_only_on_play(visitor, api, publish, attribute):
    attribute = attribute.format(id=api.new_challenge(variant="klondike")["id"])
    posts = []
    visitor.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    frame = publish(
        f'{SCRIPT}<rouge-forty-table variant="klondike" {attribute}></rouge-forty-table>'
    )
    play = frame.get_by_role("button", name="Play", exact=True)
    play.wait_for()
    assert posts == []
    play.click()
    [game] = heard(visitor, "change")
    assert (game["variant"], game["seed"]) == ("klondike", None)


def test_attributes_can_be_changed_and_a_bad_one_is_explained(visitor, publish):
    frame = publish(f'{SCRIPT}<rouge-forty-table variant="chess"></rouge-forty-table>')
    expect(frame.locator("main").get_by_role("alert")).to_contain_text("klondike-draw-3")
    element = visitor.page.locator("rouge-forty-table")
    element.evaluate("table => table.setAttribute('variant', 'Klondike')")
    [game] = heard(visitor, "change", variant="klondike")
    visitor.page.evaluate("heard.length = 0")
    element.evaluate("(table, id) => table.setAttribute('game-id', id)", game["id"])
    heard(visitor, "change", id=game["id"])


def test_the_frame_passes_axe(visitor, site):
    visitor.page.goto(f"{site}/embed/frame.html")
    for wishes, ready in (({"daily": ""}, ".invitation"), ({}, ".card[data-card]")):
        visitor.page.reload()
        start = {"type": "start", "wishes": wishes, "seat": 0, "stored": []}
        visitor.page.evaluate("start => postMessage(start)", start)
        visitor.page.wait_for_selector(ready)
        visitor.audit()


def test_only_the_allowed_origins_may_embed_it_and_nobody_the_other_screens(visitor, host, publish):
    with empty_database("sqlite") as database, serve_on_thread(database, cors_origins=host) as url:
        wait_for_version(publish(AS_A_GUEST, "127.0.0.1", url), 0)
        assert visitor.errors == []
        for name, path in (("localhost", "embed/frame.html"), ("127.0.0.1", "")):
            with visitor.page.expect_console_message(lambda each: "frame-ancestors" in each.text):
                publish(f'<iframe src="{url}/{path}"></iframe>', name)
        visitor.errors.clear()
