"""Taps and clicks as hands really make them: doubled, hurried and slipping."""

import pytest

from tests.web.visitor import PHONE


class Finger:
    """Taps a table whose time stands still, so cards that set off stay in flight."""

    def __init__(self, visitor):
        self.visitor, self.clicks = visitor, 0
        self.browser = visitor.page.context.new_cdp_session(visitor.page)
        visitor.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        visitor.stop_clock()
        self.browser.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def tap(self, x, y, slip=0, after_ms=0):
        self.visitor.page.clock.run_for(after_ms)
        if self.visitor.page.evaluate("matchMedia('(pointer: fine)').matches"):
            self.visitor.page.mouse.move(x, y)
            # A real mouse counts the clicks that come quickly, which Playwright's does not.
            self.clicks += 1
            self.visitor.page.mouse.down(click_count=self.clicks)
            self.visitor.page.mouse.move(x + slip, y)
            self.visitor.page.mouse.up(click_count=self.clicks)
            return
        for kind, points in [
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": x + slip, "y": y}]),
            ("touchEnd", []),
        ]:
            self.browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture(params=[{}, PHONE], ids=["mouse", "touch"])
def visitor(request, new_visitor):
    visitor = new_visitor(**request.param, reduced_motion="no-preference")
    visitor.page.clock.install()
    return visitor


def moves_after_resigning(visitor):
    """Resigning waits its turn, so every tap before it has had its effect by then."""
    visitor.page.clock.resume()
    visitor.button("Resign").dispatch_event("click")
    visitor.button("Resign").dispatch_event("click")
    visitor.expect_result("Resigned")
    return visitor.moves()[:-1]


@pytest.mark.parametrize(
    ("variant", "played"), [("rouge-forty", 0), ("klondike-draw-3", 6)], ids=["rows", "redeal"]
)
def test_every_quick_tap_on_the_stock_deals_and_plays_no_card(visitor, variant, played):
    visitor.sit_down(["deal"] * played, variant=variant, seed="7")
    finger, stock = Finger(visitor), visitor.point("stock")
    for _ in range(5):
        finger.tap(*stock, after_ms=150)
    assert moves_after_resigning(visitor) == ["deal"] * (played + 5)


def test_a_tap_that_slips_plays_its_card_and_its_double_no_other(visitor):
    played, pile = a_playable_card_on_another(visitor.api)
    visitor.sit_down(played, variant="rouge-forty-open", seed="42")
    finger, (x, y) = Finger(visitor), visitor.point(pile)
    finger.tap(x, y + 10, slip=8)
    visitor.wait_for_version(len(played) + 1)
    finger.tap(x + 8, y + 10, after_ms=150)
    assert len(moves_after_resigning(visitor)) == len(played) + 1


def a_playable_card_on_another(api):
    """Moves after which one tap would play a pile's top card, and another the card beneath."""

    def only_move(game, pile):
        moves = [move for move in game["legal_moves"] if move["source"] == pile]
        return moves[0]["move"] if len(moves) == 1 and moves[0]["count"] == 1 else None

    for deals in range(7):
        played = ["deal"] * deals
        body = {"variant": "rouge-forty-open", "seed": "42"}
        game = api.new_game(**body, moves=played)
        for pile in (f"t{number}" for number in range(1, 11)):
            if (move := only_move(game, pile)) and only_move(
                api.new_game(**body, moves=[*played, move]), pile
            ):
                return played, pile
    raise AssertionError("the deal has no such position")
