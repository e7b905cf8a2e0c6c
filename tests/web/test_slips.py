"""Double clicks, double taps and stray taps confirm nothing."""

from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.web.visitor import PHONE

# Puts every dialog's main button where the pointer is, as some window's size always will.
UNDER_THE_POINTER = """([x, y]) => new MutationObserver(() => {
    const button = document.querySelector("dialog .primary");
    if (!button) return;
    const { left, top } = button.getBoundingClientRect();
    button.style.position = "relative";
    Object.assign(button.style, { left: `${x - left - 20}px`, top: `${y - top - 20}px` });
    button.closest("dialog").style.overflow = "visible";
}).observe(document.body, { childList: true })"""


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_no_double_click_or_held_key_erases_a_player_whose_long_name_fits(visitor, api):
    player = api.new_player(name="W" * 32)
    visitor.become(player)
    visitor.visit("devices")
    page, spot = visitor.page, middle_of(visitor.button("Erase my player"))
    page.evaluate(UNDER_THE_POINTER, spot)
    erasures = []
    page.on("request", lambda request: request.method == "DELETE" and erasures.append(request))

    page.mouse.dblclick(*spot)
    expect(visitor.dialog).to_be_visible()
    assert visitor.dialog.get_by_role("heading").evaluate("h => h.scrollWidth <= h.clientWidth")
    # Some people set their mouse to count clicks that are a second apart.
    expect(visitor.dialog).not_to_have_class("opening")
    page.mouse.down(click_count=3)
    page.mouse.up(click_count=3)
    visitor.button("Keep my player").click()

    visitor.button("Erase my player").focus()
    page.keyboard.down("Enter")
    visitor.button("Erase for good").focus()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(visitor.dialog).to_be_visible()
    ok(api.get("/v1/players/me", headers=bearer(player)))
    assert erasures == []

    page.keyboard.press("Enter")
    expect(visitor.toast).to_contain_text("Your player has been erased.")


def test_a_tap_that_comes_with_the_dialog_neither_confirms_nor_closes_it(visitor):
    visitor.visit("devices")
    # Done within the page, so that a slow machine cannot stretch the moment.
    reached = visitor.button("Erase my player").evaluate("""(button) => {
        button.click();
        const { left, top } = document.querySelector("dialog .primary").getBoundingClientRect();
        const hit = document.elementFromPoint(left + 9, top + 9);
        hit.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        return [hit.localName, document.querySelector("dialog").open];
    }""")
    assert reached == ["dialog", True]


def test_a_tap_on_a_message_does_not_reach_what_it_covers(new_visitor):
    phone = new_visitor(**PHONE)
    phone.page.clock.install()
    phone.visit("player")
    phone.stop_clock()
    phone.button("Save").click()
    expect(phone.toast).to_contain_text("You appear as")
    phone.page.evaluate(
        "() => { document.querySelector('main').onclick = () => (window.reached = 1) }"
    )
    for _ in range(2):
        phone.page.touchscreen.tap(*middle_of(phone.toast))
    assert phone.page.evaluate("window.reached") is None
    phone.page.clock.run_for(1000)
    expect(phone.toast).to_be_empty()
