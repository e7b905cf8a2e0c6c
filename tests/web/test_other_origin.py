"""The frontend guide's examples, followed as written, on an origin other than the API's."""

import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from tests.support import manual
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread, wait_for
from tests.support.vectors import ROOT
from tests.web.login_proxy import serve

GUIDE = manual.read(manual.DOCS / "frontends.md")


@pytest.fixture
def host(tmp_path):
    """The address of a plain file server, under which `site/` is to appear."""
    with serve(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as url:
        yield url


def publish(folder, name, api_url):
    """Runs the guide's commands, which leave the client in `{name}/site`."""
    [commands] = manual.code_blocks(manual.read(ROOT / "service/rouge_forty/web/README.md"), "sh")
    (folder / name).mkdir()
    for source in ("service", "clients"):
        (folder / name / source).symlink_to(ROOT / source)
    script = commands.replace(manual.DEFAULT_URL, api_url)
    subprocess.run(["sh", "-ec", script], cwd=folder / name, check=True, timeout=60)
    return f"{name}/site"


def test_the_client_plays_and_watches_from_another_origin(new_visitor, site, host, tmp_path):
    page_url = f"{host}/{publish(tmp_path, 'client', site)}"
    visitor, watcher = new_visitor(page_url), new_visitor(page_url)
    visitor.open("deal", seed="42")
    visitor.wait_for_version(0)
    watcher.open("game", id=visitor.game_id)
    expect(watcher.figure("Moves")).to_have_text("0")

    visitor.drag("t9", "t5")
    expect(visitor.toast).to_contain_text("needs a black 4")
    visitor.play_by_pointer(["t8-t5", "deal"])
    expect(watcher.figure("Moves")).to_have_text("2")
    assert watcher.shown() == visitor.shown()


def test_a_token_goes_only_to_the_api_that_issued_it(visitor, site, host, tmp_path):
    sent = []
    visitor.page.on("request", lambda request: sent.append(request))
    with empty_database("sqlite") as database_url, serve_on_thread(database_url) as other_api:
        first, second = publish(tmp_path, "first", site), publish(tmp_path, "second", other_api)
        for folder in (first, second, first):
            visitor.page.goto(f"{host}/{folder}/?api={other_api}")
            visitor.page.wait_for_selector(".card[data-card]")
            with visitor.page.expect_response("**/moves"):
                visitor.click("stock")

    def tokens_sent_to(api_url):
        headers = [each.headers for each in sent if each.url.startswith(f"{api_url}/")]
        return {each["authorization"] for each in headers if "authorization" in each}

    assert tokens_sent_to(site) == {f"Bearer {visitor.player['token']}"}
    assert len(tokens_sent_to(other_api) - tokens_sent_to(site)) == 1
    assert tokens_sent_to(site).isdisjoint(tokens_sent_to(other_api))


@pytest.mark.parametrize("script", manual.code_blocks(GUIDE, "js"), ids=["client", "bare"])
def test_the_guides_scripts_print_what_they_say(visitor, site, host, tmp_path, script):
    module = script.replace(manual.DEFAULT_URL, site)
    (tmp_path / "index.html").write_text(f'<script type="module">{module}</script>')
    printed = []
    visitor.page.on(
        "console", lambda message: message.type == "log" and printed.append(message.text)
    )
    promised = [line[3:] for line in script.splitlines() if line.startswith("// ")]
    visitor.page.goto(host)
    wait_for(lambda: visitor.page.evaluate("0") or len(printed) >= len(promised))
    assert printed == promised


def test_the_packages_readme_is_a_whole_frontend(visitor, site, host, tmp_path, monkeypatch):
    monkeypatch.setattr("rouge_forty.ids.new_seed", lambda: "42")
    [html] = manual.code_blocks(manual.read(ROOT / "clients/javascript/README.md"), "html")
    (tmp_path / "index.html").write_text(html.replace(manual.DEFAULT_URL, site), encoding="utf-8")
    page, status = visitor.page, visitor.page.locator("#status")
    page.goto(host)
    expect(status).to_have_text("playing, score 0, 0 unsent")
    visitor.cut_off()
    for name in ("Deal", "Deal", "Deal", "AH", "Undo", "Redo"):
        visitor.button(name).click()
    page.reload()
    expect(status).to_have_text("playing, score 1, 6 unsent")
    visitor.reconnect()
    expect(status).to_have_text("playing, score 1, 0 unsent")
    assert visitor.api.read({"id": page.evaluate("localStorage.game")})["score"] == 1
