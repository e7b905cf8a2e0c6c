"""FreeCell, Spider, Yukon and Forty Thieves on the table."""

import pytest
from playwright.sync_api import expect

from tests.support.deals import opening_piles
from tests.web.visitor import OVERFLOWING, PHONE, faces


def layout_with(variant, **given):
    """A `layout` whose piles end in the cards given, and whose stock begins with them."""
    piles = {name: cards for name, cards in opening_piles(variant, "any").items() if cards}
    rest = sorted(card for cards in piles.values() for card in cards)
    for card in " ".join(given.values()).split():
        rest.remove(card)

    def pile(name):
        cards = given.get(name, "").split()
        filling = [rest.pop() for _ in piles[name][len(cards) :]]
        return cards + filling if name == "stock" else filling + cards

    return {name: pile(name) for name in piles}


FREECELL = layout_with(
    "freecell", t1="KD 9S 8H 7S 6H", t2="KS", t3="KH", t4="KC", t5="6C 5C 4C 3C 2C AC",
    t6="QS", t7="QC", t8="QD JH JD JS",
)  # fmt: skip
# They leave t5 empty, and one cell.
FREECELL_MOVES = [*["t5-f1"] * 6, "t8-cell1", "t8-cell2", "t8-cell3"]

SPIDER = layout_with(
    "spider-1-suit", t1="KS", t2="7S 8S 9S TS JS QS", t3="2S 3S 4S 5S 6S", t4="9S", stock="AS"
)
# They leave t2 empty, and on t1 a suit that lacks only the Ace that the next deal brings.
SPIDER_MOVES = [*["t2-t1"] * 6, *["t3-t1"] * 5]

MARK_CARDS = "cards => cards.forEach((card) => (card.was = card.style.getPropertyValue('--layer')))"
MARKS = """cards => cards.sort((a, b) => a.style.getPropertyValue('--layer') -
    b.style.getPropertyValue('--layer')).map((card) => Number(card.was))"""


def cards_of(visitor, pile):
    return visitor.page.locator(f'.card[data-pile="{pile}"]')


@pytest.mark.journey
def test_freecell_is_dealt_by_number_and_played_by_tap_on_a_phone(new_visitor):
    visitor = new_visitor(**PHONE)
    first = visitor.sit_down(variant="yukon")
    visitor.button("New").click()
    visitor.dialog.get_by_text("FreeCell").click()
    number = visitor.dialog.get_by_label("Deal number")
    number.fill("0")
    visitor.button("Deal").click()
    expect(visitor.dialog.get_by_role("alert").first).to_contain_text("a number from 1 to")
    number.fill("#1")
    visitor.button("Deal").click()
    visitor.wait_for_another_game(first["id"])
    expect(visitor.page.locator(".caption p")).to_have_text("Deal 1")
    assert [visitor.shown()[f"t{n}"][0] for n in range(1, 5)] == ["JD", "2D", "9H", "JC"]

    # The 3 of diamonds can only go to a cell, and from there a tap takes it to no other.
    visitor.tap("t6")
    visitor.wait_for_version(1)
    visitor.tap("cell1")
    expect(visitor.toast).to_have_text("The 3 of diamonds has nowhere to go.")
    visitor.tap("t6")
    visitor.wait_for_version(2)
    visitor.drag("t5", "cell3")
    visitor.wait_for_version(3)
    # An Ace has a choice.
    visitor.tap("t6")
    expect(visitor.slot("f4")).to_contain_class("target")
    visitor.tap("cell4")
    visitor.wait_for_version(4)
    assert visitor.moves() == ["t6-cell1", "t6-cell2", "t5-cell3", "t6-cell4"]
    assert visitor.shown() == faces(visitor.game())
    assert visitor.page.evaluate(OVERFLOWING) == []


def test_the_player_chooses_how_many_cards_go_and_freecell_says_its_limits(visitor):
    visitor.sit_down(FREECELL_MOVES, variant="freecell", layout=FREECELL)
    for source, target, count, words in [
        ("t1", "t5", 4, "That run has 4 cards, and the empty cells and piles let only 2 move"),
        ("t1", "t5", 5, "only a run in alternating colors moves as one"),
        ("t1", "cell4", 2, "A cell holds one card."),
        ("t1", "cell1", 1, "that one has the Jack of spades"),
        ("t1", "f1", 1, "does not follow the 6 of clubs: that foundation builds up in one suit"),
        ("f1", "t5", 1, "No card comes back from that pile."),
    ]:
        visitor.drag(source, target, count)
        expect(visitor.toast).to_contain_text(words)
    visitor.click("t1", count=3)
    expect(visitor.toast).to_contain_text("That run has 3 cards")
    visitor.page.keyboard.press("d")
    expect(visitor.toast).to_have_text("This game has no stock to deal from.")

    for pile in ("t1", "t5"):
        visitor.slot(pile).press("Enter")
    counts = visitor.dialog.locator(".button")
    expect(counts).to_have_text(["7 of spades and 1 more card", "6 of hearts"])
    visitor.audit()
    for key in ("ArrowDown", "Enter"):
        visitor.page.keyboard.press(key)
    expect(visitor.slot("t5")).to_be_focused()
    visitor.page.keyboard.press("u")
    visitor.drag("t1", "t5", count=1)
    visitor.page.keyboard.press("u")
    visitor.click("t1", count=2)
    visitor.wait_for_version(len(FREECELL_MOVES) + 5)
    assert visitor.moves()[-5:] == ["t1-t5:1", "undo", "t1-t5:1", "undo", "t1-t5"]


