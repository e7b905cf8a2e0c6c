"""Moving cards. Seed 42 opens with AC on t6, TH on t8, JS on t5 and 3H on t9."""

import re
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from rouge_forty.rules import deal
from tests.support.vectors import WIN_42
from tests.web.visitor import PHONE, faces


def first_position_with(wanted):
    """The moves of a won game up to a position where `wanted` picks a legal move, and that move."""
    position = deal("rouge-forty", seed="42")
    for version, played in enumerate(WIN_42):
        legal_moves = [asdict(legal) for legal in position.legal_moves()]
        if found := [move for move in legal_moves if wanted(move, legal_moves)]:
            return WIN_42[:version], found[-1]
        position = position.play(played)
    raise AssertionError("the game has no such position")


@pytest.mark.journey
def test_opening_the_page_starts_a_game_and_coming_back_resumes_it(visitor):
    visitor.page.goto(visitor.page_url)
    visitor.wait_for_version(0)
    expect(visitor.toast).to_contain_text("Drag a card or tap it")
    started = visitor.game_id
    visitor.click("stock")
    visitor.wait_for_version(1)

    for come_back in (visitor.page.reload, lambda: visitor.page.goto(visitor.page_url)):
        come_back()
        visitor.wait_for_version(1)
        assert visitor.game_id == started
        assert visitor.toast.text_content() == ""
        assert visitor.shown() == faces(visitor.game())


def test_a_refusal_says_why_of_the_card_that_was_held(visitor):
    game = visitor.sit_down(seed="42")
    visitor.drag("t9", "t5")
    expect(visitor.toast).to_have_text(
        "The 3 of hearts needs a black 4; that pile shows the Jack of spades."
    )
    for _ in range(2):
        visitor.slot("t9").press("Enter")
    expect(visitor.toast).to_have_text("The 3 of hearts has nowhere to go.")
    visitor.click("t9", count=4)
    expect(visitor.toast).to_have_text("That card is still face down.")
    visitor.click("t9")
    expect(visitor.toast).to_have_text("The 3 of hearts has nowhere to go.")
    assert visitor.moves() == []
    assert visitor.shown() == faces(game)

    visitor.play_by_pointer(["deal"])
    visitor.drag("t9", "t5", count=2)
    expect(visitor.toast).to_contain_text("The 3 of hearts cannot move with the cards on it")


def test_a_key_that_cannot_act_says_why_and_works_on_any_layout(visitor):
    visitor.sit_down(mode="ranked")
    visitor.play_by_pointer(["deal"])
    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    control = 2
    for key, code, modifiers, reason in [
        ("u", "KeyU", 0, "a move that turned up a card is final"),
        ("h", "KeyH", 0, "no hints while a deal is secret"),
        ("\N{CYRILLIC SMALL LETTER YA}", "KeyZ", control, "is final"),
        ("r", "KeyR", 0, "No move has just been taken back"),
        # A German keyboard has its Z there.
        ("z", "KeyY", control, "is final"),
    ]:
        press = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        keyboard.send("Input.dispatchKeyEvent", press)
        expect(visitor.toast).to_contain_text(reason)

    # Neither deal has been shown yet when the next is asked for.
    held = visitor.hold_next("**/moves")
    for _ in range(2):
        visitor.click("stock")
    held().continue_()
    visitor.wait_for_version(3)


def test_a_drag_never_moves_other_cards_than_those_held(visitor):
    played, run = first_position_with(lambda move, _: move["target"] and move["count"] > 1)
    visitor.sit_down(played, seed="42")
    visitor.drag(run["source"], run["target"], count=1)
    expect(visitor.toast).to_contain_text("From that pile, only the")
    assert visitor.moves() == played


def test_a_tap_offers_the_choice_between_two_places(new_visitor):
    def rivals(move, moves):
        same_cards = [
            m for m in moves if (m["source"], m["count"]) == (move["source"], move["count"])
        ]
        return len(same_cards) == 2 and all(each["target"][0] == "t" for each in same_cards)

    visitor = new_visitor(**PHONE)
    played, second = first_position_with(rivals)
    visitor.sit_down(played, seed="42")
    visitor.tap(second["source"], second["count"])
    expect(visitor.page.locator(".slot.target")).to_have_count(2)
    visitor.tap(second["target"])
    visitor.wait_for_version(len(played) + 1)
    assert visitor.moves() == [*played, second["move"]]


def test_a_finger_drags_a_card_and_taps_one_that_has_one_place_to_go(new_visitor):
    visitor = new_visitor(**PHONE)
    visitor.sit_down(seed="42")
    finger = visitor.page.context.new_cdp_session(visitor.page)
    for kind, pile in (("touchStart", "t6"), ("touchMove", "t7"), ("touchMove", "b2")):
        x, y = visitor.point(pile)
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.wait_for_version(1)
    for version, pile in enumerate(["t8", "stock"], start=2):
        visitor.tap(pile)
        visitor.wait_for_version(version)
    assert visitor.moves() == ["t6-b2", "t8-t5", "deal"]
    expect(visitor.figure("Moves")).to_have_text("3")


