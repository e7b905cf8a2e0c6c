"""Games that cannot go on, and a move that would make one."""

from playwright.sync_api import expect

from tests.support.deals import three_runs_led_by_red_kings
from tests.web.visitor import PHONE, faces

ONCE_THROUGH_THE_STOCK = ["deal"] * 9


def banner_of(visitor):
    return visitor.page.locator(".dead-end")


def test_a_game_with_no_move_left_says_so(visitor):
    visitor.sit_down(["deal"] * 7, seed="21")
    banner = banner_of(visitor)
    expect(banner).to_contain_text("No moves are left.")
    visitor.button("Hint").click()
    expect(visitor.toast).to_contain_text("no way forward")
    with visitor.page.expect_response("**/outlook") as asked:
        banner.get_by_role("button", name="Undo").click()
    assert not asked.value.json()["dead_end"]
    expect(banner).to_be_hidden()
    expect(visitor.tool("Undo")).to_be_focused()


def test_a_stock_that_only_goes_round_is_announced_with_ways_out(visitor):
    game = visitor.sit_down(ONCE_THROUGH_THE_STOCK, variant="klondike-draw-3", seed="345")
    banner = banner_of(visitor)
    expect(banner).to_contain_text("No way forward")
    expect(banner.locator(".button")).to_have_text(
        ["Undo", "Restart", "New deal", "Give up", "Review"]
    )
    visitor.audit()
    visitor.play_by_pointer(["deal"])
    assert banner.is_visible()

    banner.get_by_role("button", name="Restart").click()
    visitor.button("Restart").click()
    assert faces(visitor.wait_for_another_game(game["id"])) == faces(game)
    assert visitor.api.read(game)["status"] == "resigned"
    expect(banner).to_be_hidden()


def test_a_secret_game_at_a_dead_end_can_be_given_up_and_then_reviewed(visitor, monkeypatch):
    monkeypatch.setattr("rouge_forty.ids.new_secret_seed", lambda: "345")
    visitor.sit_down(mode="ranked", variant="klondike-draw-3")
    visitor.play_by_pointer(ONCE_THROUGH_THE_STOCK)
    expect(banner_of(visitor).locator(".button:visible")).to_have_text(["New deal", "Give up"])
    visitor.button("Give up").click()
    assert visitor.game()["status"] == "playing"
    visitor.button("Resign").click()
    visitor.link("Review").click()
    expect(visitor.text("This deal could not be won, even knowing every card.")).to_be_visible()
    expect(visitor.text("finds no costly mistake")).to_be_visible()


def test_a_third_run_of_one_color_is_warned_of_and_is_in_the_rules(visitor):
    deck, moves = three_runs_led_by_red_kings()
    played = [*moves, "t1-c1", "t4-c2"]
    visitor.sit_down(played, variant="rouge-forty-open", deck=deck)
    visitor.button("Rules").click()
    expect(visitor.dialog).to_contain_text("never be won")
    visitor.audit()
    visitor.button("Close").click()

    visitor.drag("t7", "c3", count=13)
    expect(visitor.dialog).to_contain_text("A third run led by a red King")
    visitor.audit()
    visitor.button("Leave it").click()
    assert visitor.moves() == played
    visitor.drag("t7", "c3", count=13)
    visitor.button("Play it anyway").click()
    visitor.wait_for_version(len(played) + 1)
    assert visitor.moves()[-1] == "t7-c3"


def test_the_notice_covers_no_card_and_its_undo_takes_every_tap(new_visitor):
    visitor = new_visitor(**PHONE | {"viewport": {"width": 740, "height": 360}})
    visitor.sit_down(["deal"] * 20, variant="klondike-draw-3", seed="345")
    banner, undo = banner_of(visitor), banner_of(visitor).get_by_role("button", name="Undo")
    expect(banner).to_contain_text("No way forward")
    board = visitor.page.locator(".board").bounding_box()
    assert banner.bounding_box()["y"] >= board["y"] + board["height"]
    box = undo.bounding_box()
    for _ in range(4):
        visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    visitor.wait_for_version(24)
    undo.press("Enter")
    visitor.wait_for_version(25)
    expect(banner).to_contain_text("No way forward")
    expect(undo).to_be_focused()


def test_a_tap_on_a_message_reaches_nothing_beneath_it(new_visitor):
    visitor = new_visitor(**PHONE)
    visitor.sit_down(["deal"] * 7, seed="21")
    visitor.button("Hint").click()
    expect(visitor.toast).to_contain_text("no way forward")
    box = visitor.toast.bounding_box()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert visitor.page.evaluate("at => document.elementFromPoint(...at).id", middle) == "toast"