def test_spider_deals_to_no_empty_pile_and_its_finished_suit_leaves_unless_undone(visitor):
    visitor.page.clock.install()
    visitor.sit_down(SPIDER_MOVES, variant="spider-1-suit", layout=SPIDER)
    visitor.click("stock")
    expect(visitor.toast).to_contain_text("Fill the empty piles first")
    expect(visitor.page.locator(".slot.target")).to_have_attribute("data-pile", "t2")
    visitor.drag("t4", "t2")
    visitor.click("stock")
    version = len(SPIDER_MOVES) + 3
    visitor.wait_for_version(version)
    assert visitor.moves()[-3:] == ["t4-t2", "deal", "t1-f1"]
    assert "a whole run" in visitor.slot("f1").get_attribute("aria-label")

    # Among cards that look alike, those that left are the ones that come back, in their order.
    visitor.page.locator(".card").evaluate_all(MARK_CARDS)
    visitor.button("Undo").click()
    assert cards_of(visitor, "t1").evaluate_all(MARKS) == [*range(1, 6), *range(1, 14)]
    for come_back in (lambda: None, visitor.page.reload):
        come_back()
        visitor.wait_for_version(version + 1)
        visitor.page.clock.run_for(1000)
        assert visitor.shown()["f1"] == []
    visitor.button("Undo").click()
    visitor.button("Redo").click()
    visitor.wait_for_version(version + 4)
    assert visitor.moves()[-3:] == ["undo", "deal", "t1-f1"]


def test_each_game_is_played_by_drag_and_refuses_in_its_own_terms(visitor, api):
    player = api.new_player()
    visitor.become(player)
    for variant, tops, refusals, moves in [
        (
            "spider",
            {"t1": "9H", "t2": "8S", "t3": "TD", "t4": "4C"},
            {
                ("t4", "t3", 1): "needs any 5; that pile shows",
                ("t4", "f1", 1): "to Ace in one suit",
            },
            ["t2-t1", "deal"],
        ),
        (
            "spider-2-suits",
            {"t1": "9H", "t2": "8S", "t3": "TH"},
            {("t1", "t3", 2): "only a run in one suit moves as one"},
            ["t2-t1"],
        ),
        (
            "yukon",
            {"t1": "9H", "t2": "TS", "t3": "4D 8S QD 2C 5H"},
            {("t3", "t1", 1): "Only a King fills an empty pile."},
            ["t1-t2", "t3-t2"],
        ),
        (
            "forty-thieves",
            {"t1": "9H", "t2": "8H", "t3": "TH", "t4": "7S", "stock": "AD"},
            {("t4", "t1", 1): "needs the 8 of spades", ("t1", "t3", 2): "move one at a time"},
            ["t2-t1", "deal", "waste-f8"],
        ),
    ]:
        game = api.new_game(player, variant=variant, layout=layout_with(variant, **tops))
        visitor.visit("game", id=game["id"])
        visitor.play_by_pointer(moves[:1])
        for drag, words in refusals.items():
            visitor.drag(*drag)
            expect(visitor.toast).to_contain_text(words)
        visitor.play_by_pointer(moves[1:])


def test_finish_waits_in_freecell_until_the_cards_only_have_to_go_up(visitor, api):
    solutions = []
    visitor.page.on("request", lambda sent: "/solution" in sent.url and solutions.append(sent))
    in_order = [rank + suit for rank in "KQJT98765432A" for suit in "SHDC"]
    layout = {f"t{n + 1}": in_order[n::8] for n in range(8)}
    layout["t1"][-2:] = layout["t1"][:-3:-1]
    with visitor.page.expect_response("**/outlook"):
        visitor.sit_down(variant="freecell", layout=layout)
    visitor.page.keyboard.press("f")
    expect(visitor.toast).to_contain_text("Finish is offered once")
    visitor.play_by_pointer(["t1-cell1"])
    visitor.button("Finish").click()
    visitor.expect_result("You won!")
    assert solutions == []


def test_a_game_with_no_stock_and_no_chances_is_reviewed_and_replayed(visitor, api):
    played = [*FREECELL_MOVES, "t1-t5:1"]
    game = api.new_game(variant="freecell", layout=FREECELL, moves=played)
    turning_point = {"last_winnable": 9, "first_unwinnable": 10, "line": ["t1-t5", "t1-cell4"]}
    review = {"version": 10, "chances": [], "mistakes": []} | turning_point
    visitor.page.route("**/review", lambda route: route.fulfill(json=review))
    visitor.visit("review", id=game["id"])
    [panel] = visitor.page.locator(".panel").all()
    expect(panel).not_to_contain_text("face-down")
    losing, saving = panel.locator(".pair > div").all()
    expect(losing).to_contain_text("Move the 6 of hearts to an empty pile.")
    expect(saving).to_contain_text("Move the 7 of spades and 1 more card to an empty pile.")
    expect(saving.locator(".lit")).to_have_count(2)

    visitor.link("Replay the game").click()
    visitor.page.get_by_role("slider").press("End")
    assert visitor.shown() == faces(game)
    visitor.button("Previous move").click()
    assert visitor.shown() == faces(api.read(game, at=9))