@pytest.mark.journey
def test_the_keyboard_alone_plays_and_a_screen_reader_is_told(visitor):
    visitor.sit_down(seed="42")
    narration = visitor.page.locator("#narration")

    def press(*keys):
        for key in keys:
            visitor.page.keyboard.press(key)

    press("Tab")
    expect(visitor.button("Stock: 64 face down")).to_be_focused()
    press("End", "ArrowLeft", "ArrowLeft")
    expect(visitor.button("Tableau 8: 3 face down, 10 of hearts")).to_be_focused()
    press("Enter")
    expect(narration).to_contain_text("It can go to Tableau 5")
    press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Space")
    expect(narration).to_have_text("10 of hearts to Tableau 5. Turned up Queen of hearts.")

    steps = [
        ("ArrowRight", "Enter", "ArrowUp", "Enter"),
        ("u",),
        ("ArrowDown", "Enter", "Enter"),
        ("d",),
    ]
    for version, keys in enumerate(steps, start=2):
        press(*keys)
        visitor.wait_for_version(version)
    assert visitor.moves() == ["t8-t5", "t6-b2", "undo", "t6-a1", "deal"]


def test_undo_takes_back_reveals_deals_and_a_turned_waste(visitor):
    played = ["deal"] * 9
    game = visitor.sit_down(played[:7], variant="klondike-draw-3", seed="42")
    visitor.play_by_pointer(played[7:])
    assert visitor.shown()["waste"] == []
    for undone in (1, 2):
        visitor.button("Undo").click()
        visitor.wait_for_version(len(played) + undone)
        assert visitor.shown() == faces(visitor.api.read(game, at=len(played) - undone))


@pytest.mark.parametrize("variant", ["rouge-forty", "klondike-draw-3"])
def test_each_hint_is_shown_and_then_played(visitor, variant):
    visitor.sit_down(variant=variant, seed="42")
    plan = []
    for version in range(4):
        plan = plan or visitor.game("/hint")["moves"]
        advice = plan.pop(0)
        visitor.button("Hint").click()
        expect(visitor.toast).to_contain_text("Ask again to play it.")
        target = advice.partition("-")[2] or "stock"
        expect(visitor.page.locator(".slot.target")).to_have_attribute("data-pile", target)
        assert len(visitor.moves()) == version
        visitor.button("Hint").click()
        visitor.wait_for_version(version + 1)
        assert visitor.moves()[-1] == advice


def test_a_hint_that_was_put_away_is_shown_again(visitor):
    visitor.sit_down(["t8-t5"], seed="42")
    lit = visitor.page.locator(".slot.target")
    for _ in range(2):
        visitor.button("Hint").click()
        expect(lit).to_have_count(1)
        expect(visitor.toast).not_to_contain_text("Tableau")
        visitor.page.keyboard.press("Escape")
        expect(lit).to_have_count(0)
    visitor.page.keyboard.press("d")
    visitor.wait_for_version(2)
    assert visitor.moves() == ["t8-t5", "deal"]


def test_the_clock_of_a_casual_game_leaves_out_a_break(visitor, skip_ahead):
    visitor.sit_down(WIN_42[:-1], seed="42")
    skip_ahead(hours=26)
    visitor.page.reload()
    minutes = re.compile(r"^[2-9]:\d\d$")
    expect(visitor.figure("Time")).to_have_text(minutes)
    visitor.play_by_pointer(WIN_42[-1:])
    expect(visitor.dialog.locator("dd").last).to_have_text(minutes)


def test_redo_plays_again_what_undo_took_back(visitor):
    visitor.sit_down(["t8-t5", "deal", "undo"], seed="42")
    visitor.page.keyboard.press("Control+z")
    expect(visitor.button("Undo")).to_be_disabled()
    visitor.page.keyboard.press("Control+Shift+Z")
    visitor.button("Redo").click()
    visitor.wait_for_version(6)
    assert visitor.moves()[3:] == ["undo", "t8-t5", "deal"]
    expect(visitor.button("Redo")).to_be_disabled()
    expect(visitor.slot("stock")).to_be_focused()


def test_a_hint_admits_that_its_search_gave_up(visitor):
    visitor.sit_down(seed="42")
    visitor.page.route("**/hint", lambda route: route.fulfill(json={"version": 0, "moves": []}))
    visitor.button("Hint").click()
    expect(visitor.toast).to_contain_text("The solver gave up")


def test_hint_leads_along_a_reviews_line_and_says_when_it_is_left(visitor):
    game = visitor.sit_down(["deal", "undo", *WIN_42[:-6]], seed="42")
    start, line = game["version"] + len(WIN_42) - 4, WIN_42[-6:]
    visitor.visit("game", **{"id": game["id"], "from": start, "line": ",".join(line)})
    [stray, *_] = [
        each["move"] for each in visitor.game()["legal_moves"] if each["move"] != line[0]
    ]
    visitor.play_by_pointer([stray])
    visitor.button("Hint").click()
    expect(visitor.toast).to_contain_text("You have left the review's line")
    visitor.button("Undo").click()
    visitor.wait_for_version(start + 2)
    visitor.page.reload()
    visitor.wait_for_version(start + 2)
    visitor.page.route("**/hint", lambda route: route.abort())
    for _ in range(2 * len(line)):
        visitor.button("Hint").click()
    visitor.expect_result("You won!")
    assert visitor.moves()[-6:] == line
