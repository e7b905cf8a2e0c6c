"""The table's settings. In Klondike's seed 42, the third card of the stock is the Ace of hearts."""

from playwright.sync_api import expect

from tests.web.visitor import OVERFLOWING


def test_auto_play_sends_a_safe_card_up_but_not_one_that_was_taken_back(visitor):
    visitor.sit_down(["deal", "deal"], variant="klondike", seed="42")
    visitor.choose_settings("Auto-play safe cards")
    visitor.click("stock")
    visitor.wait_for_version(4)
    assert visitor.moves()[-1] == "waste-f1"

    visitor.page.clock.install()
    visitor.button("Undo").click()
    visitor.page.clock.run_for(1000)
    visitor.wait_for_version(5)
    visitor.page.reload()
    visitor.wait_for_version(5)
    visitor.play_by_pointer(["waste-t1"])
    visitor.page.clock.run_for(1000)
    assert visitor.shown()["t1"] == ["2C", "AH"]


def test_one_tap_moves_a_card_that_has_a_choice(visitor):
    visitor.sit_down(["deal"] * 3, variant="klondike", seed="42")
    visitor.click("waste")
    expect(visitor.page.locator(".slot.target")).to_have_count(5)
    visitor.page.keyboard.press("Escape")
    visitor.choose_settings("One tap to move")
    visitor.click("waste")
    visitor.wait_for_version(4)
    assert visitor.moves()[-1] == "waste-f1"


def test_the_stock_moves_to_the_right_and_stays_there(visitor):
    visitor.sit_down(["deal"], variant="klondike-draw-3", seed="42")
    visitor.choose_settings("Stock on the right")
    for come_back in (lambda: None, visitor.page.reload):
        come_back()
        visitor.wait_for_version(1)
        across = [visitor.point(pile)[0] for pile in ("f1", "f4", "waste", "stock")]
        assert across == sorted(across)
        assert across[-1] - across[-2] > visitor.slot("stock").bounding_box()["width"]
    assert visitor.page.evaluate(OVERFLOWING) == []
    visitor.slot("stock").press("ArrowLeft")
    expect(visitor.slot("waste")).to_be_focused()
    visitor.play_by_pointer(["deal"])


def test_red_suits_can_be_drawn_hollow(visitor):
    visitor.sit_down(seed="42")
    visitor.tool("Settings").click()
    visitor.dialog.get_by_label("without color").check()
    visitor.audit()
    pips = {color: visitor.page.locator(f".card .{color} .pip").first for color in ("red", "black")}
    expect(pips["red"]).to_have_css("fill", "rgb(255, 255, 255)")
    expect(pips["black"]).not_to_have_css("fill", "rgb(255, 255, 255)")
