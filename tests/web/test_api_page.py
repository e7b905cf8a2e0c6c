"""`/docs` in a real browser that can reach the server and nothing else."""

from playwright.sync_api import expect

from rouge_forty.api.spec.document import document


def test_the_page_shows_and_calls_the_api_without_another_host(browser, site):
    spec = document()
    operations = sum(map(len, [*spec["paths"].values(), *spec["webhooks"].values()]))
    elsewhere, faults = [], []

    def stay_home(route):
        if route.request.url.startswith(f"{site}/"):
            route.continue_()
        else:
            elsewhere.append(route.request.url)
            route.abort()

    with browser.new_page() as page:
        page.set_default_timeout(60_000)
        page.route("**/*", stay_home)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        page.goto(f"{site}/docs")
        expect(page.locator(".opblock")).to_have_count(operations, timeout=60_000)

        create_game = page.locator("#operations-Games-create_game")
        create_game.locator(".opblock-summary-control").click()
        create_game.get_by_role("button", name="Try it out").click()
        create_game.get_by_role("button", name="Execute").click()
        assert '"legal_moves"' in create_game.locator(".live-responses-table").inner_text()
        expect(page.locator(".errors-wrapper")).to_have_count(0)

    assert (elsewhere, faults) == ([], [])


def test_a_token_typed_after_authorize_is_the_players(browser, site, api):
    player = api.new_player()
    with browser.new_page() as page:
        page.set_default_timeout(60_000)
        page.goto(f"{site}/docs")
        page.get_by_role("button", name="Authorize", exact=True).click()
        page.wait_for_selector(".modal-ux input:focus")
        page.keyboard.insert_text(player["token"])
        page.keyboard.press("Enter")
        page.locator(".close-modal").click()

        get_me = page.locator(".opblock-get").filter(
            has=page.locator('[data-path="/v1/players/me"]')
        )
        get_me.locator(".opblock-summary-control").click()
        get_me.get_by_role("button", name="Try it out").click()
        get_me.get_by_role("button", name="Execute").click()
        expect(get_me.locator(".live-responses-table")).to_contain_text(player["id"])
